#include "kernel/signature.h"

double extent_value(const Extent *extent, SizeValues values)
{
    double value = (double)extent->factor;
    for (size_t i = 0; i < extent->size_count; i++)
        value *= (double)values[extent->sizes[i]->position];
    return value + (double)extent->offset;
}

double array_length(const Parameter *array, SizeValues values)
{
    double length = 1;
    for (size_t i = 0; i < array->rank; i++)
        length *= extent_value(&array->extents[i], values);
    return length;
}

static size_t times_named(const Extent *extent, const Parameter *size)
{
    size_t times = 0;
    for (size_t i = 0; i < extent->size_count; i++)
        if (extent->sizes[i] == size)
            times++;
    return times;
}

bool extents_have_size(const Extent *extents, size_t count, const Parameter *size)
{
    for (size_t i = 0; i < count; i++)
        if (times_named(&extents[i], size))
            return true;
    return false;
}

bool extents_share_sizes(const Extent *a, const Extent *b)
{
    for (size_t i = 0; i < a->size_count; i++)
        if (times_named(a, a->sizes[i]) != times_named(b, a->sizes[i]))
            return false;
    return a->size_count == b->size_count;
}

const char *size_code(const Parameter *size)
{
    if (equal(size->type.id, "size_t"))
        return size->code_name;
    return format("(size_t)%s", size->code_name);
}

static const char *size_name(const Parameter *size)
{
    return size->name;
}

static const char *spelt(const Extent *extent, const char *(*spell)(const Parameter *size))
{
    Strings factors = {0};
    if (extent->factor > 1 || !extent->size_count)
        PUSH(&factors, format("%zu", extent->factor));
    for (size_t i = 0; i < extent->size_count; i++)
        PUSH(&factors, spell(extent->sizes[i]));
    if (extent->offset)
        return format("%s + %zu", join(factors, " * "), extent->offset);
    return join(factors, " * ");
}

const char *extent_code(const Extent *extent)
{
    const char *code = spelt(extent, size_code);
    return extent->offset ? format("(%s)", code) : code;
}

const char *extent_divisor(const Extent *extent)
{
    const char *code = spelt(extent, size_code);
    return split(code, " ").count > 1 ? format("(%s)", code) : code;
}

const char *extents_code(const Extent *extents, size_t count)
{
    Strings factors = {0};
    for (size_t i = 0; i < count; i++)
        PUSH(&factors, extent_code(&extents[i]));
    return join(factors, " * ");
}

const char *extent_text(const Extent *extent)
{
    return spelt(extent, size_name);
}

const char *array_shape(const Parameter *array)
{
    Buffer shape = buffer_of(array->name);
    for (size_t i = 0; i < array->rank; i++)
        buffer_printf(&shape, "[%s]", extent_text(&array->extents[i]));
    return buffer_string(&shape);
}
