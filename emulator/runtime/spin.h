/* Threads that wait in a loop for memory to change. */
#ifndef GVGEN_EMULATOR_SPIN_H
#define GVGEN_EMULATOR_SPIN_H

#include "runtime/worker.h"

/* Set when this worker does something that could end another thread's wait. */
extern _Thread_local bool spin_has_progress;

void spin_enter(void);
void spin_leave(void);
/* For each atomic and volatile read. `seen` is a hash of its address and values. Gives way to other
 * threads when that repeats. Returns whether the thread is sure to be in a waiting loop. */
bool spin_poll(uint64_t seen, uintptr_t caller);
/* For each volatile access. A warp's lanes make their writes together, so that old code which
 * relies on that, though it races, gives the answer that a GPU tends to. */
void spin_keep_step(bool writes, uintptr_t caller);
/* No thread of the block is ready. Readies those that spin; returns false if there are none. */
bool spin_next_round(void);
/* Of the memory from `from` to the top of the present stack. */
uint64_t spin_hash_stack(const void *from);

#endif
