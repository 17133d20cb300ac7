/* HarfBuzz's paint callbacks, on stacks of transforms, clips and groups. */
#include "font/color/painter.h"

#if CAN_PAINT_GLYPHS

#include "base/color.h"
#include "base/limits.h"
#include "font/effects.h"
#include "font/outline/outline.h"

#include <string.h>

/* From the units of a paint, y up, to pixels from the glyph's origin, y down. */
typedef struct {
    float xx, yx, xy, yy, dx, dy;
} PaintTransform;

typedef struct {
    FT_Face outlines;
    const Bitmap *target;
    Vec(PaintTransform) transforms;
    Vec(Bitmap) clips;  /* coverage; each lies within the one before, and has been multiplied by it */
    Vec(Rgba *) groups; /* each has the target's size */
    Vec(hb_color_stop_t) stops;
    bool uses_text_color;
    bool is_working; /* after a failure, the callbacks do nothing */
    Error *error;
} GlyphPainter;

#define LAST(vec) ((vec).items[(vec).count - 1])

static Point transformed(const PaintTransform *m, float x, float y) {
    return (Point){m->xx * x + m->xy * y + m->dx, m->yx * x + m->yy * y + m->dy};
}

static PaintTransform inverted(const PaintTransform *m) {
    float area = m->xx * m->yy - m->xy * m->yx;
    PaintTransform inverse = {m->yy / area, -m->yx / area, -m->xy / area, m->xx / area, 0, 0};
    Point origin = transformed(&inverse, -m->dx, -m->dy);
    inverse.dx = origin.x;
    inverse.dy = origin.y;
    return inverse;
}

static void push_transform(hb_paint_funcs_t *functions, void *data, float xx, float yx, float xy, float yy,
                           float dx, float dy, void *unused) {
    (void)functions, (void)unused;
    GlyphPainter *painter = data;
    if (!painter->is_working)
        return;
    PaintTransform m = LAST(painter->transforms);
    Point origin = transformed(&m, dx, dy);
    PaintTransform both = {m.xx * xx + m.xy * yx,
                           m.yx * xx + m.yy * yx,
                           m.xx * xy + m.xy * yy,
                           m.yx * xy + m.yy * yy,
                           origin.x,
                           origin.y};
    painter->is_working = vec_push(&painter->transforms, painter->error, both);
}

static void pop_transform(hb_paint_funcs_t *functions, void *data, void *unused) {
    (void)functions, (void)unused;
    GlyphPainter *painter = data;
    painter->transforms.count -= painter->transforms.count > 1;
}

static void place_point(const GlyphPainter *painter, FT_Vector *vector, float x, float y) {
    const float farthest = 1 << 15; /* in pixels: FreeType refuses much more */
    Point point = transformed(&LAST(painter->transforms), x, y);
    *vector = (FT_Vector){lrintf(clamp_float(point.x, -farthest, farthest) * 64),
                          lrintf(clamp_float(point.y, -farthest, farthest) * -64)};
}

/* The outline is in 64ths of a pixel. */
static bool push_clip(GlyphPainter *painter, FT_Outline *outline) {
    if (!vec_push(&painter->clips, painter->error, (Bitmap){0}))
        return false;
    Bitmap *clip = &LAST(painter->clips);
    const Bitmap *outer = clip - 1;
    if (!outline_fill_within(painter->outlines->glyph->library, outline, bitmap_area(outer), clip,
                             painter->error))
        return false;
    for (int y = 0; y < clip->height; y++) {
        uint8_t *row = bitmap_at(clip, 0, y);
        const uint8_t *outer_row = bitmap_at(outer, clip->left - outer->left, y + clip->top - outer->top);
        for (int x = 0; x < clip->width; x++)
            row[x] = multiply_bytes(row[x], outer_row[x]);
    }
    return true;
}

static void push_clip_glyph(hb_paint_funcs_t *functions, void *data, hb_codepoint_t glyph, hb_font_t *font,
                            void *unused) {
    (void)functions, (void)font, (void)unused;
    GlyphPainter *painter = data;
    painter->is_working =
        painter->is_working &&
        (FT_Load_Glyph(painter->outlines, glyph, FT_LOAD_NO_SCALE) == 0 ||
         FAIL(painter->error, "glyph %u of a colour font is damaged; replace the font", glyph));
    if (!painter->is_working)
        return;
    FT_Outline *outline = &painter->outlines->glyph->outline;
    for (int i = 0; i < outline->n_points; i++)
        place_point(painter, &outline->points[i], (float)outline->points[i].x, (float)outline->points[i].y);
    painter->is_working = push_clip(painter, outline);
}

