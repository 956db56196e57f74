#include "kernel/kernel_variables.h"

#include "kernel/formula_code.h"

/* A longer array of known values could overflow the stack. */
enum { LONGEST_ON_STACK = 1024 };

/* What comes before the name of an array that is only read, and of one that is written. */
typedef struct {
    const char *read, *written;
} Prefixes;

static const Prefixes host = {"", ""}, device = {"d_", "d_"};
static const Prefixes cpu_side = {"", "cpu_"}, gpu_side = {"", "gpu_"};

static const char *name_with(const Parameter *parameter, Prefixes prefixes)
{
    if (!parameter->rank)
        return parameter->code_name;
    return format("%s%s", parameter->is_written ? prefixes.written : prefixes.read,
                  parameter->code_name);
}

static Strings names_with(Parameters parameters, Prefixes prefixes)
{
    Strings names = {0};
    EACH (ParameterPointer, each, parameters)
        PUSH(&names, name_with(*each, prefixes));
    return names;
}

static Strings declarations_with(Parameters parameters, Prefixes prefixes)
{
    Strings declarations = {0};
    EACH (ParameterPointer, each, parameters) {
        const char *type = (*each)->type.spelling, *name = name_with(*each, prefixes);
        if (!(*each)->rank)
            PUSH(&declarations, format("%s %s", type, name));
        else if ((*each)->is_written)
            PUSH(&declarations, format("%s *%s", type, name));
        else
            PUSH(&declarations, format("const %s *%s", type, name));
    }
    return declarations;
}

Strings kernel_device_parameters(const Kernel *kernel)
{
    return declarations_with(kernel->signature.all, device);
}

static const char *each_in(const char *before, Strings names)
{
    Strings pieces = {0};
    EACH (String, name, names)
        PUSH(&pieces, format("%s%s", before, *name));
    return join(pieces, ", ");
}

/* Never negative, so that no sum cancels and leaves only its rounding. Nor is a float ever 0. */
static const char *random_code(const Kernel *kernel, CType type)
{
    size_t limit = kernel->random_limit;
    if (type.family == FAMILY_BOOL)
        return "rand() % 2 == 1";
    if (type.family == FAMILY_FLOATING)
        return format("(%s)(1 + rand() %% %zu) / 100", type.spelling, 100 * (limit ? limit : 10));
    const char *value = format("rand() %% %zu", limit ? limit : 100);
    if (equal(type.id, "int"))
        return value;
    return format("(%s)(%s)", type.spelling, value);
}

/* A fraction suits a rate or a weight. Where the result is an integer it would count as 0. */
static const char *usual_scalar(const Kernel *kernel, const Parameter *scalar, size_t place)
{
    static const char *const fractions[] = {"0.75", "0.5", "0.875", "0.625", "0.25", "0.375"};
    bool result_is_floating =
        kernel->formula && kernel->formula->result->type.family == FAMILY_FLOATING;
    if (!result_is_floating || scalar->type.family != FAMILY_FLOATING)
        return kernel->known.inputs[scalar->position].items[0];
    const char *suffix = equal(scalar->type.id, "float") ? "f" : "";
    return format("%s%s", fractions[place % COUNT(fractions)], suffix);
}

static const char *access_of(const Parameter *array)
{
    if (!array->is_written)
        return "read";
    return array->is_read ? "read and written" : "written";
}

static const char *initializer(Strings values)
{
    if (!values.count)
        return "{0}";
    return format("{%s}", join(values, ", "));
}

static void describe_array(Value *record, const Kernel *kernel, const Parameter *array)
{
    const char *length = extents_code(array->extents, array->rank);
    const char *bytes = format("sizeof(%s)", array->type.spelling);
    if (!equal(length, "1"))
        bytes = format("%s * %s", length, bytes);
    value_set_text(record, "length", length);
    value_set_text(record, "bytes", bytes);
    value_set_text(record, "shape", array_shape(array));
    value_set_text(record, "access", access_of(array));
    value_set_flag(record, "read", array->is_read);
    value_set_flag(record, "written", array->is_written);
    value_set_text(record, "random", random_code(kernel, array->type));
    value_set_text(record, "tolerance", kernel_tolerance(kernel, array->type));

    size_t known_length = (size_t)array_length(array, kernel->known.sizes);
    Strings results = kernel->known.results[array->position];
    value_set(record, "known_length", value_number(known_length));
    value_set_flag(record, "known_is_long", known_length > LONGEST_ON_STACK);
    value_set_text(record, "known", initializer(kernel->known.inputs[array->position]));
    value_set_text(record, "known_results", initializer(results));
    value_set(record, "known_result_count", value_number(results.count));
}

static Value *describe_all(const Kernel *kernel, Parameters parameters)
{
    Value *list = value_list();
    for (size_t i = 0; i < parameters.count; i++) {
        const Parameter *parameter = parameters.items[i];
        Value *record = value_record();
        value_set_text(record, "parameter", parameter->code_name);
        value_set_text(record, "type", parameter->type.spelling);
        value_set(record, "ordinal", value_number(i + 1));
        if (parameter->rank) {
            describe_array(record, kernel, parameter);
        } else if (parameter->is_size) {
            value_set(record, "known", value_number(kernel->known.sizes[parameter->position]));
            value_set(record, "usual", value_number(kernel->bench_sizes[parameter->position]));
        } else {
            value_set_text(record, "known", kernel->known.inputs[parameter->position].items[0]);
            value_set_text(record, "usual", usual_scalar(kernel, parameter, i));
        }
        value_append(list, record);
    }
    return list;
}

