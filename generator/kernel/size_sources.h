/* How a caller that is given only arrays, as Python's is, can tell a kernel's sizes. */
#ifndef GVGEN_SIZE_SOURCES_H
#define GVGEN_SIZE_SOURCES_H

#include "kernel/signature.h"

typedef struct {
    const Parameter *size;
    const Parameter *array; /* whose shape tells it; NULL if none does */
    size_t axis;
} SizeSource;

typedef LIST(SizeSource) SizeSources;

/* One for each size. Any other size in its brackets comes earlier in the list. */
SizeSources size_sources(const Signature *signature);
/* Whether no array that is read tells it, so that it must be a parameter. */
bool size_source_is_asked(const SizeSource *source);
/* Whether the size stands alone in its brackets. */
bool size_source_is_plain(const SizeSource *source);

#endif
