/* A cell for every byte would take 24 times the program's memory. So bytes' cells come from a pool
 * of bounded size, and when that is used up, the word that has had them longest is forgotten.
 * Shared memory is small, and has its own after its words' cells. */
#include "runtime/shadow.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "runtime/access.h"
#include "runtime/region.h"
#include "runtime/report.h"

/* A cell's `write` when its `first` points to its bytes' cells. It is later than any access. */
#define SPLIT (~(Access)0)

enum { SMALLEST_POOL = 32 << 20, POOL_SHARE = 6 };

typedef struct {
    Cell bytes[4];
    Region *region;
    size_t word;
} Split;

Clock clock_now = 1;
static Split *pool;
static size_t pool_next;

Clock clock_tick(void)
{
    access_end_epoch();
    if (clock_now < LAST_CLOCK)
        clock_now++;
    return clock_now;
}

static void forget(Region *region)
{
    if (region->cells)
        memset(region->cells, 0, shadow_cells_size(region));
}

bool clock_rewind(void)
{
    if (clock_now < LAST_CLOCK / 2)
        return false;
    region_each(forget);
    clock_now = 1;
    return true;
}

static size_t word_count(const Region *region)
{
    return region->size / 4 + 2;
}

size_t shadow_cells_size(const Region *region)
{
    size_t cells_for_word = region->space == SPACE_SHARED ? 5 : 1;
    return word_count(region) * cells_for_word * sizeof(Cell);
}

void shadow_prepare(Region *region)
{
    if (region->cells)
        return;
    region->cells = must_have(calloc(1, shadow_cells_size(region)));
    region->written = must_have(calloc(1, region->size + 1));
    prefer_huge_pages(region->cells, shadow_cells_size(region));
    prefer_huge_pages(region->written, region->size);
    bool is_initialised = region->name || region->space == SPACE_REGISTERED;
    if (is_initialised && region->space != SPACE_SHARED)
        memset(region->written, 1, region->size);
}

void shadow_release(Region *region)
{
    free(region->cells);
    free(region->written);
    region->cells = NULL;
    region->written = NULL;
}

static Cell *bytes_of(const Cell *word)
{
    return (Cell *)(uintptr_t)word->first; /* NOLINT(performance-no-int-to-ptr) */
}

static void take_back(const Split *split)
{
    const Region *region = split->region;
    if (!region || !region->cells || split->word >= word_count(region))
        return;
    Cell *word = &region->cells[split->word];
    if (word->write == SPLIT && bytes_of(word) == split->bytes)
        *word = (Cell){0};
}

static Cell *take_from_pool(Region *region, size_t word)
{
    if (!pool)
        pool = must_have(mmap(NULL, SMALLEST_POOL + POOL_SHARE * memory_total(),
                              PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                              -1, 0));
    if ((pool_next + 1) * sizeof *pool > SMALLEST_POOL + POOL_SHARE * memory_used())
        pool_next = 0;
    Split *split = &pool[pool_next++];
    take_back(split);
    split->region = region;
    split->word = word;
    return split->bytes;
}

static Cell *split_word(Region *region, size_t word)
{
    Cell *cell = &region->cells[word];
    if (cell->write == SPLIT)
        return bytes_of(cell);
    Cell *bytes = region->space == SPACE_SHARED ? &region->cells[word_count(region) + 4 * word]
                                                : take_from_pool(region, word);
    for (size_t i = 0; i < 4; i++)
        bytes[i] = *cell;
    *cell = (Cell){SPLIT, (uintptr_t)bytes, 0};
    return bytes;
}

void shadow_visit(Region *region, size_t offset, size_t size, bool overwrites,
                  bool (*visit)(Cell *cell, void *context), void *context)
{
    size_t at = offset + (uintptr_t)region->start % 4, end = at + size;
    while (at < end) {
        Cell *word = &region->cells[at / 4];
        bool is_whole = at % 4 == 0 && end - at >= 4;
        if (is_whole && word->write != SPLIT) {
            if (!visit(word, context))
                return;
            at += 4;
            continue;
        }
        Cell *bytes = split_word(region, at / 4);
        do {
            if (!visit(&bytes[at % 4], context))
                return;
        } while (++at < end && at % 4);
        if (is_whole && overwrites)
            *word = bytes[0];
    }
}
