#include "runtime/heap.h"

#include <malloc.h>

#include "runtime/report.h"

enum { REMEMBERED = 509 };

typedef struct {
    void *start;
    size_t size;
    uintptr_t caller;
} HostBlock;

static _Thread_local HostBlock blocks[REMEMBERED];

static HostBlock *place_of(const void *start)
{
    return &blocks[(uintptr_t)start / 16 % REMEMBERED];
}

void *heap_remember(void *block, size_t size, uintptr_t caller)
{
    *place_of(block) = (HostBlock){block, size, caller};
    return block;
}

void heap_forget(const void *block)
{
    if (place_of(block)->start == block)
        place_of(block)->start = NULL;
}

size_t heap_fit(const void *start, size_t size, bool writes, uintptr_t caller)
{
    const HostBlock *block = place_of(start);
    if (block->start != start || size <= block->size)
        return size;
    /* A library may have made it larger, as getline does. */
    if (size <= malloc_usable_size(block->start))
        return size;
    JournalEntry *entry = report_open("out-of-bounds", caller, block->caller);
    if (entry) {
        SAY(entry->title, "out of bounds in host memory");
        SAY(entry->place.text, "this call %s %zu bytes", writes ? "writes" : "reads", size);
        SAY(entry->other.text, "only %zu were allocated here", block->size);
        SAY(entry->fix, "give both the same size, in bytes: n * sizeof(*pointer).");
    }
    return block->size;
}
