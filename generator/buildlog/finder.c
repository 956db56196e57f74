#include "buildlog/finder.h"

#include <stdint.h>
#include <string.h>

enum { LETTERS = 96 }; /* printable ASCII, and one for all else */

typedef struct {
    uint32_t next[LETTERS];
    uint32_t fallback; /* the state for the longest proper suffix of this one's text */
    uint32_t report; /* this state or the nearest fallback at which keys end; 0 for none */
    LIST(size_t) keys;
} State;

struct Finder {
    State *states;
    uint32_t count;
};

static size_t letter(char c)
{
    return c >= ' ' && c <= '~' ? (size_t)(c - ' ') : LETTERS - 1;
}

static void add_key(Finder *finder, const char *key, size_t index)
{
    State *state = finder->states;
    for (; *key; key++) {
        uint32_t *next = &state->next[letter(*key)];
        *next = *next ? *next : finder->count++;
        state = &finder->states[*next];
    }
    PUSH(&state->keys, index);
}

Finder *finder_make(Strings keys)
{
    Finder *finder = allocate(1, sizeof *finder);
    *finder = (Finder){allocate(strlen(join(keys, "")) + 1, sizeof(State)), 1};
    for (size_t i = 0; i < keys.count; i++)
        add_key(finder, keys.items[i], i);

    State *states = finder->states;
    uint32_t *queue = allocate(finder->count, sizeof *queue);
    for (size_t done = 0, queued = 1; done < queued; done++) {
        State *state = &states[queue[done]];
        state->report = state->keys.count ? queue[done] : states[state->fallback].report;
        for (size_t c = 0; c < LETTERS; c++) {
            uint32_t shorter = done ? states[state->fallback].next[c] : 0;
            if (state->next[c])
                states[queue[queued++] = state->next[c]].fallback = shorter;
            else
                state->next[c] = shorter;
        }
    }
    return finder;
}

void finder_run(const Finder *finder, const char *line, void (*found)(size_t key, void *context),
                void *context)
{
    const State *states = finder->states, *state = states;
    for (; *line; line++) {
        state = &states[state->next[letter(*line)]];
        for (uint32_t at = state->report; at; at = states[states[at].fallback].report)
            EACH (size_t, key, states[at].keys)
                found(*key, context);
    }
}
