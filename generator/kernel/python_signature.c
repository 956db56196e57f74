#include "kernel/python_signature.h"

#include <string.h>

static void rename_taken(Parameters parameters, Strings taken)
{
    Strings in_use = {0};
    push_all(&in_use, taken);
    EACH (ParameterPointer, each, parameters)
        PUSH(&in_use, (*each)->name);
    EACH (ParameterPointer, each, parameters) {
        if (!contains(taken, (*each)->name))
            continue;
        while (contains(in_use, (*each)->name))
            (*each)->name = format("%s_", (*each)->name);
        PUSH(&in_use, (*each)->name);
    }
}

PythonSignature python_signature(const Signature *signature, Strings taken)
{
    PythonSignature python = {.signature = signature_parse(signature->text, COMMAND_LINE)};
    rename_taken(python.signature.all, taken);
    EACH (ParameterPointer, each, python.signature.all) {
        if ((*each)->rank && !(*each)->is_read)
            PUSH(&python.results, *each);
        else if (!(*each)->is_size)
            PUSH(&python.given, *each);
    }
    if (python.results.count == 1)
        python.results.items[0]->name = "out";
    python.sources = size_sources(&python.signature);
    return python;
}

static const char *bits_of(CType type)
{
    const char *digits = strpbrk(type.id, DIGITS);
    if (strstr(type.id, "char") || strstr(type.id, "8_t"))
        return "8";
    if (strstr(type.id, "short"))
        return "16";
    if (digits && !strstr(type.id, "fast"))
        return substring(digits, 2);
    if (contains(STRINGS("int", "unsigned", "float"), type.id))
        return "32";
    return "64";
}

const char *python_dtype(CType type)
{
    if (type.family == FAMILY_BOOL)
        return "bool";
    return format("%s%s%s", type.is_unsigned ? "u" : "", python_type(type), bits_of(type));
}

const char *python_type(CType type)
{
    if (type.family == FAMILY_BOOL)
        return "bool";
    return type.family == FAMILY_FLOATING ? "float" : "int";
}
