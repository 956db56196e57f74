#ifndef GVGEN_EMULATOR_BARRIER_H
#define GVGEN_EMULATOR_BARRIER_H

#include "runtime/worker.h"

/* Every living thread of the block is at the barrier. */
void barrier_release(Block *block);

#endif
