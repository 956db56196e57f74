/* The function finds each size from a shape, and then hands _call.run one argument for each of C's
 * parameters. That checks every shape in full, so a size that was worked out from an array which
 * does not fit the signature leads to an exception there. */
#include "kernel/python_function.h"

#include "kernel/python_definition.h"

static const char *lengths_of(const Parameter *array)
{
    Strings lengths = {0};
    for (size_t axis = 0; axis < array->rank; axis++)
        PUSH(&lengths, extent_text(&array->extents[axis]));
    return join(lengths, ", ");
}

/* Such as "float32[m, k]". */
static const char *type_text(const Parameter *parameter)
{
    const char *dtype = python_dtype(parameter->type);
    return parameter->rank ? format("%s[%s]", dtype, lengths_of(parameter)) : dtype;
}

static void describe(Value *list, const char *name, const char *text)
{
    Value *record = value_record();
    value_set_text(record, "parameter", name);
    value_set_text(record, "text", text);
    value_append(list, record);
}

static Value *described(const PythonSignature *python)
{
    Value *list = value_list();
    EACH (ParameterPointer, each, python->given) {
        const char *more = (*each)->is_written ? ", which is changed in place" : "";
        describe(list, (*each)->name, format("%s%s", type_text(*each), more));
    }
    EACH (SizeSource, source, python->sources)
        if (size_source_is_asked(source))
            describe(list, source->size->name,
                     source->array ? "a size, which out= can tell in its place" : "a size");
    if (python->results.count == 1)
        describe(list, "out", "an array to hold the result, in place of a new one");
    if (python->results.count > 1)
        describe(list, "out", "for each result, an array to hold it, or None for a new one");
    return list;
}

static const char *returned(Parameters results)
{
    if (results.count == 1)
        return type_text(results.items[0]);
    Strings texts = {0};
    EACH (ParameterPointer, each, results)
        PUSH(&texts, format("%s: %s", (*each)->name, type_text(*each)));
    return join(texts, ", ");
}

static const char *shape_call(const Parameter *array)
{
    return format("_call.shape(\"%s\", %s, %zu)", array->name, array->name, array->rank);
}

/* Such as `_, n = _call.shape("b", b, 2)`; NULL if the array tells no size so simply. */
static const char *unpacking(const PythonSignature *python, const Parameter *array)
{
    Strings names = STRINGS("_");
    while (names.count < array->rank)
        PUSH(&names, "_");
    bool tells_any = false;
    EACH (SizeSource, source, python->sources) {
        if (source->array == array && size_source_is_plain(source)) {
            names.items[source->axis] = source->size->name;
            tells_any = true;
        }
    }
    if (!tells_any)
        return NULL;
    if (array->rank == 1)
        return format("(%s,) = %s", names.items[0], shape_call(array));
    return format("%s = %s", join(names, ", "), shape_call(array));
}

static const char *solution(const SizeSource *source)
{
    const char *length = format("%s[%zu]", shape_call(source->array), source->axis);
    if (size_source_is_plain(source))
        return length;
    const Extent *extent = &source->array->extents[source->axis];
    Extent others = {.factor = extent->factor};
    for (size_t i = 0; i < extent->size_count; i++)
        if (extent->sizes[i] != source->size)
            others.sizes[others.size_count++] = extent->sizes[i];
    size_t power = extent->size_count - others.size_count;

    Strings arguments = STRINGS(length);
    if (others.size_count || others.factor > 1)
        PUSH(&arguments, format("times=%s", extent_text(&others)));
    if (power > 1)
        PUSH(&arguments, format("power=%zu", power));
    if (extent->offset)
        PUSH(&arguments, format("plus=%zu", extent->offset));
    return format("_call.solve(%s)", join(arguments, ", "));
}

static Strings lines_for_asked(const SizeSource *source)
{
    const char *size = source->size->name;
    const char *checked = format("%s = _call.size(\"%s\", %s)", size, size, size);
    if (!source->array)
        return STRINGS(checked);
    return STRINGS(format("if %s is None:", size),
                   format("    if %s is None:", source->array->name),
                   format("        raise TypeError(\"give %s=, or an out= that tells it\")", size),
                   format("    %s = %s", size, solution(source)), checked);
}

static Strings size_lines(const PythonSignature *python)
{
    Strings lines = {0}, results = {0};
    EACH (ParameterPointer, each, python->results)
        PUSH(&results, (*each)->name);
    if (results.count > 1)
        PUSH(&lines, format("%s = _call.outputs(out, %zu)", join(results, ", "), results.count));
    EACH (ParameterPointer, each, python->given) {
        const char *line = unpacking(python, *each);
        if (line)
            PUSH(&lines, line);
    }
    EACH (SizeSource, source, python->sources) {
        if (size_source_is_asked(source))
            push_all(&lines, lines_for_asked(source));
        else if (!size_source_is_plain(source))
            PUSH(&lines, format("%s = %s", source->size->name, solution(source)));
    }
    return lines;
}

static const char *argument(const Kernel *kernel, const Parameter *parameter)
{
    const char *name = parameter->name;
    if (!parameter->rank)
        return format("%s=%s", name, name);
    if (parameter->is_read)
        return format("%s=_call.Given(%s, %s)", name, name, lengths_of(parameter));
    return format("%s=_call.Result(%s, %s%s)", name, name, lengths_of(parameter),
                  kernel->works_in_place ? ", in_place=True" : "");
}

void python_describe_function(Value *record, const char *name, const Kernel *kernel,
                              const PythonSignature *python)
{
    Strings arguments = {0};
    EACH (ParameterPointer, each, python->signature.all)
        PUSH(&arguments, argument(kernel, *each));
    value_set(record, "definition", value_strings(python_definition(name, python)));
    value_set(record, "numpy_stub", value_strings(python_numpy_stub(name, python)));
    value_set(record, "other_stub", value_strings(python_other_stub(name, python)));
    value_set_text(record, "does", text_or(kernel->does, ""));
    value_set(record, "described", described(python));
    value_set_text(record, "returned", returned(python->results));
    value_set(record, "size_lines", value_strings(size_lines(python)));
    value_set(record, "arguments", value_strings(arguments));
}
