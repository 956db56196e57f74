/* Brackets tell a size if it is the only one in them that is not known yet. Those of the arrays
 * that are read come first, and among them the ones that need no arithmetic. When they tell no
 * more, the first size that is left must be asked for, and the search goes on with that known. */
#include "kernel/size_sources.h"

static bool is_known(SizeSources known, const Parameter *size)
{
    EACH (SizeSource, source, known)
        if (source->size == size)
            return true;
    return false;
}

/* The one size in the brackets that is not known, or NULL. */
static const Parameter *only_unknown(SizeSources known, const Extent *extent)
{
    const Parameter *unknown = NULL;
    for (size_t i = 0; i < extent->size_count; i++) {
        if (is_known(known, extent->sizes[i]))
            continue;
        if (unknown && unknown != extent->sizes[i])
            return NULL;
        unknown = extent->sizes[i];
    }
    return unknown;
}

/* All that the arrays could tell next. */
static SizeSources candidates(const Signature *signature, SizeSources known)
{
    SizeSources found = {0};
    EACH (ParameterPointer, array, signature->arrays) {
        for (size_t axis = 0; axis < (*array)->rank; axis++) {
            const Parameter *size = only_unknown(known, &(*array)->extents[axis]);
            if (size)
                PUSH(&found, (SizeSource){size, *array, axis});
        }
    }
    return found;
}

static SizeSource next_source(const Signature *signature, SizeSources known)
{
    SizeSources found = candidates(signature, known);
    EACH (SizeSource, source, found)
        if (source->array->is_read && size_source_is_plain(source))
            return *source;
    EACH (SizeSource, source, found)
        if (source->array->is_read)
            return *source;
    const ParameterPointer *left = signature->sizes.items;
    while (is_known(known, *left))
        left++;
    EACH (SizeSource, source, found)
        if (source->size == *left)
            return *source;
    return (SizeSource){.size = *left};
}

SizeSources size_sources(const Signature *signature)
{
    SizeSources known = {0};
    while (known.count < signature->sizes.count) {
        SizeSource next = next_source(signature, known);
        PUSH(&known, next);
    }
    return known;
}

bool size_source_is_asked(const SizeSource *source)
{
    return !source->array || !source->array->is_read;
}

bool size_source_is_plain(const SizeSource *source)
{
    const Extent *extent = &source->array->extents[source->axis];
    return extent->size_count == 1 && extent->factor == 1 && !extent->offset;
}
