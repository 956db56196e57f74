#include "plan/kernel_declaration.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "kernel/kernel_variables.h"
#include "kernel/names.h"
#include "model/source_list.h"
#include "plan/clashes.h"
#include "plan/variables.h"
#include "source/lexer.h"

/* One spelling for each type, so that "unsigned int *__restrict__" is "unsigned*". */
static const char *plain_type(Strings words)
{
    Strings specifiers = {0};
    const char *stars = "";
    EACH (String, word, words) {
        if (equal(*word, "*"))
            stars = format("%s*", stars);
        else if (!equal(*word, "const") && !strstr(*word, "restrict"))
            PUSH(&specifiers, *word);
    }
    CType type = {.id = join(specifiers, " ")};
    c_type_from(specifiers, &type);
    return format("%s%s", type.id, stars);
}

static void add_parameter(Declaration *declaration, Strings words)
{
    if (!words.count)
        return;
    PUSH(&declaration->names, words.items[--words.count]);
    PUSH(&declaration->types, plain_type(words));
}

/* From a "(" up to the last parameter, whose words it returns. */
static Strings read_parameters(Declaration *declaration, const Token *token, const Token *end)
{
    Strings words = {0};
    for (token++; token < end && !token_is(token, ")"); token++) {
        if (token_is(token, ",")) {
            add_parameter(declaration, words);
            words = (Strings){0};
        } else {
            PUSH(&words, token->text);
        }
    }
    return words;
}

static void add_declarations(Declarations *found, const char *root, const char *header,
                             const char *prefix)
{
    Tokens tokens = lex(disk_text(path_join(root, header)));
    for (size_t i = 0; i + 1 < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        if (token->depth || !token_is(token + 1, "("))
            continue;
        if (!path_matches(token->text, STRINGS(format("%s?*" DEVICE_SUFFIX, prefix))))
            continue;
        const char *name = token->text + strlen(prefix);
        Declaration declaration = {substring(name, strlen(name) - strlen(DEVICE_SUFFIX)),
                                   .header = header, .line = token->line};
        declaration.function = format("%s%s", prefix, declaration.kernel);
        Strings last = read_parameters(&declaration, token + 1, tokens.items + tokens.count);
        if (contains(last, "CUstream_st") || contains(last, "cudaStream_t"))
            PUSH(found, declaration);
    }
}

Declarations kernel_declarations(const char *root, const Project *project)
{
    Project listed = *project;
    SourceList list = source_list_read(project->build, root);
    listed.targets = source_list_targets(&list, project->name);
    const char *prefix = value_get(variables_of(&listed), "prefix")->text;
    Declarations found = {0};
    Strings files = project_code(root, &listed);
    EACH (String, file, files)
        if (is_header(*file))
            add_declarations(&found, root, *file, prefix);
    return found;
}

Declaration declaration_of(const Kernel *kernel)
{
    Declaration declaration = {0};
    Strings parameters = kernel_device_parameters(kernel);
    EACH (String, parameter, parameters) {
        const char *text = replace_all(*parameter, PARAMETER_MARK, "");
        add_parameter(&declaration, split(replace_all(text, "*", "* "), " "));
    }
    return declaration;
}

static bool same_words(Strings a, Strings b)
{
    return equal(join(a, ", "), join(b, ", "));
}

bool declaration_has_types_of(const Kernel *kernel, const Declaration *declared)
{
    return same_words(declaration_of(kernel).types, declared->types);
}

bool declaration_is_exactly(const Kernel *kernel, const Declaration *declared)
{
    return declaration_has_types_of(kernel, declared) &&
           same_words(declaration_of(kernel).names, declared->names);
}

/* Its parameter that has the declared name; or NULL. */
static const Parameter *namesake(const Kernel *kernel, const char *declared)
{
    EACH (ParameterPointer, each, kernel->signature.all) {
        const char *name = (*each)->name;
        if (equal(declared, name) || ((*each)->rank && equal(declared, format("d_%s", name))))
            return *each;
    }
    return NULL;
}

/* In the header a name can have a number after it; see kernel/names.h. */
static bool is_name_of(const Parameter *parameter, const char *declared)
{
    const char *name = format("%s%s", parameter->rank ? "d_" : "", parameter->name);
    if (!starts_with(declared, name))
        return false;
    const char *rest = declared + strlen(name);
    return strspn(rest, DIGITS) == strlen(rest);
}

const char *declaration_misplaced_name(const Kernel *kernel, const Declaration *declared)
{
    for (size_t i = 0; i < declared->names.count; i++) {
        if (is_name_of(kernel->signature.all.items[i], declared->names.items[i]))
            continue;
        const Parameter *parameter = namesake(kernel, declared->names.items[i]);
        if (parameter && parameter->position != i)
            return parameter->name;
    }
    return NULL;
}

/* As --args would give it with the declared type; NULL if that cannot be the same thing. */
static const char *retyped(const Parameter *parameter, const char *declared_type)
{
    CType type;
    if (!parameter || !c_type_from(split(declared_type, " *"), &type))
        return NULL;
    if (!equal(declared_type, format("%s%s", type.id, parameter->rank ? "*" : "")))
        return NULL;
    if (parameter->is_size && type.family != FAMILY_INTEGER)
        return NULL;
    const char *text = format("%s %s", type.id, array_shape(parameter));
    if (!parameter->rank)
        return text;
    if (!parameter->is_written)
        return format("const %s", text);
    return parameter->is_read ? text : format("out %s", text);
}

bool declaration_refit(Kernel *kernel, const Declaration *declared)
{
    if (declared->names.count != kernel->signature.all.count)
        return false;
    Strings parameters = {0};
    for (size_t i = 0; i < declared->names.count; i++) {
        const char *text =
            retyped(namesake(kernel, declared->names.items[i]), declared->types.items[i]);
        if (!text)
            return false;
        PUSH(&parameters, text);
    }
    *kernel = kernel_from_signature(join(parameters, ", "), COMMAND_LINE);
    return true;
}
