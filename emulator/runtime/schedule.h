/* Which of a block's threads runs next. */
#ifndef GVGEN_EMULATOR_SCHEDULE_H
#define GVGEN_EMULATOR_SCHEDULE_H

#include "runtime/worker.h"

static inline Warp *warp_of(const Thread *thread)
{
    return &worker.block->warps[thread->rank / WARP_SIZE];
}

static inline unsigned lane_bit(const Thread *thread)
{
    return 1U << thread->rank % WARP_SIZE;
}

/* The thread of the lowest of those lanes. */
static inline Thread *first_lane(const Warp *warp, unsigned lanes)
{
    Block *block = worker.block;
    return &block->threads[(warp - block->warps) * WARP_SIZE + __builtin_ctz(lanes)];
}

static inline void make_ready(Warp *warp, unsigned lanes)
{
    warp->ready |= lanes;
    worker.block->ready_warps |= 1U << (warp - worker.block->warps);
}

uint3 schedule_index(uint64_t number, dim3 size);
/* Runs blocks until none is left, and leaves by worker_stop. */
_Noreturn void schedule_run(void);
/* Drops whatever the worker was running. */
void schedule_clear(void);
void schedule_fill_block(void);

static inline Thread *schedule_thread(void)
{
    if (worker.block->is_plain)
        schedule_fill_block();
    return worker.thread;
}

/* Runs others until this thread is ready and has its turn. Returns the last barrier's votes. */
int schedule_wait(void);
/* Sets this block aside, and goes on with another. Returns false if there is none. */
bool schedule_other_block(void);

#endif
