#include "kernel/python_definition.h"

#include <string.h>

enum { WIDEST_LINE = 100 }; /* as pyproject.toml tells the formatter */

typedef const char *ArrayType(const Parameter *array);

static const char *any_array(const Parameter *array)
{
    (void)array;
    return "Array";
}

static const char *numpy_array(const Parameter *array)
{
    bool is_bool = array->type.family == FAMILY_BOOL;
    return format("NDArray[numpy.%s%s]", python_dtype(array->type), is_bool ? "_" : "");
}

/* The type of one result, or of a tuple of several; each with `more` after it. */
static const char *results_type(Parameters results, ArrayType *array_type, const char *more)
{
    if (results.count == 1)
        return array_type(results.items[0]);
    Strings types = {0};
    EACH (ParameterPointer, each, results)
        PUSH(&types, format("%s%s", array_type(*each), more));
    return format("tuple[%s]", join(types, ", "));
}

/* NumPy's scalars serve too, and a checker must be told. */
static const char *scalar_type(CType type, bool is_stub)
{
    if (!is_stub || type.family == FAMILY_BOOL)
        return python_type(type);
    return type.family == FAMILY_FLOATING ? "float | numpy.floating" : "int | numpy.integer";
}

static Strings parameters_of(const PythonSignature *python, ArrayType *array_type, bool is_stub)
{
    Strings parameters = {0}, keywords = {0};
    EACH (ParameterPointer, each, python->given) {
        const char *type = (*each)->rank ? array_type(*each) : scalar_type((*each)->type, is_stub);
        PUSH(&parameters, format("%s: %s", (*each)->name, type));
    }
    EACH (SizeSource, source, python->sources) {
        const char *type = source->array ? "int | None = None" : "int";
        if (size_source_is_asked(source))
            PUSH(&keywords, format("%s: %s", source->size->name, type));
    }
    if (python->results.count)
        PUSH(&keywords,
             format("out: %s | None = None", results_type(python->results, array_type, " | None")));
    if (keywords.count)
        PUSH(&parameters, "*");
    push_all(&parameters, keywords);
    return parameters;
}

static Strings lines_of(const char *name, const PythonSignature *python, ArrayType *array_type,
                        bool is_stub)
{
    Strings parameters = parameters_of(python, array_type, is_stub);
    const char *returned = "None";
    if (python->results.count)
        returned = results_type(python->results, array_type, "");
    const char *end = format(") -> %s:%s", returned, is_stub ? " ..." : "");
    const char *line = format("def %s(%s%s", name, join(parameters, ", "), end);
    if (strlen(line) <= WIDEST_LINE)
        return STRINGS(line);
    Strings lines = STRINGS(format("def %s(", name));
    EACH (String, parameter, parameters)
        PUSH(&lines, format("    %s,", *parameter));
    PUSH(&lines, end);
    return lines;
}

Strings python_definition(const char *name, const PythonSignature *python)
{
    return lines_of(name, python, any_array, false);
}

Strings python_numpy_stub(const char *name, const PythonSignature *python)
{
    return lines_of(name, python, numpy_array, true);
}

Strings python_other_stub(const char *name, const PythonSignature *python)
{
    return lines_of(name, python, any_array, true);
}
