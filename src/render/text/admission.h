/* Decides which strings enter the quad cache. */
#pragma once

#include "base/cache.h"

enum { NEW_RUN_STRIDE = 16 };

typedef struct {
    int64_t new_in_a_row;    /* labels from glyph tables since a string was last found or admitted */
    uint16_t marks[1 << 13]; /* by hash */
} Admission;

static inline uint16_t *admission_mark_of(Admission *admission, const CacheKey *key) {
    return &admission->marks[key->hash % COUNT_OF(admission->marks)];
}

/* Admits a string when it is seen for the second time, so a counter's passing values take no room. */
static inline bool admit(Admission *admission, const CacheKey *key, uint64_t frame) {
    uint16_t *place = admission_mark_of(admission, key);
    uint16_t mark = (uint16_t)(key->hash >> 16) | 1;
    if (*place == mark) {
        *place = 0;
        /* The labels around it may have stopped changing too, so they are looked for again. */
        admission->new_in_a_row = -2 * NEW_RUN_STRIDE;
        return true;
    }
    /* Two strings that share a place take turns, or they would keep each other out for good. */
    bool has_turn = (*place == 0) | ((key->hash >> 16 ^ frame) & 1);
    *place = has_turn ? mark : *place;
    return false;
}

/* A search of the cache that misses costs half as much as drawing from a glyph table. So in a long run of new
 * labels only a few are looked for: enough to notice that the run has ended. */
static inline bool expects_new_text(const Admission *admission) {
    return admission->new_in_a_row > NEW_RUN_STRIDE / 2 && admission->new_in_a_row % NEW_RUN_STRIDE;
}
