#include "kernel/signature.h"

size_t extent_value(Extent extent, SizeValues values)
{
    if (!extent.size)
        return extent.number;
    return values[extent.size->position] + extent.number;
}

double array_length(const Parameter *array, SizeValues values)
{
    double length = 1;
    for (size_t i = 0; i < array->rank; i++)
        length *= (double)extent_value(array->extents[i], values);
    return length;
}

const char *extent_code(Extent extent)
{
    if (!extent.size)
        return format("%zu", extent.number);
    const char *size = extent.size->code_name;
    if (!equal(extent.size->type.id, "size_t"))
        size = format("(size_t)%s", size);
    if (extent.number)
        return format("(%s + %zu)", size, extent.number);
    return size;
}

const char *extents_code(const Extent *extents, size_t count)
{
    Strings factors = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(&factors, extent_code(extents[i]));
    return join(factors, " * ");
}

const char *array_shape(const Parameter *array)
{
    Buffer shape = buffer_of(array->name);
    for (size_t i = 0; i < array->rank; i++) {
        Extent extent = array->extents[i];
        if (!extent.size)
            buffer_printf(&shape, "[%zu]", extent.number);
        else if (extent.number)
            buffer_printf(&shape, "[%s + %zu]", extent.size->name, extent.number);
        else
            buffer_printf(&shape, "[%s]", extent.size->name);
    }
    return buffer_string(&shape);
}
