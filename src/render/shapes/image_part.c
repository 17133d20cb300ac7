#include "render/shapes/image_part.h"

enum { DEEPEST_LEVEL = 14 };

int image_level(Point scale) {
    /* The larger, because a bar that is squeezed one way should stay sharp the other. */
    float larger = max_float(scale.x, scale.y);
    int level = 0;
    for (; larger <= 0.5f && level < DEEPEST_LEVEL; level++)
        larger *= 2;
    return level;
}

/* Makes `copy` from an area of the picture, with `margin` transparent texels around it. */
static bool copy_area(Bitmap *copy, const Bitmap *picture, Area area, int margin, Error *error) {
    if (!bitmap_create(copy, area.width + 2 * margin, area.height + 2 * margin, 4, error))
        return false;
    bitmap_copy(copy, margin, margin, picture, area.x, area.y, area.width, area.height);
    copy->left = copy->top = -margin;
    return true;
}

static NEVER_INLINE bool add_to_atlas(Renderer *renderer, ImagePart part, Error *error) {
    Bitmap cut = {0}, halved = {0}, padded = {0};
    const Bitmap *picture = &part.image->bitmap;
    bool is_well = true;
    if (part.source.width != picture->width || part.source.height != picture->height) {
        is_well = copy_area(&cut, picture, part.source, 0, error);
        picture = &cut;
    }
    if (is_well && part.level) {
        is_well = bitmap_resample(&halved, picture, ldexpf(1, -part.level), 0, true, error);
        picture = &halved;
    }
    if (is_well && part.is_padded) {
        is_well = copy_area(&padded, picture, (Area){0, 0, picture->width, picture->height}, 1, error);
        picture = &padded;
    }
    is_well = is_well && atlas_add(&renderer->atlas, picture, true, 0, &renderer->builder.quads, error);
    strikes_follow_atlas(&renderer->strikes, &renderer->atlas);
    bitmap_free(&cut);
    bitmap_free(&halved);
    bitmap_free(&padded);
    return is_well;
}

bool image_part_quads(Renderer *renderer, ImagePart part, QuadRun *run, Error *error) {
    Area source = part.source;
    uint64_t area = (uint64_t)source.x | (uint64_t)source.y << 16 | (uint64_t)source.width << 32 |
                    (uint64_t)source.height << 48;
    uint64_t head[] = {part.image->serial, area, (uint64_t)part.level << 1 | part.is_padded};
    CacheKey key = cache_key(head, sizeof head, NULL, 0);
    QuadSet set;
    if (LIKELY(quad_cache_find(&renderer->quad_cache, &key, &renderer->atlas, &set))) {
        *run = (QuadRun){set.quads, set.ranges->quad_count, QUAD_COLOR, 0};
        return true;
    }
    const Quads *built = &renderer->builder.quads;
    size_t first = built->count;
    if (!add_to_atlas(renderer, part, error))
        return false;
    *run = (QuadRun){built->items + first, built->count - first, QUAD_COLOR, 0};
    quad_cache_store(&renderer->quad_cache, &key,
                     (QuadSet){&(LayerRange){.quad_count = (uint32_t)run->count}, run->quads, 1},
                     &renderer->atlas);
    return true;
}

bool image_part_append(Renderer *renderer, ImagePart part, Error *error) {
    Quads *built = &renderer->builder.quads;
    size_t first = built->count;
    QuadRun run;
    if (!image_part_quads(renderer, part, &run, error))
        return false;
    for (size_t i = built->count - first; i < run.count; i++)
        if (!vec_push(built, error, run.quads[i]))
            return false;
    return true;
}
