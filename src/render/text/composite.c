#include "render/text/composite.h"

typedef struct {
    const Atlas *atlas;
    const LayerRange *range;
    Gradient gradient; /* of one colour, for a range without one */
    bool is_flat;
    Bitmap *layer;
} RangePainter;

static Color *pixel_at(const Bitmap *bitmap, int x, int y) {
    return (Color *)bitmap_at(bitmap, x, y);
}

static void blend_over(Color *below, Color above) {
    uint8_t rest = 255 - above.a;
    Color kept = color_multiplied(*below, (Color){rest, rest, rest, rest});
    *below = (Color){(uint8_t)min_int(above.r + kept.r, 255), (uint8_t)min_int(above.g + kept.g, 255),
                     (uint8_t)min_int(above.b + kept.b, 255), (uint8_t)(above.a + kept.a)};
}

static Color texel_at(const Bitmap *page, int u, int v) {
    const uint8_t *texel = bitmap_at(page, u, v);
    return page->channels == 4 ? *(const Color *)texel : (Color){*texel, *texel, *texel, *texel};
}

/* `x` and `y` count from the quad's top left, and reach at most half a texel into its gutter. */
static Color sample(const Bitmap *page, const Quad *quad, float x, float y, bool is_filtered) {
    if (!is_filtered)
        return texel_at(page, quad_u(quad) + min_int((int)x, quad->width - 1),
                        quad_v(quad) + min_int((int)y, quad->height - 1));
    int column = min_int((int)(x + 0.5f), quad->width), row = min_int((int)(y + 0.5f), quad->height);
    float across = clamp_float(x + 0.5f - (float)column, 0, 1),
          down = clamp_float(y + 0.5f - (float)row, 0, 1);
    int u = quad_u(quad) + column, v = quad_v(quad) + row;
    return color_mixed(color_mixed(texel_at(page, u - 1, v - 1), texel_at(page, u, v - 1), across),
                       color_mixed(texel_at(page, u - 1, v), texel_at(page, u, v), across), down);
}

static Rect range_rect(const LayerRange *range, Rect rect) {
    return (Rect){rect.left * range->scale_x + range->x, rect.top * range->scale_y + range->y,
                  rect.right * range->scale_x + range->x, rect.bottom * range->scale_y + range->y};
}

static void paint_quad(const RangePainter *brush, const Quad *quad) {
    const LayerRange *range = brush->range;
    Bitmap *layer = brush->layer;
    bool is_on_grid = range->scale_x == 1 && range->scale_y == 1 && range->x == snapped(range->x) &&
                      range->y == snapped(range->y);
    bool is_filtered = !is_on_grid && !(range->added_flags & QUAD_NEAREST);
    Rect area = rect_moved(range_rect(range, quad_area(quad, is_filtered ? 0.5f : 0)), (float)-layer->left,
                           (float)-layer->top);
    area = rect_snapped(rect_intersection(area, (Rect){0, 0, (float)layer->width, (float)layer->height}));
    const Bitmap *page = quad_uses_atlas(quad) ? atlas_pixels(brush->atlas, quad) : NULL;
    /* Wide outlines overlap many times over, and a pixel that has their colour stays as it is. */
    bool is_one_color = brush->is_flat && !(quad->tag & QUAD_COLOR);
    Point step = {1 / range->scale_x, 1 / range->scale_y};
    for (int row = (int)area.top; row < (int)area.bottom; row++) {
        float y = ((float)(row + layer->top) + 0.5f - range->y) * step.y;
        for (int column = (int)area.left; column < (int)area.right; column++) {
            Color *below = pixel_at(layer, column, row);
            if (is_one_color && same_bytes(below, &brush->gradient.from, sizeof *below))
                continue;
            float x = ((float)(column + layer->left) + 0.5f - range->x) * step.x;
            Color texel =
                page ? sample(page, quad, x - (float)quad->x, y - (float)quad->y, is_filtered) : COLOR_WHITE;
            if (!texel.a)
                continue;
            Color color = brush->is_flat ? brush->gradient.from : gradient_at(&brush->gradient, x, y);
            blend_over(below, color_multiplied(texel, quad_color(quad, color)));
        }
    }
}

