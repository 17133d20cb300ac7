#include "render/text/quad_builder.h"

#include "render/shapes/sprite.h"
#include "render/text/pen.h"

/* How far a span's gradient looks each way for its end, which keeps the time linear. */
enum { MOST_GRADIENT_RUNS = 64 };

/* One run in one layer. */
typedef struct {
    Renderer *renderer;
    const BuildOptions *options;
    const Line *line;
    const Run *run;
    const Ink *ink;
    Layer layer;
    LayerShape shape; /* in texels */
    Error *error;
} Pass;

static void drop_empty_range(QuadBuffer *builder) {
    if (builder->ranges.count && !builder->ranges.items[builder->ranges.count - 1].quad_count)
        builder->ranges.count--;
}

/* The range that the pass's quads join: the last one if it fits, else a new one. */
static LayerRange *range_for(const Pass *pass, LayerRange wanted) {
    QuadBuffer *builder = &pass->renderer->builder;
    wanted.bounds = EVERYWHERE;
    wanted.span = pass->run->span;
    wanted.is_plain = wanted.x == 0 && wanted.y == 0 && wanted.scale_x == 1 && wanted.scale_y == 1 &&
                      !layer_has_gradient(pass->ink, wanted.layer);
    LayerRange *last = builder->ranges.count ? &builder->ranges.items[builder->ranges.count - 1] : NULL;
    if (builder->ranges.count && last->layer == wanted.layer && last->span == wanted.span &&
        last->x == wanted.x && last->y == wanted.y && last->scale_x == wanted.scale_x &&
        last->added_flags == wanted.added_flags)
        return last;
    drop_empty_range(builder);
    return vec_push(&builder->ranges, pass->error, wanted) ? &builder->ranges.items[builder->ranges.count - 1]
                                                           : NULL;
}

static float texel_baseline(const Pass *pass) {
    float baseline = pass->line->baseline * pass->options->scale;
    return (pass->options->exact ? snapped(baseline) : baseline) + pass->shape.offset.y;
}

static bool share_gradient(const Ink *a, const Ink *b) {
    return a->given & b->given & INK_BIT(gradient) && a->gradient_horizontal == b->gradient_horizontal &&
           same_bytes(&a->gradient_from, &b->gradient_from, sizeof(Color)) &&
           same_bytes(&a->gradient_to, &b->gradient_to, sizeof(Color));
}

Rect gradient_area(const BuildOptions *options, const Line *line, const Run *run) {
    const Layout *layout = options->layout;
    const Span *spans = options->spans;
    Rect area = {layout->box.left, -options->font->source->metrics.cap_height * run->size, layout->box.right,
                 0};
    if (!spans || !(spans[run->span].ink.given & INK_BIT(gradient)))
        return area;
    const Ink *ink = &spans[run->span].ink;
    const Run *start = layout->runs + line->first_run, *first = run, *last = run;
    while (first > start && run - first < MOST_GRADIENT_RUNS &&
           share_gradient(ink, &spans[first[-1].span].ink))
        first--;
    while (last + 1 < start + line->run_count && last - run < MOST_GRADIENT_RUNS &&
           share_gradient(ink, &spans[last[1].span].ink))
        last++;
    return (Rect){first->x, area.top, last->x + last->width, 0};
}

static NEVER_INLINE void place_gradient(const Pass *pass, LayerRange *range) {
    const BuildOptions *options = pass->options;
    Rect area =
        options->gradient_area ? *options->gradient_area : gradient_area(options, pass->line, pass->run);
    area = rect_moved(rect_scaled(area, options->scale), options->shift_x - range->x, 0);
    area = rect_scaled(area, 1 / range->scale_x);
    range->gradient_start = pass->ink->gradient_horizontal ? area.left : area.top;
    range->gradient_end = pass->ink->gradient_horizontal ? area.right : area.bottom;
}

/* Exact text shares one origin. Any other line has its own, which need not be on a whole texel. */
static LayerRange *open_range(const Pass *pass, float stretch, uint8_t added_flags) {
    const BuildOptions *options = pass->options;
    LayerRange range = {
        .scale_x = stretch, .scale_y = stretch, .layer = (uint8_t)pass->layer, .added_flags = added_flags};
    Point corner = options->is_culled ? (Point){options->cull.left, options->cull.top} : (Point){0, 0};
    if (options->exact && stretch == 1 && !layer_has_gradient(pass->ink, pass->layer)) {
        range.x = corner.x;
        range.y = corner.y;
    } else {
        range.x = snapped(pass->line->x * options->scale + pass->shape.offset.x);
        range.x += options->is_culled ? snapped((corner.x - range.x) / stretch) * stretch : 0;
        range.y = texel_baseline(pass);
        if (layer_has_gradient(pass->ink, pass->layer))
            place_gradient(pass, &range);
    }
    return range_for(pass, range);
}

