#include "runtime/print_order.h"

#include <stdlib.h>

enum { LOOK_AHEAD = 64 };

void warp_texts_add(WarpTexts *texts, unsigned lane, Text *text)
{
    if (texts->first[lane])
        texts->last[lane]->next = text;
    else
        texts->first[lane] = text;
    texts->last[lane] = text;
}

static bool is_on_its_way(const Text *text, uintptr_t call)
{
    if (!text || text->caller == call)
        return false;
    for (unsigned i = 0; text && i < LOOK_AHEAD; i++, text = text->next)
        if (text->caller == call)
            return true;
    return false;
}

static bool awaits_a_lane(const WarpTexts *texts, uintptr_t call)
{
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        if (is_on_its_way(texts->first[lane], call))
            return true;
    return false;
}

/* The earliest in the code of those that no more lanes will come to, if any is such. 0 at the end.
 */
static uintptr_t next_call(const WarpTexts *texts)
{
    uintptr_t best = 0;
    bool best_awaits = true;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        const Text *text = texts->first[lane];
        if (!text || text->caller == best)
            continue;
        bool awaits = awaits_a_lane(texts, text->caller);
        bool is_better = awaits == best_awaits ? text->caller < best : best_awaits;
        if (!best || is_better) {
            best = text->caller;
            best_awaits = awaits;
        }
    }
    return best;
}

void warp_texts_write(WarpTexts *texts, FILE *out)
{
    for (uintptr_t call; (call = next_call(texts));) {
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            Text *text = texts->first[lane];
            if (!text || text->caller != call)
                continue;
            texts->first[lane] = text->next;
            fwrite(text->bytes, 1, text->size, out);
            free(text->bytes);
            free(text);
        }
    }
}
