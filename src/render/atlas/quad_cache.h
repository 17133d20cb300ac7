/* Caches a drawing call's finished quads, relative to its origin and without its colours, so that drawing
 * the same thing again is a copy. */
#pragma once

#include "render/atlas/atlas.h"
#include "render/list/emit.h"

/* In drawing order. */
typedef enum {
    LAYER_HIGHLIGHT,
    LAYER_SHADOW,
    LAYER_GLOW,
    LAYER_OUTER_OUTLINE,
    LAYER_INNER_OUTLINE = LAYER_OUTER_OUTLINE + 3,
    LAYER_FILL,
    LAYER_PICTURE, /* has its own colours */
} Layer;

/* Quads that share a layer, a span and a scale. */
typedef struct {
    Rect bounds;                  /* of its quads, in their coordinates; EVERYWHERE until it is measured */
    float x, y, scale_x, scale_y; /* from its quads' coordinates to the set's */
    uint32_t quad_count;
    uint32_t span;
    uint8_t layer;
    uint8_t flags, added_flags;         /* as in a QuadRun */
    bool is_plain;                      /* it is neither moved, scaled nor turned, and it has no gradient */
    bool is_turned;                     /* a quarter clockwise, after it is moved: see run_is_turned */
    float baseline;                     /* in logical pixels */
    float gradient_start, gradient_end; /* along its axis, in its quads' coordinates */
} LayerRange;

/* A view of the builder or of the cache, which lasts until either is next used. */
typedef struct {
    const LayerRange *ranges;
    const Quad *quads;
    size_t range_count;
} QuadSet;

typedef Vec(LayerRange) LayerRanges;

typedef struct {
    LayerRanges ranges;
    Quads quads;
} QuadBuffer;

typedef struct {
    uint32_t generation; /* of the atlas, when its quads were last known to be good */
    uint32_t range_count, quad_count, unused;
    LayerRange ranges[]; /* then the quads */
} CachedQuads;

static inline void builder_clear(QuadBuffer *builder) {
    builder->ranges.count = builder->quads.count = 0;
}

static inline QuadSet builder_quads(const QuadBuffer *builder) {
    return (QuadSet){builder->ranges.items, builder->quads.items, builder->ranges.count};
}

/* Keeps a copy, with its ranges' bounds worked out, unless it is too large. */
void quad_cache_store(Cache *cache, const CacheKey *key, QuadSet set, const Atlas *atlas);

/* Brings the entry up to the atlas's generation, or removes it and returns false. */
bool quad_cache_revalidate(Cache *cache, const CacheKey *key, CachedQuads *stored, const Atlas *atlas);

static inline QuadSet cached_quad_set(const CachedQuads *stored) {
    return (QuadSet){stored->ranges, (const Quad *)(stored->ranges + stored->range_count),
                     stored->range_count};
}

/* As cache_find_expected, so the key needs no hash. */
ALWAYS_INLINE bool quad_cache_find_expected(Cache *cache, const CacheKey *key, const Atlas *atlas,
                                            QuadSet *set) {
    const CachedQuads *stored = cache_find_expected(cache, key);
    if (!stored || stored->generation != atlas->generation)
        return false;
    *set = cached_quad_set(stored);
    return true;
}

static inline bool quad_cache_find(Cache *cache, const CacheKey *key, const Atlas *atlas, QuadSet *set) {
    CachedQuads *stored = cache_find(cache, key);
    if (!stored || (UNLIKELY(stored->generation != atlas->generation) &&
                    !quad_cache_revalidate(cache, key, stored, atlas)))
        return false;
    *set = cached_quad_set(stored);
    return true;
}

static inline QuadRun range_quads(const LayerRange *range, const Quad *quads) {
    return (QuadRun){quads, range->quad_count, range->flags, range->added_flags};
}
