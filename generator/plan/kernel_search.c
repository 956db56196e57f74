/* The header is the user's and may have changed, so it has the last word. It shows types and names,
 * but not the arrays' sizes. Those come from the first signature that fits it: the one that was
 * given, or else the one that gvgen add recorded, or a pattern's, or the sample kernel's. A wrong
 * guess spoils a benchmark's figures, but would let a binding overrun its caller's arrays. */
#include "plan/kernel_search.h"

#include "base/path.h"
#include "model/catalog.h"
#include "model/store.h"
#include "plan/kernel_declaration.h"
#include "source/identifiers.h"

static Declaration find_declaration(const char *root, const Project *project, const char *name)
{
    Declarations all = kernel_declarations(root, project);
    Strings names = {0};
    EACH (Declaration, declaration, all) {
        if (equal(declaration->kernel, name))
            return *declaration;
        push_unique(&names, declaration->kernel);
    }
    const char *next_step = format("Add it first: gvgen add kernel %s", name);
    if (names.count)
        next_step = format("%sThe kernels are: %s.", did_you_mean(name, names), join(names, ", "));
    fail(next_step, "there is no kernel '%s': no header declares %s" DEVICE_SUFFIX " with a stream",
         name, name);
}

static Ini record_of(const char *root, const char *kernel)
{
    const char *path = store_addition_path(format("kernel-%s", kernel));
    Stored record = store_read(root, path);
    return ini_parse(path, &record.plain);
}

static bool find_recorded(Ini record, const Declaration *declared, Kernel *kernel)
{
    EACH (IniEntry, entry, record) {
        if (ini_is(entry, "added", "args")) {
            *kernel = kernel_from_signature(entry->bare, entry->value_place);
            bool fits = declaration_has_types_of(kernel, declared) &&
                        !declaration_misplaced_name(kernel, declared);
            return fits || declaration_refit(kernel, declared);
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
            if (declaration_is_exactly(kernel, declared))
                return true;
        }
    }
    return kernel_from_demo(declared->kernel, kernel) && declaration_is_exactly(kernel, declared);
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

/* Many kernels have the parameters (in, out, n), so only a record can show this. */
static bool is_still_a_pattern(Ini record)
{
    if (ini_get(record, "added", "args", NULL))
        return false;
    return path_any_matches(ini_words(record, "added", "layers"), STRINGS("pattern/*"));
}

static bool find_signature(const char *root, const Declaration *declared, Kernel *kernel,
                           bool may_guess)
{
    Ini record = record_of(root, declared->kernel);
    if (find_recorded(record, declared, kernel))
        return true;
    if (!find_built_in(declared, kernel))
        return false;
    bool is_guess = kernel->pattern && !is_still_a_pattern(record);
    return may_guess || !is_guess;
}

FoundKernel kernel_search(const char *root, const Project *project, const char *name,
                          const char *args, const char *what)
{
    Kernel kernel = {0};
    if (args)
        kernel = kernel_from_signature(args, COMMAND_LINE);
    Declaration declared = find_declaration(root, project, name);
    const char *where = format("%s:%zu", declared.header, declared.line);
    if (args && !declaration_has_types_of(&kernel, &declared))
        fail("Give the same types in the same order, less the stream. Nothing was changed.",
             "--args gives (%s), but %s declares (%s)", join(declaration_of(&kernel).types, ", "),
             where, join(declared.types, ", "));
    if (args && declaration_misplaced_name(&kernel, &declared))
        fail("Give the parameters in the header's order, sizes too. Nothing was changed.",
             "--args has '%s' in another place than %s has",
             declaration_misplaced_name(&kernel, &declared), where);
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
    Declarations all = kernel_declarations(root, project);
    EACH (Declaration, declared, all) {
        if (!map_add(&seen, declared->kernel))
            continue;
        FoundKernel found = found_at(root, declared);
        found.is_known = find_signature(root, declared, &found.kernel, false);
        PUSH(&kernels, found);
    }
    return kernels;
}
