#include "base/map.h"

#include <stdlib.h>
#include <string.h>

bool map_reserve(Map *map, size_t extra, Error *error) {
    size_t needed = (map->count + extra) * 2;
    if (needed <= map->capacity)
        return true;
    Map grown = {.count = map->count, .capacity = 16};
    while (grown.capacity < needed)
        grown.capacity *= 2;
    grown.entries = allocate(grown.capacity, sizeof *grown.entries, error);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->entries[i].stored_key)
            *map_entry_for(&grown, map->entries[i].stored_key - 1) = map->entries[i];
    free(map->entries);
    *map = grown;
    return true;
}

bool map_put(Map *map, uint64_t key, uint64_t value, Error *error) {
    if (!map_reserve(map, 1, error))
        return false;
    map_set(map, key, value);
    return true;
}

void map_clear(Map *map) {
    if (map->count)
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}
