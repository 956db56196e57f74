#include "base/map.h"

#include <string.h>

uint64_t hash_bytes(const char *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    return hash;
}

static MapSlot *find_slot(const Map *map, const char *key)
{
    size_t index = (size_t)hash_bytes(key, strlen(key)) & (map->capacity - 1);
    while (map->slots[index].key && !equal(map->slots[index].key, key))
        index = (index + 1) & (map->capacity - 1);
    return &map->slots[index];
}

void *map_get(const Map *map, const char *key)
{
    if (!map->capacity)
        return NULL;
    return find_slot(map, key)->value;
}

static void grow(Map *map)
{
    Map larger = {NULL, map->count, map->capacity ? 2 * map->capacity : 16};
    larger.slots = allocate(larger.capacity, sizeof(MapSlot));
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key)
            *find_slot(&larger, map->slots[i].key) = map->slots[i];
    *map = larger;
}

void map_put(Map *map, const char *key, void *value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    MapSlot *slot = find_slot(map, key);
    map->count += !slot->key;
    *slot = (MapSlot){key, value};
}

void *map_make(Map *map, const char *key, size_t size)
{
    void *value = map_get(map, key);
    if (!value) {
        value = allocate(1, size);
        map_put(map, key, value);
    }
    return value;
}

bool map_add(Map *map, const char *key)
{
    static char present;
    if (map_get(map, key))
        return false;
    map_put(map, key, &present);
    return true;
}

Map map_of(Strings keys)
{
    Map map = {0};
    EACH (String, key, keys)
        map_add(&map, *key);
    return map;
}

Strings map_keys(const Map *map)
{
    Strings keys = {0};
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key)
            PUSH(&keys, map->slots[i].key);
    sort_strings(&keys);
    return keys;
}
