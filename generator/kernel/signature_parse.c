/* Reads a signature by recursive descent, a word or a mark at a time:
 *
 *     signature = parameter {"," parameter}
 *     parameter = ["const" | "out"] type name {"[" extent "]"}
 *     extent    = product | product "+" number | number "+" product
 *     product   = (name | number) {"*" (name | number)}
 *
 * A size can be declared after its use, so brackets are tied to parameters only at the end. */
#include "kernel/signature.h"

#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "model/catalog.h"
#include "source/identifiers.h"

enum { MOST_PARAMETERS = 64 };

#define EXAMPLE "'double alpha, const double x[n], double y[n]'"
#define SIZE_ADVICE                                                                                \
    "Write a size as in [n], [3], [2 * n * m] or [n + 1], or give it a name of its own."

/* A name in brackets. */
typedef struct {
    const char *at, *name;
    const Parameter **size;
} SizeUse;

typedef struct {
    const char *text, *at;
    Place origin;
    Parameters parameters;
    LIST(SizeUse) uses;
} Parser;

static Place place_of(const Parser *parser, const char *at)
{
    if (parser->origin.file)
        return parser->origin;
    return (Place){NULL, parser->text, at};
}

/* A declaration that was pasted may have comments. */
static void skip_blanks(Parser *parser)
{
    for (;;) {
        parser->at += strspn(parser->at, WHITESPACE);
        if (starts_with(parser->at, "//"))
            parser->at += strcspn(parser->at, "\n");
        else if (starts_with(parser->at, "/*") && strstr(parser->at + 2, "*/"))
            parser->at = strstr(parser->at + 2, "*/") + 2;
        else
            return;
    }
}

/* "" if no word or number comes next. */
static const char *next_word(const Parser *parser)
{
    size_t length = 0;
    while (is_word_char(parser->at[length]))
        length++;
    return substring(parser->at, length);
}

static bool take(Parser *parser, const char *token)
{
    if (!starts_with(parser->at, token))
        return false;
    if (equal(token, identifier(token)) && !equal(next_word(parser), token))
        return false;
    parser->at += strlen(token);
    skip_blanks(parser);
    return true;
}

static const char *take_word(Parser *parser)
{
    const char *word = next_word(parser);
    take(parser, word);
    return word;
}

static const char *type_advice(const char *word)
{
    if (equal(word, "in") || equal(word, "inout"))
        return "Write const for an array that is read, out for one that is written, and neither "
               "for both.";
    if (path_matches(word, STRINGS("uchar", "ushort", "uint", "ulong")))
        return format("Write unsigned %s.", word + 1);
    if (path_matches(word, STRINGS("*half", "*[bf]loat16*")))
        return "C has no such type. Pass its bits as uint16_t, and convert them in the kernel.";
    if (path_matches(lower(word), STRINGS("*complex*", "*[a-z][234]")))
        return "Give its parts a dimension of their own, as in float z[n][2].";
    return format("%sUse one of C's arithmetic types, or one from <stdint.h>.",
                  did_you_mean(word, c_type_names()));
}

static void take_qualifiers(Parser *parser, Parameter *parameter, bool before_type)
{
    for (;;) {
        const char *at = parser->at;
        if (take(parser, "const"))
            parameter->is_written = false;
        else if (before_type && take(parser, "out"))
            parameter->is_read = false;
        else
            return;
        if (!parameter->is_read && !parameter->is_written)
            fail_at(place_of(parser, at), "Leave out both for an array that is read and written.",
                    "a parameter cannot be both const and out");
    }
}

static void parse_type(Parser *parser, Parameter *parameter)
{
    take_qualifiers(parser, parameter, true);
    Place place = place_of(parser, parser->at);
    Strings words = {0};
    while (c_type_is_specifier(next_word(parser))) {
        PUSH(&words, take_word(parser));
        take_qualifiers(parser, parameter, false);
    }
    if (!words.count)
        take(parser, "std::");
    if (!words.count && !*next_word(parser))
        fail_at(place, "Write parameters as in " EXAMPLE ".", "expected a type");
    if (!words.count)
        PUSH(&words, take_word(parser));
    take_qualifiers(parser, parameter, false);
    if (equal(next_word(parser), "_Complex"))
        fail_at(place, type_advice("complex"), "C and CUDA share no complex type");
    if (c_type_from(words, &parameter->type))
        return;
    if (contains(words, "long") && contains(words, "double"))
        fail_at(place, "Use double.", "a GPU has no long double");
    const char *typed = join(words, " ");
    fail_at(place, type_advice(typed), "'%s' is not a type that a kernel can take", typed);
}

