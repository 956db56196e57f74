/* For some channels, the time of the last release there that is known. See order.c. */
#ifndef GVGEN_EMULATOR_SIGHTS_H
#define GVGEN_EMULATOR_SIGHTS_H

#include "runtime/shadow.h"

typedef struct {
    uintptr_t channel; /* 0 in an empty place */
    Clock time;
    struct Sights *carried; /* only in the table of all channels */
} Sight;

/* A hash table. Zero is the empty one. */
typedef struct Sights {
    Sight *places;
    size_t count, capacity;
} Sights;

/* 0 if nothing is known of the channel. */
Clock sights_time(const Sights *sights, uintptr_t channel);
void sights_add(Sights *sights, uintptr_t channel, Clock time);
void sights_merge(Sights *sights, const Sights *more);
void sights_clear(Sights *sights);

/* What a reader of the channel gets sight of; NULL if nothing was released there. */
const Sights *channel_find(uintptr_t channel);
Sights *channel_open(uintptr_t channel);
void channels_clear(void);

#endif
