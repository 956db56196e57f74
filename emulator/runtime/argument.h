/* Pointers that the host gives a kernel, and that only a GPU could tell from good ones: the address
 * of a __device__ variable as the host sees it, and that of a constant of the host's. */
#ifndef GVGEN_EMULATOR_ARGUMENT_H
#define GVGEN_EMULATOR_ARGUMENT_H

#include "runtime/core.h"

/* The launch takes the pointers that this host thread has announced since its last. */
void arguments_take(void);
bool argument_is_symbol(const Region *region);
/* For an address in read-only memory. */
bool argument_is_constant(uintptr_t address);

#endif