static float stretch_for(const Source *source, float size, LayerShape shape) {
    if (size > LARGEST_EM && source->pixel_art && source->native_size > 0 && shape.outline + shape.blur == 0)
        return size / source->native_size;
    float excess =
        max_float(size / LARGEST_EM, max_float(shape.outline / WIDEST_OUTLINE, shape.blur / WIDEST_BLUR));
    return excess <= 1 ? 1 : exp2f(ceilf(log2f(excess)));
}

static bool add_glyphs(const Pass *pass) {
    const BuildOptions *options = pass->options;
    const Run *run = pass->run;
    float size = run->size * options->scale, stretch = stretch_for(run->source, size, pass->shape);
    bool exact = options->exact && stretch == 1;
    bool nearest = stretch != 1 && run->source->pixel_art && pass->shape.blur == 0;
    StrikeKey key = {run->source->serial,        size / stretch, pass->shape.outline / stretch,
                     pass->shape.blur / stretch, exact,          pass->layer != LAYER_FILL};
    LayerRange *range = open_range(pass, stretch, nearest ? QUAD_NEAREST : 0);
    Strike *strike = range ? strikes_find(&pass->renderer->strikes, &key, run->source, pass->error) : NULL;
    if (!strike)
        return false;
    float baseline = (texel_baseline(pass) - range->y) / stretch;
    if (!(fabsf(baseline) < FARTHEST_TEXEL))
        return true;
    float shift = exact && fabsf(pass->shape.offset.x) < FARTHEST_TEXEL ? pass->shape.offset.x : 0;
    float scale = options->scale / stretch;
    float x =
        (run->x * options->scale + options->shift_x + (pass->shape.offset.x - shift) - range->x) / stretch;
    Pen pen = {strike,
               run->source,
               scale,
               x,
               (int)shift,
               (int)snapped(baseline),
               stepper_for(x, scale, phases_for(run->source, key.size, exact || nearest)),
               run->raises_glyphs || options->is_culled || pass->line->end_byte > options->revealed_bytes,
               {-FARTHEST_TEXEL, -FARTHEST_TEXEL, FARTHEST_TEXEL, FARTHEST_TEXEL},
               options->revealed_bytes};
    if (options->is_culled) {
        Rect cull = rect_scaled(rect_moved(options->cull, -range->x, -range->y), 1 / stretch);
        pen.near = rect_intersection(pen.near, rect_grown(cull, 2 * key.size + key.outline + key.blur));
    }
    return pen_add_glyphs(pass->renderer, &pen, options->layout->glyphs + run->first_glyph, run->glyph_count,
                          range, pass->error);
}

/* The run's left and right, in texels, as far as it is revealed. */
static Rect revealed_extent(const Pass *pass) {
    const BuildOptions *options = pass->options;
    const Run *run = pass->run;
    float left = 0, right = run->width;
    if (pass->line->end_byte > options->revealed_bytes) {
        left = run->width;
        right = 0;
        const Glyph *glyph = options->layout->glyphs + run->first_glyph;
        for (const Glyph *end = glyph + run->glyph_count; glyph < end; glyph++) {
            if (glyph->cluster < options->revealed_bytes) {
                left = min_float(left, max_float(glyph->x, 0));
                right = max_float(right, min_float(glyph->x + glyph->advance, run->width));
            }
        }
    }
    return (Rect){.left = (run->x + left) * options->scale, .right = (run->x + right) * options->scale};
}

/* A bar along the run, from `top` to `bottom` texels below the baseline. */
static bool add_bar(const Pass *pass, float top, float bottom) {
    Rect bar = revealed_extent(pass);
    if (bar.left >= bar.right)
        return true;
    LayerRange *range = open_range(pass, 1, QUAD_SOLID);
    if (!range)
        return false;
    bar = rect_grown((Rect){bar.left, top, bar.right, bottom}, snapped(pass->shape.outline));
    bar = rect_moved(bar, pass->shape.offset.x - range->x, texel_baseline(pass) - range->y);
    bar = rect_snapped(
        rect_intersection(bar, (Rect){-FARTHEST_TEXEL, -FARTHEST_TEXEL, FARTHEST_TEXEL, FARTHEST_TEXEL}));
    if (rect_is_empty(bar))
        return true;
    range->quad_count++;
    return vec_push(&pass->renderer->builder.quads, pass->error,
                    (Quad){(int16_t)bar.left, (int16_t)bar.top, (uint16_t)(bar.right - bar.left),
                           (uint16_t)(bar.bottom - bar.top), 0, QUAD_SOLID | QUAD_TIGHT});
}

static bool add_stroke(const Pass *pass, float offset, float thickness) {
    float size = pass->run->size * pass->options->scale, top = snapped(offset * size);
    return add_bar(pass, top, top + max_float(snapped(thickness * size), 1));
}