static Value *headers_of(const Signature *signature)
{
    Strings headers = STRINGS("stddef.h");
    EACH (ParameterPointer, each, signature->all)
        if ((*each)->type.header)
            push_unique(&headers, (*each)->type.header);
    sort_strings(&headers);
    return value_strings(headers);
}

/* Such as "rows < 0 || cols < 0"; empty if all the sizes are unsigned. */
static const char *negative_test(Parameters sizes)
{
    Strings tests = {0};
    EACH (ParameterPointer, size, sizes)
        if (!(*size)->type.is_unsigned)
            PUSH(&tests, format("%s < 0", (*size)->code_name));
    return join(tests, " || ");
}

/* The arguments of a printf that shows the sizes. */
static const char *sizes_in_print(Parameters sizes)
{
    Strings pieces = {0};
    Buffer values = {0};
    EACH (ParameterPointer, size, sizes) {
        PUSH(&pieces, format("%s = %%zu", (*size)->name));
        buffer_printf(&values, ", %s", size_code(*size));
    }
    if (!sizes.count)
        return "\"fixed sizes\"";
    return format("\"%s\"%s", join(pieces, ", "), buffer_string(&values));
}

static Value *test_calls(const Kernel *kernel)
{
    Strings calls = {0};
    EACH (SizeValues, values, kernel->test_sizes) {
        Strings numbers = {0};
        EACH (ParameterPointer, size, kernel->signature.sizes)
            PUSH(&numbers, format("%zu", (*values)[(*size)->position]));
        PUSH(&calls, join(numbers, ", "));
    }
    return value_strings(calls);
}

static Value *describe_lines(CodeLines lines)
{
    Value *list = value_list();
    EACH (CodeLine, line, lines) {
        Value *record = value_record();
        value_set_text(record, "code", line->text);
        value_set_flag(record, "marked", line->is_marked);
        value_append(list, record);
    }
    return list;
}

static void describe_formula(Value *record, const Kernel *kernel)
{
    const Formula *formula = kernel->formula;
    value_set_text(record, "result", formula->result->code_name);
    value_set_text(record, "threads", extents_code(formula->extents, formula->result->rank));
    value_set_flag(record, "can_be_empty", !formula_has_fixed_threads(formula));
    value_set_text(record, "thread", formula_thread_name(formula));
    value_set(record, "gpu_lines", describe_lines(formula_kernel_lines(formula)));
    value_set(record, "cpu_lines", describe_lines(formula_cpu_lines(formula)));
    value_set(record, "cleared", describe_all(kernel, formula->cleared));
    value_set_text(record, "not_in_formula", each_in("(void)", names_with(formula->unused, host)));
}

static void describe_type(Value *record, const char *type)
{
    Family family = c_type_named(type).family;
    value_set_text(record, "type", type);
    value_set_flag(record, "floating", family == FAMILY_FLOATING);
    value_set_flag(record, "doubles", equal(type, "double"));
    value_set_flag(record, "bytes", family == FAMILY_NARROW);
}

static bool has_rows(const Signature *signature)
{
    EACH (ParameterPointer, array, signature->arrays)
        if ((*array)->rank > 1)
            return true;
    return false;
}

Value *kernel_variables(const Kernel *kernel)
{
    const Signature *signature = &kernel->signature;
    Parameters all = signature->all, sizes = signature->sizes;
    Value *record = value_record();
    value_set_text(record, "parameters", join(declarations_with(all, host), ", "));
    value_set_text(record, "device_parameters", join(declarations_with(all, device), ", "));
    value_set_text(record, "size_parameters", join(declarations_with(sizes, host), ", "));
    value_set_text(record, "arguments", join(names_with(all, host), ", "));
    value_set_text(record, "device_arguments", join(names_with(all, device), ", "));
    value_set_text(record, "cpu_arguments", join(names_with(all, cpu_side), ", "));
    value_set_text(record, "gpu_arguments", join(names_with(all, gpu_side), ", "));
    value_set_text(record, "unused", each_in("(void)", names_with(all, device)));
    value_set(record, "arrays", describe_all(kernel, signature->arrays));
    value_set(record, "scalars", describe_all(kernel, signature->scalars));
    value_set(record, "sizes", describe_all(kernel, sizes));
    value_set_flag(record, "has_sizes", sizes.count > 0);
    value_set(record, "most_argc", value_number(1 + sizes.count));
    value_set(record, "headers", headers_of(signature));
    value_set_flag(record, "has_rows", has_rows(signature));
    value_set_text(record, "negative", negative_test(sizes));
    value_set_text(record, "sizes_in_print", sizes_in_print(sizes));
    value_set(record, "test_calls", test_calls(kernel));
    value_set_flag(record, "clears", kernel->formula && kernel->formula->cleared.count);
    if (kernel->formula)
        describe_formula(record, kernel);
    else
        describe_type(record, kernel->type);
    return record;
}
