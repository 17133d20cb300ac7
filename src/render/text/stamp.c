#include "render/text/stamp.h"

void stamp_store(Cache *cache, const CacheKey *key, Stamp stamp, const Atlas *atlas) {
    uint32_t quad_count = 0;
    for (size_t i = 0; i < stamp.piece_count; i++)
        quad_count += stamp.pieces[i].quad_count;
    StoredStamp *stored = cache_insert(
        cache, key, sizeof *stored + stamp.piece_count * sizeof(Piece) + quad_count * sizeof(Quad));
    if (!stored)
        return;
    *stored = (StoredStamp){atlas->generation, (uint32_t)stamp.piece_count, quad_count, 0};
    if (quad_count)
        memcpy(stored->pieces + stored->piece_count, stamp.quads, quad_count * sizeof(Quad));
    for (size_t i = 0; i < stamp.piece_count; i++) {
        stored->pieces[i] = stamp.pieces[i];
        stored->pieces[i].bounds = quads_bounds(stamp.quads, stamp.pieces[i].quad_count);
        stamp.quads += stamp.pieces[i].quad_count;
    }
}

NEVER_INLINE bool stamp_revalidate(Cache *cache, CacheKey key, StoredStamp *stored, const Atlas *atlas) {
    const Quad *quads = (const Quad *)(stored->pieces + stored->piece_count);
    if (!atlas_holds(atlas, quads, stored->quad_count, stored->generation)) {
        cache_remove(cache, &key);
        return false;
    }
    stored->generation = atlas->generation;
    return true;
}