static void push_clip_rectangle(hb_paint_funcs_t *functions, void *data, float left, float bottom,
                                float right, float top, void *unused) {
    (void)functions, (void)unused;
    GlyphPainter *painter = data;
    FT_Library library = painter->outlines->glyph->library;
    FT_Outline outline;
    painter->is_working =
        painter->is_working && (FT_Outline_New(library, 4, 1, &outline) == 0 || FAIL_MEMORY(painter->error));
    if (!painter->is_working)
        return;
    for (int i = 0; i < 4; i++) {
        place_point(painter, &outline.points[i], i == 0 || i == 3 ? left : right, i < 2 ? bottom : top);
        outline.tags[i] = FT_CURVE_TAG_ON;
    }
    outline.contours[0] = 3;
    painter->is_working = push_clip(painter, &outline);
    FT_Outline_Done(library, &outline);
}

static void pop_clip(hb_paint_funcs_t *functions, void *data, void *unused) {
    (void)functions, (void)unused;
    GlyphPainter *painter = data;
    if (painter->clips.count > 1)
        bitmap_free(&painter->clips.items[--painter->clips.count]);
}

/* Fills the clip with the gradient if there is one, and otherwise with the colour. */
static void fill(const GlyphPainter *painter, const ColorGradient *gradient, Rgba color) {
    const Bitmap *clip = &LAST(painter->clips), *target = painter->target;
    PaintTransform inverse = gradient ? inverted(&LAST(painter->transforms)) : (PaintTransform){0};
    for (int y = 0; y < clip->height; y++) {
        const uint8_t *coverage = bitmap_at(clip, 0, y);
        Rgba *row = LAST(painter->groups) + (ptrdiff_t)(y + clip->top - target->top) * target->width +
                    clip->left - target->left;
        for (int x = 0; x < clip->width; x++) {
            if (!coverage[x])
                continue;
            if (gradient)
                color = color_gradient_at(gradient, transformed(&inverse, (float)(clip->left + x) + 0.5f,
                                                                (float)(clip->top + y) + 0.5f));
            Rgba source = color * ((float)coverage[x] / 255);
            row[x] = source + row[x] * (1 - source[3]);
        }
    }
}

static void fill_color(hb_paint_funcs_t *functions, void *data, hb_bool_t is_text_color, hb_color_t color,
                       void *unused) {
    (void)functions, (void)unused;
    GlyphPainter *painter = data;
    painter->uses_text_color |= is_text_color;
    if (painter->is_working)
        fill(painter, NULL, rgba_of(color));
}

static void fill_gradient(GlyphPainter *painter, hb_color_line_t *line, ColorGradient gradient) {
    unsigned count = hb_color_line_get_color_stops(line, 0, NULL, NULL);
    painter->is_working = painter->is_working && vec_reserve(&painter->stops, count, painter->error);
    if (!painter->is_working || !count)
        return;
    hb_color_stop_t *stops = painter->stops.items;
    hb_color_line_get_color_stops(line, 0, &count, stops);
    /* Stops at one offset keep their order, which makes a sharp edge. Fonts have them sorted, or nearly. */
    for (unsigned i = 0; i < count; i++) {
        hb_color_stop_t stop = stops[i];
        unsigned at = i;
        for (; at && stops[at - 1].offset > stop.offset; at--)
            stops[at] = stops[at - 1];
        stops[at] = stop;
        painter->uses_text_color |= stop.is_foreground;
    }
    gradient.stops = stops;
    gradient.stop_count = count;
    gradient.extend = hb_color_line_get_extend(line);
    fill(painter, &gradient, (Rgba){0});
}

static void fill_linear(hb_paint_funcs_t *functions, void *data, hb_color_line_t *line, float x0, float y0,
                        float x1, float y1, float x2, float y2, void *unused) {
    (void)functions, (void)unused;
    fill_gradient(
        data, line,
        (ColorGradient){.kind = GRADIENT_LINEAR, .from = {x0, y0}, .to = {x1, y1}, .across = {x2, y2}});
}

static void fill_radial(hb_paint_funcs_t *functions, void *data, hb_color_line_t *line, float x0, float y0,
                        float r0, float x1, float y1, float r1, void *unused) {
    (void)functions, (void)unused;
    fill_gradient(
        data, line,
        (ColorGradient){.kind = GRADIENT_RADIAL, .from = {x0, y0}, .to = {x1, y1}, .start = r0, .end = r1});
}

static void fill_sweep(hb_paint_funcs_t *functions, void *data, hb_color_line_t *line, float x, float y,
                       float start, float end, void *unused) {
    (void)functions, (void)unused;
    fill_gradient(data, line,
                  (ColorGradient){.kind = GRADIENT_SWEEP, .from = {x, y}, .start = start, .end = end});
}

