#include "kernel/kernel.h"

#include <stdlib.h>

#include "kernel/names.h"
#include "model/catalog.h"
#include "model/choice.h"
#include "template/mustache.h"

#define USUAL_TOLERANCE "1e-5"

Kernel kernel_from_signature(const char *text, Place origin)
{
    Kernel kernel = {.signature = signature_parse(text, origin)};
    const Signature *signature = &kernel.signature;
    EACH (ParameterPointer, each, signature->all)
        (*each)->code_name = format(PARAMETER_MARK "%s", (*each)->name);
    Formula *formula = allocate(1, sizeof *formula);
    *formula = formula_for(signature);
    kernel.formula = formula;
    kernel.known = known_values_of(signature, formula);
    kernel.test_sizes = trial_sizes_for_test(signature, formula);
    kernel.bench_sizes = trial_sizes_for_bench(signature, formula);
    kernel.float_tolerance = USUAL_TOLERANCE;
    if (formula->summand.count) {
        kernel.random_limit = 10; /* so that a long sum fits in an int */
        kernel.float_tolerance = "1e-4";
    }
    return kernel;
}

bool kernel_from_demo(const char *name, Kernel *kernel)
{
    Ini ini = layer_ini("demo/common");
    const char *section = format("kernel %s", name);
    const char *text = ini_get(ini, section, "args", NULL);
    if (!text)
        return false;
    *kernel = kernel_from_signature(text, COMMAND_LINE);
    kernel->does = ini_get(ini, section, "does", NULL);
    kernel->works_in_place = means_true(ini_get(ini, section, "in_place", ""));
    return true;
}

Strings kernel_types(const char *pattern)
{
    Strings types = split(ini_get(choice_ini("pattern", pattern), "kernel", "types", ""), ",");
    EACH (String, type, types)
        *type = trim(*type);
    return types;
}

/* The pattern's template.ini, rendered for the type. */
static Ini description_of(const char *pattern, const char *type)
{
    Value *variables = value_record();
    value_set_text(variables, "type", type);
    value_set_flag(variables, "bytes", c_type_named(type).family == FAMILY_NARROW);
    Ini ini = choice_ini("pattern", pattern);
    EACH (IniEntry, entry, ini) {
        Buffer value = mustache_render("template.ini", entry->value, variables, (Partials){0});
        entry->value = buffer_string(&value);
    }
    return ini;
}

/* From a number for each size, in the order of the parameters. */
static SizeValues read_sizes(const Signature *signature, const char *text)
{
    size_t *values = allocate(signature->all.count, sizeof *values);
    EACH (ParameterPointer, size, signature->sizes) {
        char *end;
        values[(*size)->position] = strtoul(text, &end, 10);
        text = end;
    }
    return values;
}

static KnownValues read_known(const Signature *signature, Ini ini)
{
    KnownValues known = {read_sizes(signature, ini_get(ini, "known", "sizes", "")),
                         allocate(signature->all.count, sizeof(Strings)),
                         allocate(signature->all.count, sizeof(Strings))};
    EACH (ParameterPointer, each, signature->all) {
        Strings *values = (*each)->is_written ? known.results : known.inputs;
        values[(*each)->position] = ini_words(ini, "known", (*each)->name);
    }
    return known;
}

Kernel kernel_from_pattern(const char *pattern, const char *type)
{
    Ini ini = description_of(pattern, type);
    Kernel kernel = {.pattern = pattern, .type = type};
    kernel.signature = signature_parse(ini_get(ini, "kernel", "args", ""), COMMAND_LINE);
    kernel.known = read_known(&kernel.signature, ini);
    Strings cases = split(ini_get(ini, "kernel", "test_sizes", ""), ",");
    EACH (String, sizes, cases)
        PUSH(&kernel.test_sizes, read_sizes(&kernel.signature, *sizes));
    kernel.bench_sizes = read_sizes(&kernel.signature, ini_get(ini, "kernel", "bench_sizes", ""));
    kernel.random_limit = strtoul(ini_get(ini, "kernel", "random_below", "0"), NULL, 10);
    kernel.float_tolerance = ini_get(ini, "kernel", "float_tolerance", USUAL_TOLERANCE);
    kernel.does = ini_get(ini, "kernel", "does", NULL);
    return kernel;
}

const char *kernel_tolerance(const Kernel *kernel, CType type)
{
    if (type.family != FAMILY_FLOATING)
        return "0";
    return equal(type.id, "float") ? kernel->float_tolerance : "1e-12";
}
