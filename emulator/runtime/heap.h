/* The host's latest blocks from malloc and new, so that a copy which overruns one can be told. */
#ifndef GVGEN_EMULATOR_HEAP_H
#define GVGEN_EMULATOR_HEAP_H

#include "runtime/core.h"

/* Returns the block. */
void *heap_remember(void *block, size_t size, uintptr_t caller);
void heap_forget(const void *block);
/* How much of a copy fits the block that starts there. Reports one that does not. */
size_t heap_fit(const void *start, size_t size, bool writes, uintptr_t caller);

#endif
