#ifndef GVGEN_EMULATOR_HOOKS_H
#define GVGEN_EMULATOR_HOOKS_H

#include "runtime/core.h"

/* Checks a plain load or store of any size, by a kernel or by the host. */
void hooks_check(const void *address, size_t size, unsigned flags, uintptr_t caller);

#endif
