#include "kernel/c_type.h"

#include <limits.h>
#include <stdint.h>

typedef LIST(CType) CTypes;

static void add_type(CTypes *types, const char *id, Family family, size_t limit, const char *header)
{
    bool is_unsigned = starts_with(id, "u") || equal(id, "size_t");
    PUSH(types, (CType){id, id, family, is_unsigned, limit, header});
}

static void add_stdint_pair(CTypes *types, const char *stem, unsigned bits)
{
    size_t limit = INT_MAX;
    Family family = FAMILY_INTEGER;
    if (bits < 32) {
        limit = ((size_t)1 << (bits - 1)) - 1;
        family = FAMILY_NARROW;
    }
    if (equal(stem, "int_fast16"))
        family = FAMILY_INTEGER; /* it is int or long */
    add_type(types, format("%s_t", stem), family, limit, "stdint.h");
    add_type(types, format("u%s_t", stem), family, limit, "stdint.h");
}

static CTypes all_types(void)
{
    static CTypes types;
    if (types.count)
        return types;
    Strings floating = STRINGS("float", "double");
    EACH (String, id, floating)
        add_type(&types, *id, FAMILY_FLOATING, INT16_MAX, NULL);
    Strings integers = STRINGS("int", "unsigned", "long", "unsigned long", "long long",
                               "unsigned long long", "size_t", "ptrdiff_t");
    EACH (String, id, integers)
        add_type(&types, *id, FAMILY_INTEGER, INT_MAX, NULL);
    Strings characters = STRINGS("char", "signed char", "unsigned char");
    EACH (String, id, characters)
        add_type(&types, *id, FAMILY_NARROW, INT8_MAX, NULL);
    add_type(&types, "short", FAMILY_NARROW, INT16_MAX, NULL);
    add_type(&types, "unsigned short", FAMILY_NARROW, INT16_MAX, NULL);
    add_type(&types, "bool", FAMILY_BOOL, 1, "stdbool.h");
    Strings stems = STRINGS("int", "int_least", "int_fast");
    EACH (String, stem, stems)
        for (unsigned bits = 8; bits <= 64; bits *= 2)
            add_stdint_pair(&types, format("%s%u", *stem, bits), bits);
    add_stdint_pair(&types, "intptr", 64);
    add_stdint_pair(&types, "intmax", 64);
    return types;
}

/* In the order that an id has them. */
static Strings specifiers(void)
{
    return STRINGS("signed", "unsigned", "short", "long", "char", "int", "float", "double", "bool",
                   "_Bool");
}

bool c_type_is_specifier(const char *word)
{
    return contains(specifiers(), word);
}

/* "int long signed" is "long". */
static const char *id_of(Strings words)
{
    if (words.count == 1 && !c_type_is_specifier(words.items[0]))
        return words.items[0];
    Strings order = specifiers(), sorted = {0};
    EACH (String, specifier, order)
        EACH (String, word, words)
            if (equal(*word, *specifier))
                PUSH(&sorted, *word);
    const char *id = join(sorted, " ");
    Strings sizes = STRINGS("short", "long", "long long");
    EACH (String, size, sizes) {
        Strings spellings = STRINGS(format("%s int", *size), format("signed %s", *size),
                                    format("signed %s int", *size));
        if (contains(spellings, id))
            return *size;
        if (equal(id, format("unsigned %s int", *size)))
            return format("unsigned %s", *size);
    }
    if (equal(id, "signed") || equal(id, "signed int"))
        return "int";
    if (equal(id, "unsigned int"))
        return "unsigned";
    return replace_all(id, "_Bool", "bool");
}

bool c_type_from(Strings words, CType *type)
{
    const char *id = id_of(words);
    CTypes types = all_types();
    EACH (CType, each, types) {
        if (!equal(each->id, id))
            continue;
        *type = *each;
        /* C++ reads the header too, and has no _Bool. */
        if (type->family != FAMILY_BOOL)
            type->spelling = join(words, " ");
        return true;
    }
    return false;
}

CType c_type_named(const char *name)
{
    CType type = {0};
    c_type_from(split(name, " "), &type);
    return type;
}

Strings c_type_names(void)
{
    Strings names = {0};
    CTypes types = all_types();
    EACH (CType, type, types)
        if (split(type->id, " ").count == 1)
            PUSH(&names, type->id);
    return names;
}
