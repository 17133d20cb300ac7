/* A cache from byte strings to flat values, bounded in bytes, that allocates nothing once it is warm.
 *
 * Entries are appended to the younger of two arenas. When that is full the older one is emptied and
 * they swap; a hit in the older one is copied forward, so what is in use survives. Values therefore
 * move, and must own nothing and hold no pointer into themselves. */
#pragma once

#include "base/error.h"
#include "base/hash.h"

/* Two parts, so that a caller's settings and a user's text need not be joined first.
 * `head_size` is a multiple of 8, and the head has no undefined padding. */
typedef struct {
    const void *head, *body;
    uint32_t head_size, body_size;
    uint32_t hash;
} CacheKey;

typedef struct {
    uint32_t hash, head_size, body_size, value_size;
    uint32_t next; /* the offset of the entry last found after it; at first, of its neighbour */
    /* The head, the body and, aligned to 16 bytes, the value follow. */
} CacheEntry;

typedef struct {
    uint32_t hash;
    uint32_t end; /* the entry's offset plus its header's size; 0 marks a free slot */
} CacheSlot;

typedef struct {
    uint8_t *bytes;
    CacheSlot *slots;
    uint32_t used, entry_count, slot_mask;
    uint32_t expected; /* the `next` of the last entry found, */
    uint32_t last;     /* and its offset */
} CacheArena;

typedef struct {
    CacheArena young, old;
    uint32_t arena_size;
} Cache;

bool cache_init(Cache *cache, size_t byte_limit, Error *error);
void cache_free(Cache *cache);

/* Gives a key its hash. */
ALWAYS_INLINE CacheKey cache_key_hashed(CacheKey key) {
    /* Word by word, because a head has just been written, and a wider load would wait for that. */
    uint64_t hash = 0;
    for (size_t at = 0; at < key.head_size; at += 8)
        hash = stir_word(hash, load_word((const uint8_t *)key.head + at));
    key.hash = (uint32_t)(hash_bytes(hash, key.body, key.body_size) * 0x9E3779B97F4A7C15u >> 32);
    return key;
}

ALWAYS_INLINE CacheKey cache_key(const void *head, size_t head_size, const void *body, size_t body_size) {
    return cache_key_hashed((CacheKey){head, body, (uint32_t)head_size, (uint32_t)body_size, 0});
}

static inline size_t cache_aligned(size_t size) {
    return (size + 15) & ~(size_t)15;
}

static inline void *cache_value_of(CacheEntry *entry, size_t key_size) {
    return (uint8_t *)entry + cache_aligned(sizeof *entry + key_size);
}

ALWAYS_INLINE bool cache_entry_has_key(const CacheEntry *entry, const CacheKey *key) {
    const uint8_t *stored = (const uint8_t *)(entry + 1);
    return entry->head_size == key->head_size && entry->body_size == key->body_size &&
           same_words(stored, key->head, key->head_size) &&
           same_bytes(stored + key->head_size, key->body, key->body_size);
}

/* Gives the value of the entry at `offset`, and starts to fetch the entry that is likely to follow it. */
static inline void *cache_use_entry(CacheArena *arena, uint32_t offset, const CacheKey *key) {
    CacheEntry *entry = (CacheEntry *)(arena->bytes + offset);
    arena->last = offset;
    arena->expected = entry->next;
    PREFETCH(arena->bytes + entry->next);
    PREFETCH(arena->bytes + entry->next + CACHE_LINE);
    return cache_value_of(entry, (size_t)key->head_size + key->body_size);
}

/* Frames ask for much the same things in the same order. This tries only the entry that came next the last
 * time, so the key needs no hash. */
ALWAYS_INLINE void *cache_find_expected(Cache *cache, const CacheKey *key) {
    CacheArena *arena = &cache->young;
    return arena->expected < arena->used &&
                   cache_entry_has_key((const CacheEntry *)(arena->bytes + arena->expected), key)
               ? cache_use_entry(arena, arena->expected, key)
               : NULL;
}

/* Starts to fetch the parts of the index that a search for the key will read. */
static inline void cache_prefetch(const Cache *cache, const CacheKey *key) {
    PREFETCH(&cache->young.slots[key->hash & cache->young.slot_mask]);
    PREFETCH(&cache->old.slots[key->hash & cache->old.slot_mask]);
}

/* Looks the key up in the index. */
void *cache_search(Cache *cache, const CacheKey *key);

/* The key's value, aligned to 16 bytes, or NULL. It lasts until the next call on this cache. */
ALWAYS_INLINE void *cache_find(Cache *cache, const CacheKey *key) {
    const CacheArena *arena = &cache->young;
    bool may_be_expected = arena->expected < arena->used &&
                           ((const CacheEntry *)(arena->bytes + arena->expected))->hash == key->hash;
    void *value = may_be_expected ? cache_find_expected(cache, key) : NULL;
    return value ? value : cache_search(cache, key);
}

/* Room for the value of a key that is not in the cache, for the caller to fill at once.
 * NULL if the entry is too large to be worth its room, which is no error. */
void *cache_insert(Cache *cache, const CacheKey *key, size_t value_size);

void cache_remove(Cache *cache, const CacheKey *key);