/* A parameter may hide a function, such as gamma or y1. A macro would replace it. */
static const char *name_problem(const char *name)
{
    CType type;
    if (identifier_is_keyword(name))
        return "is a keyword of C or C++";
    if (c_type_from(STRINGS(name), &type))
        return "is a type";
    if (*name == '_' || strstr(name, "__"))
        return "is the kind of name that compilers keep for themselves";
    bool is_macro = identifier_is_system(name) && equal(name, upper(name));
    if (is_macro || path_matches(name, ini_words(layer_ini("kernel"), "names", "taken")))
        return "is taken by C, CUDA or the project's helpers";
    return NULL;
}

static const char *parse_name(Parser *parser)
{
    Place place = place_of(parser, parser->at);
    const char *name = take_word(parser);
    if (!*name || is_digit(*name))
        fail_at(place, "Give a name of ASCII letters, digits and underscores, as in float x[n].",
                "expected a name");
    if (equal(name, "restrict") || starts_with(name, "__restrict"))
        fail_at(place, "Leave it out. You can add __restrict__ to the kernel afterwards.",
                "C and C++ share the header, and have no restrict in common");
    if (name_problem(name))
        fail_at(place, "Choose another name.", "'%s' %s", name, name_problem(name));
    return name;
}

static void check_fixed_size(const Parser *parser, const char *at, double size)
{
    if (size > LARGEST_FIXED_SIZE)
        fail_at(place_of(parser, at), "Give the size a name, and pass it as an argument.",
                "an array's fixed sizes can multiply to at most %d", LARGEST_FIXED_SIZE);
}

static size_t parse_number(Parser *parser)
{
    const char *at = parser->at;
    const char *word = take_word(parser);
    if (!*word || *word == '0' || word[strspn(word, DIGITS)])
        fail_at(place_of(parser, at), SIZE_ADVICE, "expected a decimal number above 0");
    double number = strtod(word, NULL);
    check_fixed_size(parser, at, number);
    return (size_t)number;
}

static void parse_product(Parser *parser, Extent *extent)
{
    extent->factor = 1;
    do {
        const char *at = parser->at;
        if (is_digit(*at)) {
            extent->factor *= parse_number(parser);
            check_fixed_size(parser, at, (double)extent->factor);
            continue;
        }
        if (extent->size_count == MOST_SIZES)
            fail_at(place_of(parser, at), "Give their product a name of its own.",
                    "one dimension can multiply at most %d sizes", MOST_SIZES);
        const char *name = parse_name(parser);
        PUSH(&parser->uses, (SizeUse){at, name, &extent->sizes[extent->size_count++]});
    } while (take(parser, "*"));
}

static void parse_extent(Parser *parser, Extent *extent)
{
    if (*parser->at == ']')
        fail_at(place_of(parser, parser->at), "Name it, as in x[n]: it says how much to copy.",
                "the array needs a size");
    parse_product(parser, extent);
    if (take(parser, "+")) {
        if (extent->size_count) {
            extent->offset = parse_number(parser);
        } else {
            extent->offset = extent->factor;
            parse_product(parser, extent);
        }
    }
    if (!extent->size_count)
        *extent = (Extent){.factor = extent->factor + extent->offset};
    if (take(parser, "]"))
        return;
    const char *advice = SIZE_ADVICE;
    if (*parser->at == ',')
        advice = "Give each dimension brackets of its own, as in m[rows][cols].";
    fail_at(place_of(parser, parser->at), advice, "expected ']'");
}

static void parse_extents(Parser *parser, Parameter *array)
{
    double fixed = 1;
    for (const char *at = parser->at; take(parser, "["); at = parser->at) {
        if (array->rank == MOST_DIMENSIONS)
            fail_at(place_of(parser, at),
                    "Multiply two of them, as in x[batch * heads][rows][cols].",
                    "an array can have at most %d dimensions", MOST_DIMENSIONS);
        Extent *extent = &array->extents[array->rank++];
        parse_extent(parser, extent);
        fixed *= (double)(extent->factor + extent->offset);
        check_fixed_size(parser, at, fixed);
    }
}

