/* Allocations lie in one reserved arena, each in the middle of a slot at least three times its
 * size. So an overrun lands in unused room, where it harms nothing and still shows whose it is. A
 * freed slot waits in a queue before it is used again, so that a stale pointer is known for one. */
#include "runtime/region.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runtime/report.h"
#include "runtime/shadow.h"
#include "runtime/variable.h"

enum { SMALLEST_SLOT = 256 * 1024, SMALLEST_HEAP_SLOT = 256, QUEUE_LENGTH = 1024 };
enum { ROOMY_SLOT = 128 << 20, HUGE_PAGE = 2 << 20 };
/* The shares of the machine's memory that the device has. The checker needs the rest. */
enum { SHARE = GVGEN_CHECKED ? 10 : 2 };

Span arena_span, outside_span;
uint64_t memory_version = 1;
size_t heap_limit = 8 << 20;

static char *arena;
static size_t arena_used, used, heap_used, page_size;
static Regions slots, outside; /* each in order of address */
static Regions spare[64]; /* by the logarithm of the slot's size */
static Region *queue[QUEUE_LENGTH];
static size_t queue_next;

/* Cuts a size down to a share of what "ulimit -v" allows, which counts unused room too. */
static size_t within_limit(size_t size, size_t share)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &limit);
    size_t most = limit.rlim_cur / share / SMALLEST_SLOT * SMALLEST_SLOT;
    return size < most ? size : most;
}

