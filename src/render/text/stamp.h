/* A stamp is a drawing call's finished quads, about its origin and without its colours: what is cached, so
 * that drawing the same thing again is a copy. */
#pragma once

#include "render/atlas/atlas.h"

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
    float x, y, scale_x, scale_y; /* from its quads' coordinates to the stamp's */
    uint32_t quad_count;
    uint32_t span;
    uint8_t layer;
    uint8_t flags, added_flags;         /* as in a QuadRun */
    bool is_moved;                      /* the four numbers above are not the identity */
    float gradient_start, gradient_end; /* along its axis, in its quads' coordinates */
} Piece;

/* A view of the builder or of the cache, which lasts until either is next used. */
typedef struct {
    const Piece *pieces;
    const Quad *quads;
    size_t piece_count;
} Stamp;

typedef struct {
    Vec(Piece) pieces;
    Quads quads;
} StampBuilder;

typedef struct {
    uint32_t generation; /* of the atlas, when its quads were last known to be good */
    uint32_t piece_count, quad_count, unused;
    Piece pieces[]; /* then the quads */
} StoredStamp;

static inline void builder_clear(StampBuilder *builder) {
    builder->pieces.count = builder->quads.count = 0;
}

static inline Stamp builder_stamp(const StampBuilder *builder) {
    return (Stamp){builder->pieces.items, builder->quads.items, builder->pieces.count};
}

/* Keeps a copy, with its pieces' bounds worked out, unless it is too large. */
void stamp_store(Cache *cache, const CacheKey *key, Stamp stamp, const Atlas *atlas);

/* Brings the stamp up to the atlas's generation, or removes it and returns false. */
bool stamp_revalidate(Cache *cache, CacheKey key, StoredStamp *stored, const Atlas *atlas);

ALWAYS_INLINE bool stamp_find(Cache *cache, const CacheKey *key, const Atlas *atlas, Stamp *stamp) {
    StoredStamp *stored = cache_find(cache, key);
    if (!stored ||
        (UNLIKELY(stored->generation != atlas->generation) && !stamp_revalidate(cache, *key, stored, atlas)))
        return false;
    *stamp =
        (Stamp){stored->pieces, (const Quad *)(stored->pieces + stored->piece_count), stored->piece_count};
    return true;
}

static inline Transform piece_transform(const Piece *piece, const Transform *stamp_transform) {
    return transform_scaled(transform_translated(*stamp_transform, piece->x, piece->y), piece->scale_x,
                            piece->scale_y);
}
