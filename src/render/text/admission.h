/* What a renderer has noticed of the strings that it has no stamp for. */
#pragma once

#include "base/cache.h"

enum { NEW_RUN_STRIDE = 16 };

typedef struct {
    int64_t new_in_a_row;    /* labels set from a type case since a string was last found or seen again */
    uint16_t marks[1 << 13]; /* by hash */
} Admission;

ALWAYS_INLINE uint16_t *admission_mark_of(Admission *admission, const CacheKey *key) {
    return &admission->marks[key->hash % COUNT_OF(admission->marks)];
}

/* A string earns its place in the cache by being seen twice, so a counter's passing values cost no room. */
ALWAYS_INLINE bool was_seen_before(Admission *admission, const CacheKey *key, uint64_t frame) {
    uint16_t *place = admission_mark_of(admission, key);
    uint16_t mark = (uint16_t)(key->hash >> 16) | 1;
    if (*place == mark) {
        *place = 0;
        /* Its neighbours may have stopped changing too. */
        admission->new_in_a_row = -2 * NEW_RUN_STRIDE;
        return true;
    }
    /* Taking turns, or two strings that share a place would keep each other out for good. */
    bool has_turn = (*place == 0) | ((key->hash >> 16 ^ frame) & 1);
    *place = has_turn ? mark : *place;
    return false;
}

/* Looking for a stamp that is not there costs half as much as setting a label. So in a long run of new labels
 * only a few are looked for: enough to notice that the run has ended. */
ALWAYS_INLINE bool expects_new_text(const Admission *admission) {
    return admission->new_in_a_row > NEW_RUN_STRIDE / 2 && admission->new_in_a_row % NEW_RUN_STRIDE;
}
