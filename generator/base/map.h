/* A hash table from text to pointers. Zero is the empty one. It keeps the keys, not copies. */
#ifndef GVGEN_MAP_H
#define GVGEN_MAP_H

#include <stdint.h>

#include "base/text.h"

typedef struct {
    const char *key;
    void *value;
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, capacity;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, const char *key);
void map_put(Map *map, const char *key, void *value);
/* The key's value, which starts as `size` zero bytes. */
void *map_make(Map *map, const char *key, size_t size);
/* As a set. Returns whether the key is new. */
bool map_add(Map *map, const char *key);
Map map_of(Strings keys);
/* Sorted. */
Strings map_keys(const Map *map);

/* FNV-1a. */
uint64_t hash_bytes(const char *bytes, size_t size);

#endif
