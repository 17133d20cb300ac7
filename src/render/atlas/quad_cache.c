#include "render/atlas/quad_cache.h"

void quad_cache_store(Cache *cache, const CacheKey *key, QuadSet set, const Atlas *atlas) {
    uint32_t quad_count = 0;
    for (size_t i = 0; i < set.range_count; i++)
        quad_count += set.ranges[i].quad_count;
    CachedQuads *stored = cache_insert(
        cache, key, sizeof *stored + set.range_count * sizeof(LayerRange) + quad_count * sizeof(Quad));
    if (!stored)
        return;
    *stored = (CachedQuads){atlas->generation, (uint32_t)set.range_count, quad_count, 0};
    if (quad_count)
        memcpy(stored->ranges + stored->range_count, set.quads, quad_count * sizeof(Quad));
    for (size_t i = 0; i < set.range_count; i++) {
        stored->ranges[i] = set.ranges[i];
        stored->ranges[i].bounds = quads_bounds(set.quads, set.ranges[i].quad_count);
        set.quads += set.ranges[i].quad_count;
    }
}

bool quad_cache_revalidate(Cache *cache, const CacheKey *key, CachedQuads *stored, const Atlas *atlas) {
    if (!atlas_holds(atlas, cached_quad_set(stored).quads, stored->quad_count, stored->generation)) {
        cache_remove(cache, key);
        return false;
    }
    stored->generation = atlas->generation;
    return true;
}
