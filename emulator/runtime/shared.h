/* Shared memory, which the blocks of a worker use in turn. */
#ifndef GVGEN_EMULATOR_SHARED_H
#define GVGEN_EMULATOR_SHARED_H

#include "runtime/worker.h"

/* For a checked run. */
void shared_begin_launch(void);
void shared_begin_block(void);
/* The region of the extern __shared__ arrays, if the address is near it; or NULL. */
Region *shared_dynamic_near(uintptr_t address);
void shared_mark_used(Region *region);

/* For a block that is parked. */
void shared_save(Block *block);
void shared_restore(Block *block);

#endif
