#include "render/shapes/corners.h"

/* A fill's mask depends on the alpha of the border over it, in steps from MASK_FILL to
 * MASK_FILL_UNDER_OPAQUE. */
typedef enum { MASK_FILL, MASK_FILL_UNDER_OPAQUE = 31, MASK_BORDER } MaskKind;

static float disc_coverage(float radius, float distance) {
    return clamp_float(radius - distance + 0.5f, 0, 1);
}

static float mask_coverage(MaskKind kind, float radius, float border, float distance) {
    float inner = disc_coverage(radius - border, distance), ring = disc_coverage(radius, distance) - inner;
    if (kind == MASK_BORDER)
        return ring;
    /* More than its share, by just what the border will hide, so that no seam shows between them. */
    float hidden = ring * (float)kind / MASK_FILL_UNDER_OPAQUE;
    return hidden < 1 ? inner / (1 - hidden) : inner;
}

static NEVER_INLINE bool add_mask(Renderer *renderer, MaskKind kind, int radius, int border, Error *error) {
    Bitmap disc;
    if (!bitmap_create(&disc, 2 * radius, 2 * radius, 1, error))
        return false;
    for (int y = 0; y < disc.height; y++) {
        for (int x = 0; x < disc.width; x++) {
            float distance = hypotf((float)(x - radius) + 0.5f, (float)(y - radius) + 0.5f);
            *bitmap_at(&disc, x, y) =
                (uint8_t)(min_float(mask_coverage(kind, (float)radius, (float)border, distance), 1) * 255 +
                          0.5f);
        }
    }
    builder_clear(&renderer->builder);
    bool is_added = atlas_add(&renderer->atlas, &disc, false, 0, &renderer->builder.quads, error);
    strikes_follow_atlas(&renderer->strikes, &renderer->atlas);
    bitmap_free(&disc);
    return is_added;
}

/* Gives the four corners of a box of this size. */
static bool find_corners(Renderer *renderer, MaskKind kind, const CorneredBox *shape, int width, int height,
                         Quad corners[4], Error *error) {
    int radius = shape->radius;
    uint64_t head = (uint64_t)kind << 32 | (uint64_t)radius << 16 | (uint64_t)shape->border;
    CacheKey key = cache_key(&head, sizeof head, NULL, 0);
    QuadSet set;
    if (!quad_cache_find(&renderer->quad_cache, &key, &renderer->atlas, &set)) {
        if (!add_mask(renderer, kind, radius, shape->border, error))
            return false;
        set.quads = renderer->builder.quads.items;
        quad_cache_store(&renderer->quad_cache, &key, (QuadSet){&(LayerRange){.quad_count = 1}, set.quads, 1},
                         &renderer->atlas);
    }
    for (int i = 0; i < 4; i++)
        corners[i] = (Quad){(int16_t)(i % 2 * (width - radius)),
                            (int16_t)(i / 2 * (height - radius)),
                            (uint16_t)radius,
                            (uint16_t)radius,
                            set.quads->place + place_of(i % 2 * radius, i / 2 * radius, 0),
                            QUAD_TIGHT};
    return true;
}

static Quad *add_solid(Quad *out, int left, int top, int right, int bottom) {
    *out = (Quad){(int16_t)left,          (int16_t)top, (uint16_t)(right - left), (uint16_t)(bottom - top), 0,
                  QUAD_SOLID | QUAD_TIGHT};
    return out + (left < right && top < bottom);
}

static bool emit_box(Renderer *renderer, const CorneredBox *shape, const Quad *quads, const Quad *end,
                     Gradient colors, Error *error) {
    Rect box = shape->box, bounds = rect_moved(box, -box.left, -box.top);
    Transform transform = transform_translated(IDENTITY_TRANSFORM, box.left, box.top);
    QuadRun run = {quads, (size_t)(end - quads), 0, 0};
    if (same_bytes(&colors.from, &colors.to, sizeof(Color)))
        return emit_quads(&renderer->list, &renderer->stack, &transform, run, &bounds, colors.from, error);
    colors.area = bounds;
    return emit_gradient(&renderer->list, &renderer->stack, &transform, run, &colors, error);
}

bool draw_cornered_box(Renderer *renderer, const CorneredBox *shape, Error *error) {
    int width = (int)(shape->box.right - shape->box.left), height = (int)(shape->box.bottom - shape->box.top);
    int radius = shape->radius, border = shape->border;
    Quad quads[8], *end;
    if (shape->fill.from.a || shape->fill.to.a) {
        MaskKind kind = border ? (MaskKind)(shape->border_color.a / 8) : MASK_FILL;
        end = add_solid(quads + 4, radius, border, width - radius, radius);
        end = add_solid(end, border, radius, width - border, height - radius);
        end = add_solid(end, radius, height - radius, width - radius, height - border);
        if (!find_corners(renderer, kind, shape, width, height, quads, error) ||
            !emit_box(renderer, shape, quads, end, shape->fill, error))
            return false;
    }
    if (!border)
        return true;
    end = add_solid(quads + 4, radius, 0, width - radius, border);
    end = add_solid(end, 0, radius, border, height - radius);
    end = add_solid(end, width - border, radius, width, height - radius);
    end = add_solid(end, radius, height - border, width - radius, height);
    return find_corners(renderer, MASK_BORDER, shape, width, height, quads, error) &&
           emit_box(renderer, shape, quads, end,
                    (Gradient){.from = shape->border_color, .to = shape->border_color}, error);
}