static bool add_decorations(const Pass *pass) {
    const BuildOptions *options = pass->options;
    if (pass->layer == LAYER_HIGHLIGHT)
        return add_bar(pass, -pass->run->ascent * options->scale, pass->run->descent * options->scale);
    if (pass->shape.blur > 0)
        return true;
    /* The chosen font's metrics and not a fallback's, so that the line does not jump. */
    const Font *font = options->spans && options->spans[pass->run->span].font
                           ? options->spans[pass->run->span].font
                           : options->font;
    const SourceMetrics *metrics = &font->source->metrics;
    return (!pass->ink->underline ||
            add_stroke(pass, metrics->underline_offset, metrics->underline_thickness)) &&
           (!pass->ink->strike || add_stroke(pass, metrics->strike_offset, metrics->strike_thickness));
}

static bool add_icon(const Pass *pass) {
    const BuildOptions *options = pass->options;
    const Run *run = pass->run;
    const Glyph *glyph = &options->layout->glyphs[run->first_glyph];
    if (pass->layer != LAYER_FILL || !options->spans || glyph->cluster >= options->revealed_bytes)
        return true;
    const Image *icon = options->spans[run->span].icon;
    float height = (run->ascent + run->descent) * options->scale;
    Rect box = {0, 0, height * (float)icon->bitmap.width / (float)icon->bitmap.height, height};
    box = rect_moved(box, (run->x + glyph->x) * options->scale,
                     texel_baseline(pass) - run->ascent * options->scale);
    box = options->exact ? rect_snapped(box) : box;
    if (rect_is_empty(box))
        return true;

    Area whole = {0, 0, icon->bitmap.width, icon->bitmap.height};
    Point scale = {(box.right - box.left) / (float)whole.width, (box.bottom - box.top) / (float)whole.height};
    int level = icon->smooth ? sprite_level(scale) : 0;
    LayerRange *range = range_for(pass, (LayerRange){.x = box.left,
                                                     .y = box.top,
                                                     .scale_x = ldexpf(scale.x, level),
                                                     .scale_y = ldexpf(scale.y, level),
                                                     .layer = LAYER_PICTURE,
                                                     .flags = QUAD_COLOR,
                                                     .added_flags = icon->smooth ? 0 : QUAD_NEAREST});
    size_t first = pass->renderer->builder.quads.count;
    if (!range || !sprite_append(pass->renderer, icon, whole, level, pass->error))
        return false;
    range->quad_count += (uint32_t)(pass->renderer->builder.quads.count - first);
    return true;
}

/* `merged` is room for the ink of a span. */
static bool add_run(Pass *pass, Ink *merged) {
    const BuildOptions *options = pass->options;
    const Ink *ink = pass->ink = span_ink(options->ink, options->spans, pass->run->span, merged);
    if (pass->layer != LAYER_FILL && !(ink_layers(ink) & LAYER_BIT(pass->layer)))
        return true;
    pass->shape = layer_texel_shape(ink, pass->layer, options->scale, options->exact);
    bool has_decorations = pass->layer == LAYER_HIGHLIGHT || ink->underline || ink->strike;
    if (has_decorations && !options->omits_decorations && !add_decorations(pass))
        return false;
    if (pass->layer == LAYER_HIGHLIGHT || options->omits_glyphs || !pass->run->glyph_count)
        return true;
    return pass->run->source ? add_glyphs(pass) : add_icon(pass);
}

bool build_quads(Renderer *renderer, const BuildOptions *options, Error *error) {
    builder_clear(&renderer->builder);
    const Layout *layout = options->layout;
    Ink merged;
    Pass pass = {.renderer = renderer, .options = options, .error = error};
    for (uint32_t layers = options->layers; layers; layers &= layers - 1) {
        pass.layer = (Layer)__builtin_ctz(layers);
        for (uint32_t line = options->first_line; line < options->end_line; line++) {
            pass.line = &layout->lines[line];
            if (pass.line->first_byte >= options->revealed_bytes)
                break;
            for (uint32_t run = 0; run < pass.line->run_count; run++) {
                pass.run = &layout->runs[pass.line->first_run + run];
                if (!add_run(&pass, &merged))
                    return false;
            }
        }
    }
    drop_empty_range(&renderer->builder);
    return true;
}

BuildOptions lone_glyph(LoneGlyph *lone, BuildOptions whole, const Run *run, const Glyph *glyph) {
    lone->glyph = (Glyph){.id = glyph->id, .advance = glyph->advance};
    lone->run = (Run){.source = run->source,
                      .size = run->size,
                      .ascent = run->ascent,
                      .descent = run->descent,
                      .glyph_count = 1,
                      .span = run->span};
    lone->line = (Line){.run_count = 1};
    lone->layout = (Layout){&lone->glyph, &lone->run, &lone->line, 1, 1, 1, .largest_size = run->size};
    whole.layout = &lone->layout;
    whole.first_line = 0;
    whole.end_line = 1;
    whole.revealed_bytes = UINT32_MAX;
    whole.omits_decorations = true;
    whole.is_culled = false;
    return whole;
}
