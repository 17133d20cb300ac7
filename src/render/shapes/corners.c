#include "render/shapes/corners.h"

/* A fill's mask depends on the alpha of the border over it, in steps from MASK_FILL to
 * MASK_FILL_UNDER_OPAQUE. */
typedef enum { MASK_FILL, MASK_FILL_UNDER_OPAQUE = 31, MASK_BORDER } MaskKind;

/* A low box, such as a bar, a button or a small panel, takes half as many quads: each of its ends is one.
 * Each height has its own mask, so these keep the masks small. */
enum { TALLEST_WHOLE_END = 128, MOST_WHOLE_END_TEXELS = 1536 };

static bool has_whole_ends(int radius, int height) {
    return height <= TALLEST_WHOLE_END && radius * height <= MOST_WHOLE_END_TEXELS;
}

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

/* A mask is a disc, or for a low box its two whole ends side by side. */
static NEVER_INLINE bool add_mask(Renderer *renderer, MaskKind kind, int radius, int border, int height,
                                  Error *error) {
    Bitmap mask;
    if (!bitmap_create(&mask, 2 * radius, height, 1, error))
        return false;
    for (int y = 0; y < mask.height; y++) {
        float down = max_float((float)(radius - min_int(y, height - 1 - y)) - 0.5f, 0);
        for (int x = 0; x < mask.width; x++) {
            float distance = hypotf((float)(x - radius) + 0.5f, down);
            *bitmap_at(&mask, x, y) =
                (uint8_t)(min_float(mask_coverage(kind, (float)radius, (float)border, distance), 1) * 255 +
                          0.5f);
        }
    }
    builder_clear(&renderer->builder);
    bool is_added = atlas_add(&renderer->atlas, &mask, false, 0, &renderer->builder.quads, error);
    strikes_follow_atlas(&renderer->strikes, &renderer->atlas);
    bitmap_free(&mask);
    return is_added;
}

/* Gives the two ends of a low box of this size, or else its four corners. Returns where they end, or NULL. */
static Quad *add_curved(Renderer *renderer, MaskKind kind, const CorneredBox *shape, int width, int height,
                        Quad *out, Error *error) {
    int radius = shape->radius, rows = has_whole_ends(radius, height) ? 1 : 2;
    int part_height = rows == 1 ? height : radius;
    uint16_t head[] = {(uint16_t)kind, (uint16_t)radius, (uint16_t)shape->border,
                       (uint16_t)(rows * part_height)};
    CacheKey key = cache_key(head, sizeof head, NULL, 0);
    QuadSet set;
    if (!quad_cache_find(&renderer->quad_cache, &key, &renderer->atlas, &set)) {
        if (!add_mask(renderer, kind, radius, shape->border, rows * part_height, error))
            return NULL;
        set.quads = renderer->builder.quads.items;
        quad_cache_store(&renderer->quad_cache, &key, (QuadSet){&(LayerRange){.quad_count = 1}, set.quads, 1},
                         &renderer->atlas);
    }
    for (int i = 0; i < 2 * rows; i++)
        *out++ = (Quad){(int16_t)(i % 2 * (width - radius)),
                        (int16_t)(i / 2 * (height - radius)),
                        (uint16_t)radius,
                        (uint16_t)part_height,
                        set.quads->place + place_of(i % 2 * radius, i / 2 * radius, 0),
                        QUAD_TIGHT};
    return out;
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
    bool has_sides = !has_whole_ends(radius, height);
    Quad quads[8], *end;
    if (shape->fill.from.a || shape->fill.to.a) {
        MaskKind kind = border ? (MaskKind)(shape->border_color.a / 8) : MASK_FILL;
        if (!(end = add_curved(renderer, kind, shape, width, height, quads, error)))
            return false;
        end = add_solid(end, radius, border, width - radius, height - border);
        if (has_sides) {
            end = add_solid(end, border, radius, radius, height - radius);
            end = add_solid(end, width - radius, radius, width - border, height - radius);
        }
        if (!emit_box(renderer, shape, quads, end, shape->fill, error))
            return false;
    }
    if (!border)
        return true;
    if (!(end = add_curved(renderer, MASK_BORDER, shape, width, height, quads, error)))
        return false;
    end = add_solid(end, radius, 0, width - radius, border);
    end = add_solid(end, radius, height - border, width - radius, height);
    if (has_sides) {
        end = add_solid(end, 0, radius, border, height - radius);
        end = add_solid(end, width - border, radius, width, height - radius);
    }
    return emit_box(renderer, shape, quads, end,
                    (Gradient){.from = shape->border_color, .to = shape->border_color}, error);
}
