#include "base/cache.h"

#include <stdlib.h>

/* The index has room for an arena full of entries this small, but starts with few of its slots in use,
 * so that a small working set stays in the processor's cache. */
enum { TYPICAL_ENTRY_SIZE = 128, FIRST_SLOT_COUNT = 1024 };

static uint32_t most_slots(const Cache *cache) {
    uint32_t count = FIRST_SLOT_COUNT;
    while (count < cache->arena_size / TYPICAL_ENTRY_SIZE * 2)
        count *= 2;
    return count;
}

static size_t entry_size(size_t key_size, size_t value_size) {
    return cache_aligned(sizeof(CacheEntry) + key_size) + cache_aligned(value_size);
}

static void reset_index(CacheArena *arena, uint32_t slot_count) {
    arena->slot_mask = slot_count - 1;
    memset(arena->slots, 0, slot_count * sizeof *arena->slots);
}

static void empty(CacheArena *arena, uint32_t slot_count) {
    arena->used = arena->entry_count = arena->expected = arena->last = 0;
    reset_index(arena, slot_count);
}

/* Returns the offset of the entry after it. */
static uint32_t index_entry(CacheArena *arena, uint32_t offset) {
    const CacheEntry *entry = (const CacheEntry *)(arena->bytes + offset);
    uint32_t at = entry->hash;
    while (arena->slots[at & arena->slot_mask].end)
        at++;
    arena->slots[at & arena->slot_mask] = (CacheSlot){entry->hash, offset + (uint32_t)sizeof *entry};
    return offset + (uint32_t)entry_size((size_t)entry->head_size + entry->body_size, entry->value_size);
}

static bool arena_init(const Cache *cache, CacheArena *arena, Error *error) {
    arena->bytes = allocate(cache->arena_size + CACHE_LINE, 1, error); /* prefetching looks past the end */
    arena->slots = allocate(most_slots(cache), sizeof *arena->slots, error);
    arena->slot_mask = FIRST_SLOT_COUNT - 1;
    return arena->bytes && arena->slots;
}

bool cache_init(Cache *cache, size_t byte_limit, Error *error) {
    *cache = (Cache){.arena_size = (uint32_t)(byte_limit / 2)};
    if (arena_init(cache, &cache->young, error) && arena_init(cache, &cache->old, error))
        return true;
    cache_free(cache);
    return false;
}

void cache_free(Cache *cache) {
    free(cache->young.bytes);
    free(cache->young.slots);
    free(cache->old.bytes);
    free(cache->old.slots);
    *cache = (Cache){0};
}

static bool has_room(const Cache *cache, size_t size) {
    return size <= cache->arena_size - cache->young.used && cache->young.entry_count < most_slots(cache) / 2;
}

void *cache_insert(Cache *cache, const CacheKey *key, size_t value_size) {
    size_t size = entry_size((size_t)key->head_size + key->body_size, value_size);
    if (size > cache->arena_size / 4)
        return NULL;
    if (!has_room(cache, size)) {
        CacheArena recycled = cache->old;
        cache->old = cache->young;
        cache->young = recycled;
        /* What filled one arena will fill the next, and growing the index again is slow. */
        empty(&cache->young, cache->old.slot_mask + 1);
    }

    CacheArena *arena = &cache->young;
    uint32_t slot_count = arena->slot_mask + 1;
    if (++arena->entry_count > slot_count / 4 && slot_count < most_slots(cache)) {
        reset_index(arena, slot_count * 2);
        for (uint32_t offset = 0; offset < arena->used;)
            offset = index_entry(arena, offset);
    }

    CacheEntry *entry = (CacheEntry *)(arena->bytes + arena->used);
    *entry = (CacheEntry){key->hash, key->head_size, key->body_size, (uint32_t)value_size,
                          arena->used + (uint32_t)size};
    memcpy(entry + 1, key->head, key->head_size);
    if (key->body_size)
        memcpy((uint8_t *)(entry + 1) + key->head_size, key->body, key->body_size);
    arena->used = index_entry(arena, arena->used);
    return cache_value_of(entry, (size_t)key->head_size + key->body_size);
}

ALWAYS_INLINE CacheEntry *find_in_index(const CacheArena *arena, const CacheKey *key) {
    for (uint32_t at = key->hash;; at++) {
        CacheSlot slot = arena->slots[at & arena->slot_mask];
        if (!slot.end)
            return NULL;
        CacheEntry *entry = (CacheEntry *)(arena->bytes + slot.end) - 1;
        if (slot.hash == key->hash && cache_entry_has_key(entry, key))
            return entry;
    }
}

void *cache_search(Cache *cache, const CacheKey *key) {
    CacheArena *young = &cache->young;
    CacheEntry *entry = find_in_index(young, key);
    if (entry) {
        uint32_t offset = (uint32_t)((uint8_t *)entry - young->bytes);
        ((CacheEntry *)(young->bytes + young->last))->next = offset;
        return cache_use_entry(young, offset, key);
    }
    if (!cache->old.entry_count || !(entry = find_in_index(&cache->old, key)))
        return NULL;
    size_t key_size = (size_t)key->head_size + key->body_size;
    void *value = cache_value_of(entry, key_size);
    /* Making room would empty the arena that holds this entry. */
    if (!has_room(cache, entry_size(key_size, entry->value_size)))
        return value;
    return memcpy(cache_insert(cache, key, entry->value_size), value, entry->value_size);
}

void cache_remove(Cache *cache, const CacheKey *key) {
    CacheEntry *copies[] = {find_in_index(&cache->young, key), find_in_index(&cache->old, key)};
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        if (!copies[i])
            continue;
        /* It keeps its room, and no key is without a head. */
        copies[i]->body_size += copies[i]->head_size;
        copies[i]->head_size = 0;
    }
}
