/* Which accesses of a kernel are sure to come before which, in a checked run. */
#ifndef GVGEN_EMULATOR_ORDER_H
#define GVGEN_EMULATOR_ORDER_H

#include "runtime/worker.h"

/* Whether any thread of this launch has changed an atomic or volatile word, as a signal does. */
extern bool order_has_signals;

/* A block starts, or goes on after it was parked. */
void order_enter_block(void);
void order_end_block(Block *block);
void order_end_launch(void);
uint64_t order_block_at(Clock clock);
bool order_is_own_block(Clock clock);

void order_barrier(Block *block);
/* `lanes` are those of the mask that are alive. */
void order_warp_barrier(const Warp *warp, unsigned lanes, unsigned mask);
/* These three are for the thread that runs. A channel is an address that is used atomically. */
void order_fence(enum gvgen_scope scope);
void order_release(uintptr_t channel);
void order_acquire(uintptr_t channel);
bool order_is_fenced(const Thread *thread);

/* Whether an access of this launch comes before what the running thread does now. */
bool order_precedes(Access earlier);

#endif