void region_start(void)
{
    page_size = (size_t)sysconf(_SC_PAGESIZE);
    /* Some processors have few address bits, and some machines limit what may be reserved. */
    size_t size = 2 * within_limit((size_t)1 << 40, 3);
    do {
        size /= 2;
        arena = mmap(NULL, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    } while (arena == MAP_FAILED && size > SMALLEST_SLOT);
    must_have(arena);
    madvise(arena, size, MADV_NOHUGEPAGE);
    madvise(arena, size, MADV_DONTDUMP);
    arena_span = (Span){(uintptr_t)arena, size};
}

void prefer_huge_pages(void *start, size_t size)
{
    if (size < 2 * (size_t)HUGE_PAGE)
        return;
    size_t skipped = -(uintptr_t)start % HUGE_PAGE;
    madvise((char *)start + skipped, (size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

size_t memory_total(void)
{
    static size_t total;
    if (!total)
        total =
            within_limit((size_t)sysconf(_SC_PHYS_PAGES) / SHARE * page_size, 2 * (size_t)SHARE);
    return total;
}

size_t memory_used(void)
{
    return used;
}

void regions_add(Regions *regions, Region *region)
{
    if (regions->count == regions->capacity) {
        regions->capacity = 2 * regions->capacity + 16;
        regions->items = must_have(realloc(regions->items, regions->capacity * sizeof(Region *)));
    }
    regions->items[regions->count++] = region;
}

/* How many start at or before the address. */
static size_t count_before(const Regions *regions, uintptr_t address)
{
    size_t low = 0, high = regions->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if ((uintptr_t)regions->items[middle]->low <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Region *region_near(const void *address)
{
    const Regions *regions = span_holds(arena_span, (uintptr_t)address) ? &slots : &outside;
    size_t count = count_before(regions, (uintptr_t)address);
    if (!count || (uintptr_t)address >= (uintptr_t)regions->items[count - 1]->high)
        return NULL;
    return regions->items[count - 1];
}

Region *region_at(const void *address)
{
    Region *region = region_near(address);
    if (!region || region->freed_at)
        return NULL;
    Span span = {(uintptr_t)region->start, region->size};
    return span_holds(span, (uintptr_t)address) ? region : NULL;
}

Span region_gap(uintptr_t address)
{
    size_t count = count_before(&outside, address);
    uintptr_t low = count ? (uintptr_t)outside.items[count - 1]->high : 0;
    uintptr_t high = count < outside.count ? (uintptr_t)outside.items[count]->low : UINTPTR_MAX;
    if (address < arena_span.start && high > arena_span.start)
        high = arena_span.start;
    if (address > arena_span.start && low < arena_span.start)
        low = arena_span.start + arena_span.size;
    return (Span){low, high - low};
}

static Region *take_slot(size_t size)
{
    Regions *same_size = &spare[__builtin_ctzl(size)];
    if (same_size->count)
        return same_size->items[--same_size->count];
    size_t alignment = size < SMALLEST_SLOT ? size : SMALLEST_SLOT;
    size_t start = (arena_used + alignment - 1) / alignment * alignment;
    if (start > arena_span.size || size > arena_span.size - start)
        return NULL;
    arena_used = start + size;
    Region *region = must_have(calloc(1, sizeof *region));
    region->low = arena + start;
    region->high = region->low + size;
    regions_add(&slots, region);
    return region;
}

static bool has_room(Space space, size_t size, uintptr_t caller)
{
    if (space == SPACE_HEAP) {
        if (heap_used <= heap_limit && size <= heap_limit - heap_used)
            return true;
        report_note(caller, "a kernel's malloc of %zu bytes failed: the heap has %zu in all", size,
                    heap_limit);
        return false;
    }
    if (size <= memory_total() - used)
        return true;
    report_note(caller, "an allocation of %zu bytes failed: the emulated device has %zu MB free%s",
                size, (memory_total() - used) >> 20,
                GVGEN_CHECKED ? ", and five times as much with --no-check" : "");
    return false;
}

static size_t *usage_of(Space space)
{
    return space == SPACE_HEAP ? &heap_used : &used;
}

/* A kernel with no test of its index overruns by the size of its grid, so slots are far larger than
 * their arrays for as long as there are addresses to spare. */
static size_t smallest_slot(Space space)
{
    if (space == SPACE_HEAP)
        return SMALLEST_HEAP_SLOT;
    bool has_spare = spare[__builtin_ctzl(ROOMY_SLOT)].count > 0;
    if (has_spare || arena_used + ROOMY_SLOT < arena_span.size / 4)
        return ROOMY_SLOT;
    return SMALLEST_SLOT;
}

Region *region_allocate(Space space, size_t size, uintptr_t caller)
{
    if (!has_room(space, size, caller))
        return NULL;
    size_t slot_size = smallest_slot(space);
    while (slot_size / 4 < size)
        slot_size *= 2;
    Region *region = take_slot(slot_size);
    if (!region) {
        report_note(caller, "an allocation of %zu bytes failed: no addresses are left", size);
        return NULL;
    }
    /* Arrays that start at the same place in a page compete for the processor's cache. */
    size_t shift = space == SPACE_HEAP ? 0 : memory_version % 8 * 512;
    *region = (Region){region->low + slot_size / 4 + shift,
                       size,
                       space,
                       .made_at = caller,
                       .low = region->low,
                       .high = region->high};
    prefer_huge_pages(region->start, size);
    *usage_of(space) += size;
    memory_version++;
    return region;
}

Region *region_add_outside(Region region)
{
    size_t index = count_before(&outside, (uintptr_t)region.high - 1);
    if (index && outside.items[index - 1]->high > region.low)
        return NULL;
    Region *added = must_have(malloc(sizeof *added));
    *added = region;
    regions_add(&outside, added);
    memmove(outside.items + index + 1, outside.items + index,
            (outside.count - 1 - index) * sizeof(Region *));
    outside.items[index] = added;
    uintptr_t low = (uintptr_t)outside.items[0]->low;
    outside_span = (Span){low, (uintptr_t)outside.items[outside.count - 1]->high - low};
    memory_version++;
    return added;
}

Region *region_register(void *start, size_t size, uintptr_t caller)
{
    if (span_holds(arena_span, (uintptr_t)start))
        return NULL;
    return region_add_outside((Region){start, size, SPACE_REGISTERED, .made_at = caller,
                                       .low = start, .high = (char *)start + size});
}

static void free_slot(Region *region)
{
    size_t slot_size = (size_t)(region->high - region->low);
    *usage_of(region->space) -= region->size;
    if (slot_size >= SMALLEST_SLOT)
        madvise(region->low, slot_size, MADV_DONTNEED);
    else
        memset(region->low, 0, slot_size);
    Region *oldest = queue[queue_next];
    if (oldest)
        regions_add(&spare[__builtin_ctzl((size_t)(oldest->high - oldest->low))], oldest);
    queue[queue_next] = region;
    queue_next = (queue_next + 1) % QUEUE_LENGTH;
}

/* The Region itself stays, since the shadow's pool may point to it. */
void region_release(Region *region, uintptr_t caller)
{
    memory_version++;
    region->freed_at = caller;
    shadow_release(region);
    if (region->space != SPACE_REGISTERED) {
        free_slot(region);
        return;
    }
    size_t after = count_before(&outside, (uintptr_t)region->low);
    memmove(outside.items + after - 1, outside.items + after,
            (outside.count - after) * sizeof(Region *));
    outside.count--;
}

void region_release_all(uintptr_t caller)
{
    for (size_t i = 0; i < slots.count; i++)
        if (!slots.items[i]->freed_at)
            region_release(slots.items[i], caller);
    for (size_t i = outside.count; i-- > 0;)
        if (outside.items[i]->space == SPACE_REGISTERED)
            region_release(outside.items[i], caller);
    region_each(variable_restore);
}

void region_each(void (*visit)(Region *region))
{
    for (size_t i = 0; i < slots.count; i++)
        visit(slots.items[i]);
    for (size_t i = 0; i < outside.count; i++)
        visit(outside.items[i]);
}

bool region_is_for_host_too(const Region *region)
{
    return region->space >= SPACE_MANAGED;
}

const char *region_space_name(const Region *region)
{
    static const char *const names[] = {
        [SPACE_GLOBAL] = "global memory",     [SPACE_CONSTANT] = "constant memory",
        [SPACE_HEAP] = "global memory",       [SPACE_SHARED] = "shared memory",
        [SPACE_MANAGED] = "managed memory",   [SPACE_PINNED] = "pinned memory",
        [SPACE_REGISTERED] = "pinned memory", [SPACE_LOCAL] = "local memory"};
    return names[region->space];
}

const char *region_name(const Region *region)
{
    static char name[64];
    if (region->name)
        return region->name;
    SAY(name, "an allocation of %zu bytes", region->size);
    return name;
}

void region_note_leaks(void)
{
    for (size_t i = 0; i < slots.count; i++) {
        const Region *region = slots.items[i];
        if (!region->freed_at)
            report_note(region->made_at, "%s from here was never freed", region_space_name(region));
    }
}
