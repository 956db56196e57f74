#include "runtime/sights.h"

#include <stdlib.h>

#include "runtime/report.h"

static Sights channels;

static Sight *find(const Sights *sights, uintptr_t channel)
{
    for (size_t index = channel * 0x9E3779B97F4A7C15U >> 32;; index++) {
        Sight *sight = &sights->places[index & (sights->capacity - 1)];
        if (!sight->channel || sight->channel == channel)
            return sight;
    }
}

static void grow(Sights *sights)
{
    Sights old = *sights;
    sights->capacity = old.capacity ? 2 * old.capacity : 2;
    sights->places = must_have(calloc(sights->capacity, sizeof(Sight)));
    for (size_t i = 0; i < old.capacity; i++)
        if (old.places[i].channel)
            *find(sights, old.places[i].channel) = old.places[i];
    free(old.places);
}

static Sight *find_or_add(Sights *sights, uintptr_t channel)
{
    if (sights->count && find(sights, channel)->channel)
        return find(sights, channel);
    if (2 * sights->count >= sights->capacity)
        grow(sights);
    Sight *sight = find(sights, channel);
    sight->channel = channel;
    sights->count++;
    return sight;
}

Clock sights_time(const Sights *sights, uintptr_t channel)
{
    return sights->count ? find(sights, channel)->time : 0;
}

void sights_add(Sights *sights, uintptr_t channel, Clock time)
{
    Sight *sight = find_or_add(sights, channel);
    if (sight->time < time)
        sight->time = time;
}

void sights_merge(Sights *sights, const Sights *more)
{
    for (size_t i = 0; i < more->capacity; i++)
        if (more->places[i].channel)
            sights_add(sights, more->places[i].channel, more->places[i].time);
}

void sights_clear(Sights *sights)
{
    free(sights->places);
    *sights = (Sights){0};
}

const Sights *channel_find(uintptr_t channel)
{
    return channels.count ? find(&channels, channel)->carried : NULL;
}

Sights *channel_open(uintptr_t channel)
{
    Sight *sight = find_or_add(&channels, channel);
    if (!sight->carried)
        sight->carried = must_have(calloc(1, sizeof(Sights)));
    return sight->carried;
}

void channels_clear(void)
{
    for (size_t i = 0; i < channels.capacity; i++) {
        if (channels.places[i].carried)
            sights_clear(channels.places[i].carried);
        free(channels.places[i].carried);
    }
    sights_clear(&channels);
}
