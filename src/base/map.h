/* A hash map from 64-bit keys to 64-bit values. A zeroed one is empty. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
    uint64_t stored_key; /* the key plus one: 0 marks a free entry, so UINT64_MAX is not a valid key */
    uint64_t value;
} MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

static inline MapEntry *map_entry_for(const Map *map, uint64_t key) {
    size_t at = (size_t)((key * 0x9E3779B97F4A7C15u) >> 32);
    for (;; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (entry->stored_key == key + 1 || !entry->stored_key)
            return entry;
    }
}

/* The key's value, or NULL. The pointer lasts until the next map_put. */
static inline uint64_t *map_find(const Map *map, uint64_t key) {
    if (!map->count)
        return NULL;
    MapEntry *entry = map_entry_for(map, key);
    return entry->stored_key ? &entry->value : NULL;
}

/* For a map that has room. */
static inline void map_set(Map *map, uint64_t key, uint64_t value) {
    MapEntry *entry = map_entry_for(map, key);
    map->count += !entry->stored_key;
    *entry = (MapEntry){key + 1, value};
}

/* Makes room for `extra` more keys, for as many calls of map_set. */
bool map_reserve(Map *map, size_t extra, Error *error);
bool map_put(Map *map, uint64_t key, uint64_t value, Error *error);
/* Removes every key and keeps the memory. */
void map_clear(Map *map);
void map_free(Map *map);