static size_t pixel_count(const GlyphPainter *painter) {
    return bitmap_byte_count(painter->target) / 4;
}

static void push_group(hb_paint_funcs_t *functions, void *data, void *unused) {
    (void)functions, (void)unused;
    GlyphPainter *painter = data;
    if (painter->is_working && (painter->groups.count + 1) * pixel_count(painter) > MAX_IMAGE_PIXELS)
        painter->is_working =
            FAIL(painter->error, "a colour glyph's groups are past the limit of %d pixels in all",
                 MAX_IMAGE_PIXELS);
    painter->is_working =
        painter->is_working && vec_push(&painter->groups, painter->error, NULL) &&
        (LAST(painter->groups) = allocate(pixel_count(painter), sizeof(Rgba), painter->error));
}

static void pop_group(hb_paint_funcs_t *functions, void *data, hb_paint_composite_mode_t mode, void *unused) {
    (void)functions, (void)unused;
    GlyphPainter *painter = data;
    if (!painter->is_working || painter->groups.count < 2)
        return;
    Rgba *source = painter->groups.items[--painter->groups.count], *backdrop = LAST(painter->groups);
    for (size_t i = 0; i < pixel_count(painter); i++)
        backdrop[i] = rgba_composite(source[i], backdrop[i], mode);
    free(source);
}

static hb_paint_funcs_t *create_functions(void) {
    hb_paint_funcs_t *functions = hb_paint_funcs_create();
    hb_paint_funcs_set_push_transform_func(functions, push_transform, NULL, NULL);
    hb_paint_funcs_set_pop_transform_func(functions, pop_transform, NULL, NULL);
    hb_paint_funcs_set_push_clip_glyph_func(functions, push_clip_glyph, NULL, NULL);
    hb_paint_funcs_set_push_clip_rectangle_func(functions, push_clip_rectangle, NULL, NULL);
    hb_paint_funcs_set_pop_clip_func(functions, pop_clip, NULL, NULL);
    hb_paint_funcs_set_color_func(functions, fill_color, NULL, NULL);
    hb_paint_funcs_set_linear_gradient_func(functions, fill_linear, NULL, NULL);
    hb_paint_funcs_set_radial_gradient_func(functions, fill_radial, NULL, NULL);
    hb_paint_funcs_set_sweep_gradient_func(functions, fill_sweep, NULL, NULL);
    hb_paint_funcs_set_push_group_func(functions, push_group, NULL, NULL);
    hb_paint_funcs_set_pop_group_func(functions, pop_group, NULL, NULL);
    return functions;
}

/* Each stack starts with an entry that is never popped. */
static bool begin(GlyphPainter *painter, PaintTransform to_pixels) {
    if (!vec_push(&painter->transforms, painter->error, to_pixels) ||
        !vec_push(&painter->clips, painter->error, (Bitmap){0}) ||
        !bitmap_create_around(painter->clips.items, bitmap_area(painter->target), 1, painter->error))
        return false;
    memset(painter->clips.items->pixels, 255, pixel_count(painter));
    push_group(NULL, painter, NULL);
    return painter->is_working;
}

static void painter_free(GlyphPainter *painter) {
    for (size_t i = 0; i < painter->clips.count; i++)
        bitmap_free(&painter->clips.items[i]);
    for (size_t i = 0; i < painter->groups.count; i++)
        free(painter->groups.items[i]);
    vec_free(&painter->transforms);
    vec_free(&painter->clips);
    vec_free(&painter->groups);
    vec_free(&painter->stops);
}

bool paint_glyph(Source *source, FT_Face outlines, const RasterRequest *request, hb_color_t text_color,
                 Bitmap *bitmap, bool *uses_text_color, Error *error) {
    GlyphPainter painter = {.outlines = outlines, .target = bitmap, .is_working = true, .error = error};
    float scale = request->size / (float)source->units_per_em;
    hb_paint_funcs_t *functions = create_functions();
    bool ok = (functions != hb_paint_funcs_get_empty() || FAIL_MEMORY(error)) &&
              begin(&painter, (PaintTransform){.xx = scale, .yy = -scale, .dx = request->shift_x});
    if (ok)
        hb_font_paint_glyph(source->shaper, request->glyph, functions, &painter, 0, text_color);
    ok = ok && painter.is_working;
    for (size_t i = 0; ok && i < 4 * pixel_count(&painter); i++)
        bitmap->pixels[i] = (uint8_t)(clamp_float(painter.groups.items[0][i / 4][i % 4], 0, 1) * 255 + 0.5f);
    *uses_text_color = painter.uses_text_color;
    hb_paint_funcs_destroy(functions);
    painter_free(&painter);
    return ok;
}

#endif
