/* The runtime's own view of regions. core.h has the rest. */
#ifndef GVGEN_EMULATOR_REGION_H
#define GVGEN_EMULATOR_REGION_H

#include "runtime/core.h"

typedef struct {
    uintptr_t start, size;
} Span;

typedef struct {
    Region **items;
    size_t count, capacity;
} Regions;

/* Every allocation is in the first, and every other region in the second. */
extern Span arena_span, outside_span;
/* Changes whenever a region comes or goes, or work is given to a stream. */
extern uint64_t memory_version;

static inline bool span_holds(Span span, uintptr_t address)
{
    return address - span.start < span.size;
}

/* Whether it holds the first byte, and the others too. */
static inline bool span_covers(Span span, const void *first, size_t size)
{
    size_t offset = (uintptr_t)first - span.start;
    return offset < span.size && size <= span.size - offset;
}

void region_start(void);
/* A large array fills several times faster with them. */
void prefer_huge_pages(void *start, size_t size);
void regions_add(Regions *regions, Region *region);
/* Keeps a copy of it. NULL if it overlaps another. */
Region *region_add_outside(Region region);
/* The stretch around an address outside the arena that no region is near. */
Span region_gap(uintptr_t address);
void region_each(void (*visit)(Region *region));
bool region_is_for_host_too(const Region *region);
/* Such as "shared memory". */
const char *region_space_name(const Region *region);
/* Such as "tile" and "an allocation of 4096 bytes". It lasts until the next call. */
const char *region_name(const Region *region);
void region_note_leaks(void);

#endif