/* Lays `layer` over the picture at the given alpha, and clears it. */
static void merge_down(Bitmap *picture, Bitmap *layer, uint8_t alpha) {
    Color *below = pixel_at(picture, 0, 0), *above = pixel_at(layer, 0, 0);
    for (size_t count = (size_t)picture->width * (size_t)picture->height; count--; below++, above++) {
        if (above->a)
            blend_over(below, color_multiplied(*above, (Color){alpha, alpha, alpha, alpha}));
        *above = (Color){0};
    }
}

/* A translucent layer is painted opaque on `spare`, and faded as a whole. */
static void paint_ranges(Renderer *renderer, const BuildOptions *options, Bitmap *picture, Bitmap *spare) {
    const Quad *quads = renderer->builder.quads.items;
    uint8_t spare_alpha = 255, spare_layer = 0;
    for (size_t i = 0; i < renderer->builder.ranges.count; i++) {
        const LayerRange *range = &renderer->builder.ranges.items[i];
        Ink merged;
        const Ink *ink = span_ink(options->ink, options->spans, range->span, &merged);
        RangePainter brush = {
            .atlas = &renderer->atlas, .range = range, .is_flat = !layer_has_gradient(ink, range->layer)};
        Color color = brush.is_flat ? layer_color(ink, range->layer) : COLOR_WHITE;
        if (spare_alpha != 255 && (color.a != spare_alpha || range->layer != spare_layer))
            merge_down(picture, spare, spare_alpha);
        spare_alpha = color.a;
        spare_layer = range->layer;
        color.a = 255;
        brush.layer = spare_alpha == 255 ? picture : spare;
        brush.gradient = brush.is_flat ? (Gradient){.from = color} : range_gradient(range, ink, 1);
        for (const Quad *end = quads + range->quad_count; quads < end; quads++)
            paint_quad(&brush, quads);
    }
    if (spare_alpha != 255)
        merge_down(picture, spare, spare_alpha);
}

static Rect covered_area(const QuadBuffer *builder, const BuildOptions *options) {
    Rect area = {0};
    const Quad *quads = builder->quads.items;
    for (size_t i = 0; i < builder->ranges.count; i++) {
        const LayerRange *range = &builder->ranges.items[i];
        area = rect_union(area, range_rect(range, rect_grown(quads_bounds(quads, range->quad_count),
                                                             range->is_plain ? 0 : 0.5f)));
        quads += range->quad_count;
    }
    if (options->is_culled)
        area = rect_intersection(area, options->cull);
    return (Rect){floorf(area.left), floorf(area.top), ceilf(area.right), ceilf(area.bottom)};
}

bool composite(Renderer *renderer, const BuildOptions *options, Error *error) {
    QuadBuffer *builder = &renderer->builder;
    Rect area = covered_area(builder, options);
    if (rect_is_empty(area) || !rect_contains((Rect){-1e9f, -1e9f, 1e9f, 1e9f}, area)) {
        builder_clear(builder);
        return true;
    }
    Bitmap picture = {0}, spare = {0};
    int width = (int)(area.right - area.left), height = (int)(area.bottom - area.top);
    bool is_well =
        bitmap_create(&picture, width, height, 4, error) && bitmap_create(&spare, width, height, 4, error);
    if (is_well) {
        picture.left = spare.left = (int)area.left;
        picture.top = spare.top = (int)area.top;
        paint_ranges(renderer, options, &picture, &spare);
        picture.left = picture.top = 0;
        builder_clear(builder);
        is_well = atlas_add(&renderer->atlas, &picture, false, 0, &builder->quads, error) &&
                  vec_push(&builder->ranges, error,
                           (LayerRange){.bounds = EVERYWHERE,
                                        .x = area.left,
                                        .y = area.top,
                                        .scale_x = 1,
                                        .scale_y = 1,
                                        .quad_count = (uint32_t)builder->quads.count,
                                        .layer = LAYER_PICTURE,
                                        .flags = QUAD_COLOR});
        strikes_follow_atlas(&renderer->strikes, &renderer->atlas);
    }
    bitmap_free(&picture);
    bitmap_free(&spare);
    return is_well;
}
