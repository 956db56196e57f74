/* What the checker remembers of memory: for each byte whether it was written, and for each word of
 * four bytes a cell with three of its accesses. A word that is used in parts gets a cell a byte. */
#ifndef GVGEN_EMULATOR_SHADOW_H
#define GVGEN_EMULATOR_SHADOW_H

#include "runtime/core.h"

/* Logical time. It moves on whenever anything is synchronised. */
typedef uint32_t Clock;
/* From the top: the clock, the thread's rank in its block, flags, and the caller. 0 is none. */
typedef uint64_t Access;

enum { CLOCK_SHIFT = 36, RANK_SHIFT = 26, LAST_CLOCK = (1 << 28) - 2 };
enum {
    ACCESS_ATOMIC = 1,
    ACCESS_VOLATILE = 2, /* with ACCESS_ATOMIC: atomic within the block alone */
    ACCESS_CALLER = 0xFFFFFC,
    ACCESS_WRITE = 1 << 24,
    ACCESS_FENCED = 1 << 25, /* the thread had passed a fence */
};

typedef struct Cell {
    Access write; /* the last that was not atomic */
    Access first, last; /* reads or atomics since then, from threads as far apart as may be */
} Cell;

extern Clock clock_now;

static inline Clock access_clock(Access access)
{
    return (Clock)(access >> CLOCK_SHIFT);
}

static inline unsigned access_rank(Access access)
{
    return access >> RANK_SHIFT & (MOST_THREADS - 1);
}

/* Every earlier access is less than this. */
static inline Access access_at(Clock clock)
{
    return (Access)clock << CLOCK_SHIFT;
}

/* Stops at LAST_CLOCK. */
Clock clock_tick(void);
/* Between kernels: starts time again if it runs short. Returns whether all was forgotten. */
bool clock_rewind(void);

/* Gives the region its `cells` and `written`, unless it has them. */
void shadow_prepare(Region *region);
void shadow_release(Region *region);
size_t shadow_cells_size(const Region *region);
/* Visits each cell of those bytes, until a visit returns false. An access that `overwrites` whole
 * words has one cell for each again afterwards. */
void shadow_visit(Region *region, size_t offset, size_t size, bool overwrites,
                  bool (*visit)(Cell *cell, void *context), void *context);

#endif
