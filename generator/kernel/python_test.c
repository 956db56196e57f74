/* The C test tries the kernel at many sizes. These tests are of the way there from Python, so one
 * case is enough, if its sizes differ and so cannot be mixed up unseen. */
#include "kernel/python_test.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IN_SHORT_LIST = 6, MOST_IN_LINE = 18 };

/* Odd numbers that go up from 5, times as much as leaves the arrays small. */
static SizeValues test_sizes(const Kernel *kernel)
{
    const Signature *signature = &kernel->signature;
    size_t *sizes = allocate(signature->all.count, sizeof *sizes);
    static const size_t scales[] = {61, 7, 1};
    for (size_t tried = 0; tried < COUNT(scales); tried++) {
        bool fits = true;
        for (size_t i = 0; i < signature->sizes.count; i++) {
            const Parameter *size = signature->sizes.items[i];
            sizes[size->position] = (5 + 2 * i) * scales[tried];
            if (sizes[size->position] > size->type.safe_limit)
                fits = false;
        }
        if (fits && trial_sizes_are_quick(signature, kernel->formula, sizes))
            return sizes;
    }
    return kernel->known.sizes;
}

static const char *lengths_at(const Parameter *array, SizeValues sizes)
{
    Strings lengths = {0};
    for (size_t axis = 0; axis < array->rank; axis++)
        PUSH(&lengths, format("%.0f", extent_value(&array->extents[axis], sizes)));
    return join(lengths, ", ");
}

static const char *shape_at(const Parameter *array, SizeValues sizes)
{
    return format("(%s%s)", lengths_at(array, sizes), array->rank == 1 ? "," : "");
}

/* From C's. NumPy makes the number wrap round, as a cast before it did. */
static const char *literal(const char *code)
{
    if (is_letter(*code))
        return equal(code, "true") ? "True" : "False";
    const char *cast_end = strchr(code, ')');
    return cast_end ? cast_end + 1 : code;
}

/* A long one takes lines of its own, within a dictionary that is an argument. */
static const char *list_of(Strings codes)
{
    Strings literals = {0};
    EACH (String, code, codes)
        PUSH(&literals, literal(*code));
    if (literals.count <= MOST_IN_SHORT_LIST)
        return format("[%s]", join(literals, ", "));
    Buffer list = buffer_of("[");
    for (size_t i = 0; i < literals.count; i++)
        buffer_printf(&list, "%s%s,", i % MOST_IN_LINE ? " " : "\n                ",
                      literals.items[i]);
    buffer_text(&list, "\n            ]");
    return buffer_string(&list);
}

static bool has_long_list(const Kernel *kernel)
{
    EACH (ParameterPointer, array, kernel->signature.arrays) {
        size_t position = (*array)->position;
        if (kernel->known.inputs[position].count > MOST_IN_SHORT_LIST ||
            kernel->known.results[position].count > MOST_IN_SHORT_LIST)
            return true;
    }
    return false;
}

static Value *entry(Value *list, const Parameter *parameter, const char *value)
{
    Value *record = value_record();
    value_set_text(record, "parameter", parameter->name);
    value_set_text(record, "value", value);
    value_set_flag(record, "dtype", false);
    value_append(list, record);
    return record;
}

static Value *arguments_at(const Kernel *kernel, const PythonSignature *python, SizeValues sizes)
{
    Value *list = value_list();
    EACH (ParameterPointer, each, python->given) {
        Strings known = kernel->known.inputs[(*each)->position];
        if (!(*each)->rank) {
            entry(list, *each, literal(known.items[0]));
            continue;
        }
        Value *record = entry(list, *each, list_of(known));
        value_set_text(record, "dtype", python_dtype((*each)->type));
        value_set_text(record, "lengths", lengths_at(*each, sizes));
        value_set_text(record, "shape", shape_at(*each, sizes));
    }
    EACH (SizeSource, source, python->sources)
        if (size_source_is_asked(source))
            entry(list, source->size, format("%zu", sizes[source->size->position]));
    return list;
}

static const char *results_at(Parameters results, SizeValues sizes)
{
    Strings pairs = {0};
    EACH (ParameterPointer, each, results)
        PUSH(&pairs, format("(\"%s\", %s)", python_dtype((*each)->type), shape_at(*each, sizes)));
    return join(pairs, ", ");
}

/* That of the least exact array that is written. */
static const char *tolerance(const Kernel *kernel)
{
    const char *widest = "0";
    EACH (ParameterPointer, array, kernel->signature.arrays) {
        const char *own = kernel_tolerance(kernel, (*array)->type);
        if ((*array)->is_written && strtod(own, NULL) > strtod(widest, NULL))
            widest = own;
    }
    return widest;
}

void python_describe_test(Value *record, const Kernel *kernel, const PythonSignature *python)
{
    Value *known_results = value_list();
    bool takes_arrays = false, changes_argument = false;
    EACH (ParameterPointer, array, python->signature.arrays) {
        if ((*array)->is_written)
            entry(known_results, *array, list_of(kernel->known.results[(*array)->position]));
        if ((*array)->is_read)
            takes_arrays = true;
        if ((*array)->is_read && (*array)->is_written)
            changes_argument = true;
    }
    SizeValues sizes = test_sizes(kernel);
    value_set(record, "test_arguments", arguments_at(kernel, python, sizes));
    value_set_text(record, "test_results", results_at(python->results, sizes));
    value_set(record, "known_arguments", arguments_at(kernel, python, kernel->known.sizes));
    value_set(record, "known_results", known_results);
    value_set_flag(record, "has_long_list", has_long_list(kernel));
    value_set_text(record, "tolerance", tolerance(kernel));
    value_set_flag(record, "takes_arrays", takes_arrays);
    value_set_flag(record, "changes_argument", changes_argument);
}
