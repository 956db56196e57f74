/* Checking a kernel's loads and stores. */
#ifndef GVGEN_EMULATOR_ACCESS_H
#define GVGEN_EMULATOR_ACCESS_H

#include "runtime/order.h"
#include "runtime/worker.h"

enum { WINDOW_BITS = 9, QUIET_WORDS = 8192, EPOCH_SHIFT = 48 };

/* One load, store or atomic. */
typedef struct {
    char *address;
    size_t size;
    unsigned flags; /* those of an Access */
    uintptr_t caller;
    bool is_blind; /* an atomic whose effect does not depend on the old value */
    bool is_cas;
} Use;

/* A cache of the region that a page last led to, which spares most accesses a search. */
typedef struct {
    _Alignas(64) uintptr_t start;
    size_t size; /* in whole words */
    Cell *cells;
    unsigned char *written;
    size_t is_shared;
    Region *region;
} Window;

/* What the running thread's accesses are compared with. */
typedef struct {
    Access stamp; /* its time, its rank and whether it has passed a fence */
    Access floor; /* no other thread's access from here on can be ordered before it */
    Access settled[2]; /* all accesses before this are; for global and for shared memory */
    Access foreign[2]; /* how far those of earlier blocks reach from there, if none is ordered */
    /* A word is quiet once two threads have read it with no synchronising since: a write would race
     * with one of them, so more reads need no record. Each is kept as its address plus the epoch.
     */
    uintptr_t epoch, quiet[QUIET_WORDS];
    Window windows[1 << WINDOW_BITS];
} Checker;

extern Checker checker;

static inline Window *window_for(uintptr_t address)
{
    return &checker.windows[(uint32_t)(address >> 12) * 0x9E3779B1U >> (32 - WINDOW_BITS)];
}

/* Whether the running thread made it, since it last synchronised. */
static inline bool access_is_own(Access access)
{
    return (access ^ checker.stamp) >> RANK_SHIFT == 0;
}

static inline void access_stamp_thread(void)
{
    const Thread *thread = worker.thread;
    const Block *block = worker.block;
    Clock clock = thread->clock > block->barrier_clock ? thread->clock : block->barrier_clock;
    checker.floor = access_at(clock);
    checker.stamp = checker.floor | (Access)thread->rank << RANK_SHIFT;
    checker.settled[1] = access_at(block->barrier_clock);
    if (!block->order)
        return;
    checker.foreign[0] = 0;
    if (order_is_fenced(thread))
        checker.stamp |= ACCESS_FENCED;
}

/* No word is quiet any longer. */
void access_end_epoch(void);
void access_begin_launch(void);
void access_begin_turn(void);
void access_close_windows(void);
/* Reports what is wrong with it, and stops the kernel where a GPU would. Returns its region, if it
 * lies within one. */
Region *access_check(const Use *use);
/* What order.h calls the address. */
uintptr_t access_channel(const Region *region, const void *address);
/* "reads", "writes" or "atomically updates". */
const char *access_verb(Access flags);
/* As region_near, but it also knows the extern __shared__ arrays. */
Region *access_region_near(const void *address);

#endif
