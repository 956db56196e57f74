/* Checking the host's loads and stores. Any thread may call these, without the lock. */
#ifndef GVGEN_EMULATOR_HOST_H
#define GVGEN_EMULATOR_HOST_H

#include "runtime/access.h"
#include "runtime/region.h"

void host_check_watched(char *address, size_t size, unsigned flags, uintptr_t caller);

static inline void host_check(char *address, size_t size, unsigned flags, uintptr_t caller)
{
    if (span_holds(arena_span, (uintptr_t)address) || span_holds(outside_span, (uintptr_t)address))
        host_check_watched(address, size, flags, caller);
}

/* For a compare-and-swap: a plain read of the address just before was only its first guess. */
void host_excuse_guess(const void *address);
/* Returns false, with a finding, if CUDA allocated it. */
bool host_may_free(void *memory, uintptr_t caller);

#endif