static Parameter *find_parameter(const Parser *parser, const char *name)
{
    EACH (ParameterPointer, each, parser->parameters)
        if (equal((*each)->name, name))
            return *each;
    return NULL;
}

static void add_parameter(Parser *parser, Parameter *parameter, const char *at)
{
    if (find_parameter(parser, parameter->name))
        fail_at(place_of(parser, at), "Choose another name.", "there is a parameter '%s' already",
                parameter->name);
    if (parser->parameters.count == MOST_PARAMETERS)
        fail_at(place_of(parser, at), "Put some of them into one array.",
                "a signature can have at most %d parameters", MOST_PARAMETERS);
    parameter->code_name = parameter->name;
    parameter->position = parser->parameters.count;
    PUSH(&parser->parameters, parameter);
}

static void parse_parameter(Parser *parser)
{
    const char *start = parser->at;
    Parameter *parameter = allocate(1, sizeof *parameter);
    parameter->is_read = true;
    parameter->is_written = true;
    parse_type(parser, parameter);
    const char *type = parameter->type.spelling;
    if (is_one_of(*parser->at, "*&["))
        fail_at(place_of(parser, parser->at),
                format("Write an array with its size, as in %s x[n]. It becomes a pointer.", type),
                "expected a name");
    const char *at = parser->at;
    parameter->name = parse_name(parser);
    add_parameter(parser, parameter, at);
    parse_extents(parser, parameter);
    if (parameter->rank)
        return;
    if (equal(parameter->name, "out") && *next_word(parser))
        fail_at(place_of(parser, at),
                format("Write it first, as in out %s %s[n].", type, next_word(parser)),
                "out goes before the type");
    if (!parameter->is_read)
        fail_at(place_of(parser, start),
                format("For a single result, write out %s %s[1].", type, parameter->name),
                "only an array can be out");
    parameter->is_written = false;
}

static void tie_size(Parser *parser, const SizeUse *use)
{
    Parameter *size = find_parameter(parser, use->name);
    if (!size) {
        size = allocate(1, sizeof *size);
        *size = (Parameter){.name = use->name, .type = c_type_named("size_t"), .is_read = true};
        add_parameter(parser, size, use->at);
    }
    bool is_integer = size->type.family == FAMILY_INTEGER || size->type.family == FAMILY_NARROW;
    if (size->rank || !is_integer)
        fail_at(place_of(parser, use->at), "Name an integer, or use a new name to get a size_t.",
                "'%s' cannot be a size, since it is %s", use->name,
                size->rank ? "an array" : format("a %s", size->type.spelling));
    size->is_size = true;
    *use->size = size;
}

static const char *declaration_of(const Parameter *parameter)
{
    const char *access = "";
    if (parameter->rank && !parameter->is_written)
        access = "const ";
    if (!parameter->is_read)
        access = "out ";
    return format("%s%s %s", access, parameter->type.spelling, array_shape(parameter));
}

static Signature signature_of(const Parser *parser)
{
    Signature signature = {.all = parser->parameters};
    Strings declarations = {0};
    bool writes = false;
    EACH (ParameterPointer, each, signature.all) {
        if ((*each)->rank)
            PUSH(&signature.arrays, *each);
        else if ((*each)->is_size)
            PUSH(&signature.sizes, *each);
        else
            PUSH(&signature.scalars, *each);
        if ((*each)->is_written)
            writes = true;
        PUSH(&declarations, declaration_of(*each));
    }
    if (!writes)
        fail_at(place_of(parser, parser->at),
                "Add one, such as out float y[n], or take const off one.",
                "the kernel writes no array");
    signature.text = join(declarations, ", ");
    return signature;
}

Signature signature_parse(const char *text, Place origin)
{
    Parser parser = {.text = text, .at = text, .origin = origin};
    skip_blanks(&parser);
    bool is_enclosed = take(&parser, "(");
    do
        parse_parameter(&parser);
    while (take(&parser, ",") && *parser.at);
    if (is_enclosed && !take(&parser, ")"))
        fail_at(place_of(&parser, parser.at), "Write parameters as in " EXAMPLE ".",
                "expected ',' or ')'");
    if (*parser.at)
        fail_at(place_of(&parser, parser.at), "Write parameters as in " EXAMPLE ".",
                "expected ',' or the end");
    EACH (SizeUse, use, parser.uses)
        tie_size(&parser, use);
    return signature_of(&parser);
}
