/* The header is the user's and may have changed, so it has the last word. It shows types and names,
 * but not the arrays' sizes. Those come from the first signature that fits it: the one that was
 * given, or else the one that gvgen add recorded, or a pattern's, or the sample kernel's. A wrong
 * guess spoils a benchmark's figures, but would let a binding overrun its caller's arrays. */
#include "plan/kernel_search.h"

#include <string.h>

#include "base/disk.h"
#include "base/path.h"
#include "kernel/kernel_variables.h"
#include "kernel/names.h"
#include "model/catalog.h"
#include "model/source_list.h"
#include "model/store.h"
#include "plan/clashes.h"
#include "plan/variables.h"
#include "source/identifiers.h"
#include "source/lexer.h"

#define SUFFIX "_device"

/* Of a function NAME_device whose last parameter is a stream. */
typedef struct {
    const char *kernel, *function, *header;
    size_t line;
    Strings types, names; /* of the parameters before that */
} Declaration;

typedef LIST(Declaration) Declarations;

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
        if (!path_matches(token->text, STRINGS(format("%s?*" SUFFIX, prefix))))
            continue;
        const char *name = token->text + strlen(prefix);
        Declaration declaration = {substring(name, strlen(name) - strlen(SUFFIX)), .header = header,
                                   .line = token->line};
        declaration.function = format("%s%s", prefix, declaration.kernel);
        Strings last = read_parameters(&declaration, token + 1, tokens.items + tokens.count);
        if (contains(last, "CUstream_st") || contains(last, "cudaStream_t"))
            PUSH(found, declaration);
    }
}

static Declarations declarations_in(const char *root, const Project *project)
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

static Declaration find_declaration(const char *root, const Project *project, const char *name)
{
    Declarations all = declarations_in(root, project);
    Strings names = {0};
    EACH (Declaration, declaration, all) {
        if (equal(declaration->kernel, name))
            return *declaration;
        push_unique(&names, declaration->kernel);
    }
    const char *next_step = format("Add it first: gvgen add kernel %s", name);
    if (names.count)
        next_step = format("%sThe kernels are: %s.", did_you_mean(name, names), join(names, ", "));
    fail(next_step, "there is no kernel '%s': no header declares %s" SUFFIX " with a stream", name,
         name);
}

static Declaration declaration_of(const Kernel *kernel)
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

static bool has_types_of(const Kernel *kernel, const Declaration *declared)
{
    return same_words(declaration_of(kernel).types, declared->types);
}

/* For a guess, the types alone would be too little. */
static bool is_exactly(const Kernel *kernel, const Declaration *declared)
{
    return has_types_of(kernel, declared) &&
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

/* Names may differ, but one that both have in different places would get another's value. */
static const char *misplaced_name(const Kernel *kernel, const Declaration *declared)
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
    if (parameter->rank && !parameter->is_written)
        return format("const %s", text);
    return parameter->rank && !parameter->is_read ? format("out %s", text) : text;
}

/* For the same parameters in another order, or of other types. A new one could be a size. */
static bool refit(Kernel *kernel, const Declaration *declared)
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

static Ini record_of(const char *root, const char *kernel)
{
    const char *path = store_addition_path(format("kernel-%s", kernel));
    Stored record = store_read(root, path);
    return ini_parse(path, &record.plain);
}

static bool find_recorded(const char *root, const Declaration *declared, Kernel *kernel)
{
    Ini ini = record_of(root, declared->kernel);
    EACH (IniEntry, entry, ini) {
        if (ini_is(entry, "added", "args")) {
            *kernel = kernel_from_signature(entry->bare, entry->value_place);
            bool fits = has_types_of(kernel, declared) && !misplaced_name(kernel, declared);
            return fits || refit(kernel, declared);
        }
    }
    return false;
}

static bool find_built_in(const Declaration *declared, Kernel *kernel)
{
    Strings patterns = layer_names("pattern");
    EACH (String, pattern, patterns) {
        Strings types = kernel_types(*pattern);
        EACH (String, type, types) {
            *kernel = kernel_from_pattern(*pattern, *type);
            if (is_exactly(kernel, declared))
                return true;
        }
    }
    return kernel_from_demo(declared->kernel, kernel) && is_exactly(kernel, declared);
}

static FoundKernel found_at(const char *root, const Declaration *declared)
{
    FoundKernel found = {declared->kernel, .header = declared->header};
    Strings others = STRINGS(format("%s_cpu", declared->function), declared->function);
    EACH (String, function, others)
        if (!identifier_find(root, STRINGS(declared->header), *function))
            found.lacks = *function;
    return found;
}

/* Many kernels have the parameters (in, out, n), and only a record shows that one is a pattern's.
 */
static bool is_guess(const char *root, const Declaration *declared, const Kernel *kernel)
{
    Ini ini = record_of(root, declared->kernel);
    bool had_pattern = path_any_matches(ini_words(ini, "added", "layers"), STRINGS("pattern/*"));
    return kernel->pattern && (!had_pattern || ini_get(ini, "added", "args", NULL));
}

static bool find_signature(const char *root, const Declaration *declared, Kernel *kernel,
                           bool may_guess)
{
    if (find_recorded(root, declared, kernel))
        return true;
    return find_built_in(declared, kernel) && (may_guess || !is_guess(root, declared, kernel));
}

FoundKernel kernel_search(const char *root, const Project *project, const char *name,
                          const char *args, const char *what)
{
    Kernel kernel = {0};
    if (args)
        kernel = kernel_from_signature(args, COMMAND_LINE);
    Declaration declared = find_declaration(root, project, name);
    const char *where = format("%s:%zu", declared.header, declared.line);
    if (args && !has_types_of(&kernel, &declared))
        fail("Give the same types in the same order, less the stream. Nothing was changed.",
             "--args gives (%s), but %s declares (%s)", join(declaration_of(&kernel).types, ", "),
             where, join(declared.types, ", "));
    if (args && misplaced_name(&kernel, &declared))
        fail("Give the parameters in the header's order, sizes too. Nothing was changed.",
             "--args has '%s' in another place than %s has", misplaced_name(&kernel, &declared),
             where);
    if (!args && !find_signature(root, &declared, &kernel, equal(what, "bench")))
        fail(format("Give its signature, as in: gvgen add %s %s --args='" KERNEL_EXAMPLE "'", what,
                    name),
             "the sizes of %s's arrays are not known, since its parameters at %s are not as gvgen "
             "wrote them",
             name, where);
    FoundKernel found = found_at(root, &declared);
    found.kernel = kernel;
    found.is_known = true;
    return found;
}

FoundKernels kernel_search_all(const char *root, const Project *project)
{
    FoundKernels kernels = {0};
    Map seen = {0};
    Declarations all = declarations_in(root, project);
    EACH (Declaration, declared, all) {
        if (!map_add(&seen, declared->kernel))
            continue;
        FoundKernel found = found_at(root, declared);
        found.is_known = find_signature(root, declared, &found.kernel, false);
        PUSH(&kernels, found);
    }
    return kernels;
}
