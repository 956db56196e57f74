#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/report.h"

/* AddressSanitizer sees an overflow only when each allocation has a block to itself. */
#if defined __SANITIZE_ADDRESS__ || defined GVGEN_SANITIZED
enum { BLOCK_SIZE = 0 };
#else
enum { BLOCK_SIZE = 64 * 1024 };
#endif

typedef struct Block {
    struct Block *previous;
    max_align_t bytes[];
} Block;

static Block *blocks;
static char *unused;
static size_t unused_size;

_Noreturn static void out_of_memory(void)
{
    fputs("gvgen: error: out of memory\n  Close other programs, or give gvgen less input.\n",
          stderr);
    fail_silently(EXIT_FAILURE);
}

static char *new_block(size_t size)
{
    Block *block = calloc(1, sizeof(Block) + size);
    if (!block)
        out_of_memory();
    block->previous = blocks;
    blocks = block;
    return (char *)block->bytes;
}

void *allocate(size_t count, size_t item_size)
{
    if (item_size && count > SIZE_MAX / 2 / item_size)
        out_of_memory();
    size_t size = count * item_size;
    if (size + 1 > BLOCK_SIZE / 4)
        return new_block(size);
    size = (size / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (size > unused_size) {
        unused = new_block(BLOCK_SIZE);
        unused_size = BLOCK_SIZE;
    }
    unused += size;
    unused_size -= size;
    return unused - size;
}

/* The capacity is implied: it is the count rounded up to a power of two. */
void *make_room(void *items, size_t count, size_t item_size)
{
    if (count & (count - 1))
        return items;
    if (!count)
        return allocate(1, item_size);
    void *larger = allocate(2 * count, item_size);
    memcpy(larger, items, count * item_size);
    return larger;
}
