#include "render/text/quad_builder.h"

#include "render/shapes/image_part.h"

/* How far a span's gradient looks each way for its end, which keeps the time linear. */
enum { MOST_GRADIENT_RUNS = 64 };

/* One run in one layer. */
typedef struct {
    Renderer *renderer;
    const BuildOptions *options;
    const Line *line;
    const Run *run;
    Layer layer;
    Error *error;

    /* These are in the line's coordinates if the pass is turned, and otherwise in the screen's. */
    bool is_turned;
    const Ink *ink;
    LayerShape shape; /* in texels */
    Point start;      /* of the line, on its baseline, in logical pixels */
} RunPass;

static void drop_empty_range(QuadBuffer *builder) {
    if (builder->ranges.count && !builder->ranges.items[builder->ranges.count - 1].quad_count)
        builder->ranges.count--;
}

static LayerRange *push_range(const RunPass *pass, const LayerRange *range) {
    QuadBuffer *builder = &pass->renderer->builder;
    drop_empty_range(builder);
    return vec_push(&builder->ranges, pass->error, *range) ? &builder->ranges.items[builder->ranges.count - 1]
                                                           : NULL;
}

static float texel_baseline(const RunPass *pass) {
    float baseline = pass->start.y * pass->options->scale;
    return (pass->options->exact ? snapped(baseline) : baseline) + pass->shape.offset.y;
}

static Rect cull_rect(const RunPass *pass) {
    return pass->is_turned ? rect_in_vertical_line(pass->options->cull) : pass->options->cull;
}

static bool share_gradient(const Span *spans, const Run *a, const Run *b) {
    const Ink *first = &spans[a->span].ink, *second = &spans[b->span].ink;
    return a->is_annotation == b->is_annotation && second->given & INK_BIT(gradient) &&
           first->gradient_horizontal == second->gradient_horizontal &&
           same_bytes(&first->gradient_from, &second->gradient_from, sizeof(Color)) &&
           same_bytes(&first->gradient_to, &second->gradient_to, sizeof(Color));
}

Rect gradient_area(const BuildOptions *options, const Line *line, const Run *run, bool is_turned) {
    const Layout *layout = options->layout;
    const Span *spans = options->spans;
    Rect area = layout->is_vertical ? rect_in_vertical_line(layout->box) : layout->box;
    /* A reading has a baseline of its own, and takes the colours of its base along the line. */
    float baseline =
        line->baseline + (run->is_annotation && run->glyph_count ? layout->glyphs[run->first_glyph].y : 0);
    area.top = layout->is_vertical ? line->baseline - run->ascent
                                   : baseline - options->font->source->metrics.cap_height * run->size;
    area.bottom = layout->is_vertical ? line->baseline + run->descent : baseline;
    if (spans && spans[run->span].ink.given & INK_BIT(gradient)) {
        const Run *start = layout->runs + line->first_run, *base = run;
        for (const Run *other = start; base->is_annotation && other < run; other++)
            base = other->span == run->span ? other : base;
        const Run *first = base, *last = base;
        while (first > start && base - first < MOST_GRADIENT_RUNS && share_gradient(spans, base, first - 1))
            first--;
        while (last + 1 < start + line->run_count && last - base < MOST_GRADIENT_RUNS &&
               share_gradient(spans, base, last + 1))
            last++;
        area.left = first->x;
        area.right = last->x + last->width;
    }
    return is_turned ? area : layout_rect(layout, area);
}

/* The range that the pass's quads join: the last one if it fits, or else a new one. Exact text shares one
 * origin. Any other line has its own, which need not be on a whole texel. */
static LayerRange *open_range(const RunPass *pass, float stretch, uint8_t added_flags) {
    const BuildOptions *options = pass->options;
    bool has_gradient = layer_has_gradient(pass->ink, pass->layer);
    Point at = {0, 0};
    if (options->is_culled)
        at = (Point){cull_rect(pass).left, cull_rect(pass).top};
    if (!options->exact || stretch != 1 || has_gradient) {
        float x = snapped(pass->start.x * options->scale + pass->shape.offset.x);
        at = (Point){options->is_culled ? x + snapped((at.x - x) / stretch) * stretch : x,
                     texel_baseline(pass)};
    }
    LayerRanges *ranges = &pass->renderer->builder.ranges;
    LayerRange *last = ranges->count ? &ranges->items[ranges->count - 1] : NULL;
    if (last && last->layer == pass->layer && last->span == pass->run->span && last->x == at.x &&
        last->y == at.y && last->scale_x == stretch && last->added_flags == added_flags &&
        last->is_turned == pass->is_turned && !(has_gradient && pass->run->is_annotation))
        return last;
    LayerRange range = {EVERYWHERE,
                        at.x,
                        at.y,
                        stretch,
                        stretch,
                        .span = pass->run->span,
                        .layer = (uint8_t)pass->layer,
                        .added_flags = added_flags,
                        .is_plain =
                            at.x == 0 && at.y == 0 && stretch == 1 && !has_gradient && !pass->is_turned,
                        .is_turned = pass->is_turned,
                        .baseline = pass->start.y};
    if (has_gradient) {
        Rect area =
            rect_scaled(gradient_area(options, pass->line, pass->run, pass->is_turned), options->scale);
        /* It follows the baseline to where that snaps. */
        place_gradient(&range, pass->ink, rect_moved(area, 0, at.y - pass->start.y * options->scale));
    }
    return push_range(pass, &range);
}

/* The glyphs' positions count from `x` on the pass's baseline. */
static bool add_glyphs(const RunPass *pass, Pen *pen, float x, const Glyph *glyphs, size_t count) {
    const BuildOptions *options = pass->options;
    LayerRange *range = open_range(pass, pen->stretch, pen->added_flags);
    if (!range)
        return false;
    float baseline = (texel_baseline(pass) - range->y) / pen->stretch, offset = pass->shape.offset.x;
    if (!(fabsf(baseline) < FARTHEST_TEXEL))
        return true;
    float shift = pen->strike->key.hinted && fabsf(offset) < FARTHEST_TEXEL ? offset : 0;
    pen_move(pen, (x * options->scale + (offset - shift) - range->x) / pen->stretch, (int)shift,
             (int)snapped(baseline));
    pen->checks_glyphs =
        pass->run->raises_glyphs || options->is_culled || pass->line->end_byte > options->revealed_bytes;
    if (pen->checks_glyphs) {
        const StrikeKey *key = &pen->strike->key;
        pen->revealed_bytes = options->revealed_bytes;
        pen->near = (Rect){-FARTHEST_TEXEL, -FARTHEST_TEXEL, FARTHEST_TEXEL, FARTHEST_TEXEL};
        Rect cull = rect_scaled(rect_moved(cull_rect(pass), -range->x, -range->y), 1 / pen->stretch);
        if (options->is_culled)
            pen->near =
                rect_intersection(pen->near, rect_grown(cull, 2 * key->size + key->outline + key->blur));
    }
    return pen_add_glyphs(pass->renderer, pen, glyphs, count, range, pass->error);
}

static bool add_run_glyphs(RunPass *pass) {
    const BuildOptions *options = pass->options;
    const Run *run = pass->run;
    const Glyph *glyph = options->layout->glyphs + run->first_glyph;
    Pen pen;
    if (!pen_open(&pen, pass->renderer, run, pass->layer, pass->shape, options->scale, options->exact,
                  pass->error))
        return false;
    if (LIKELY(!options->layout->is_vertical) || pass->is_turned)
        return add_glyphs(pass, &pen, run->x, glyph, run->glyph_count);
    /* Each upright glyph has a baseline of its own. */
    for (const Glyph *end = glyph + run->glyph_count; glyph < end; glyph++) {
        pass->start = layout_point(options->layout, run->x + glyph->x, pass->line->baseline + glyph->y);
        if (!add_glyphs(pass, &pen, pass->start.x, &(Glyph){.id = glyph->id, .cluster = glyph->cluster}, 1))
            return false;
    }
    return true;
}

/* The run's left and right, in texels, as far as it is revealed. */
static Rect revealed_extent(const RunPass *pass) {
    const BuildOptions *options = pass->options;
    const Run *run = pass->run;
    float left = 0, right = run->width;
    if (pass->line->end_byte > options->revealed_bytes) {
        left = run->width;
        right = 0;
        float pen = 0;
        const Glyph *glyph = options->layout->glyphs + run->first_glyph;
        for (const Glyph *end = glyph + run->glyph_count; glyph < end; pen += glyph++->advance) {
            /* The origin of an upright or a raised glyph need not be where its advance starts. */
            float x = run->is_upright || run->raises_glyphs ? pen : glyph->x;
            if (glyph->cluster < options->revealed_bytes) {
                left = min_float(left, max_float(x, 0));
                right = max_float(right, min_float(x + glyph->advance, run->width));
            }
        }
    }
    return (Rect){.left = (run->x + left) * options->scale, .right = (run->x + right) * options->scale};
}

/* A bar along the run, from `top` to `bottom` texels below the baseline. */
static bool add_bar(const RunPass *pass, float top, float bottom) {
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

/* `offset` and `thickness` are in ems. */
static bool add_stroke(const RunPass *pass, float offset, float thickness) {
    float size = pass->run->size * pass->options->scale, top = snapped(offset * size);
    return add_bar(pass, top, top + max_float(snapped(thickness * size), 1));
}

static bool add_decorations(const RunPass *pass) {
    const BuildOptions *options = pass->options;
    const Run *run = pass->run;
    if (pass->layer == LAYER_HIGHLIGHT)
        return add_bar(pass, -run->ascent * options->scale, run->descent * options->scale);
    if (pass->shape.blur > 0)
        return true;
    /* The chosen font's metrics are used and not a fallback's, so that the line does not jump. */
    const Font *font =
        options->spans && options->spans[run->span].font ? options->spans[run->span].font : options->font;
    const SourceMetrics *metrics = &font->source->metrics;
    float underline = metrics->underline_offset, strike = metrics->strike_offset;
    if (options->layout->is_vertical) {
        /* Upright glyphs fill an em about the line's middle. */
        float middle = -options->layout->center / run->size;
        underline = max_float(underline, middle + 0.5f + metrics->underline_thickness);
        strike = middle - metrics->strike_thickness / 2;
    }
    return (!pass->ink->underline || add_stroke(pass, underline, metrics->underline_thickness)) &&
           (!pass->ink->strike || add_stroke(pass, strike, metrics->strike_thickness));
}

/* Where an icon is seen, in logical pixels from its glyph's origin. */
static Rect icon_box(const Layout *layout, const Run *run, float aspect) {
    float height = run->ascent + run->descent;
    if (!layout->is_vertical)
        return (Rect){0, -run->ascent, height * aspect, run->descent};
    float length = min_float(height / aspect, run->width), spare = (height - length * aspect) / 2;
    return layout_rect(layout, (Rect){(run->width - length) / 2, spare - run->ascent,
                                      (run->width + length) / 2, run->descent - spare});
}

bool build_icon(Renderer *renderer, const BuildOptions *options, const Run *run, Point origin,
                LayerRange *range, Error *error) {
    const Image *icon = options->spans[run->span].icon;
    Area whole = {0, 0, icon->bitmap.width, icon->bitmap.height};
    Rect box = icon_box(options->layout, run, (float)whole.width / (float)whole.height);
    box = rect_moved(rect_scaled(box, options->scale), origin.x, origin.y);
    box = options->exact ? rect_snapped(box) : box;
    Point scale = {(box.right - box.left) / (float)whole.width, (box.bottom - box.top) / (float)whole.height};
    int level = icon->smooth ? image_level(scale) : 0;
    size_t first = renderer->builder.quads.count;
    if (!rect_is_empty(box) && !image_part_append(renderer, (ImagePart){icon, whole, level, false}, error))
        return false;
    *range = (LayerRange){EVERYWHERE,
                          box.left,
                          box.top,
                          ldexpf(scale.x, level),
                          ldexpf(scale.y, level),
                          .quad_count = (uint32_t)(renderer->builder.quads.count - first),
                          .layer = LAYER_PICTURE,
                          .flags = QUAD_COLOR,
                          .added_flags = icon->smooth ? 0 : QUAD_NEAREST,
                          .baseline = origin.y / options->scale};
    return true;
}

static bool add_icon(const RunPass *pass) {
    const BuildOptions *options = pass->options;
    const Glyph *glyph = &options->layout->glyphs[pass->run->first_glyph];
    if (pass->layer != LAYER_FILL || !options->spans || glyph->cluster >= options->revealed_bytes)
        return true;
    Point origin =
        layout_point(options->layout, (pass->run->x + glyph->x) * options->scale, texel_baseline(pass));
    LayerRange range;
    return build_icon(pass->renderer, options, pass->run, origin, &range, pass->error) &&
           push_range(pass, &range);
}

/* `turned` is room for the ink as a turned pass sees it. */
static void orient(RunPass *pass, const Ink *ink, bool is_turned, Ink *turned) {
    pass->is_turned = is_turned;
    pass->ink = is_turned ? turn_ink(ink, turned) : ink;
    pass->shape = layer_texel_shape(pass->ink, pass->layer, pass->options->scale, pass->options->exact);
    pass->start = (Point){pass->line->x, pass->line->baseline};
}

/* `room` holds two inks. */
static bool add_run(RunPass *pass, Ink *room) {
    const BuildOptions *options = pass->options;
    const Ink *ink = span_ink(options->ink, options->spans, pass->run->span, room);
    if (pass->layer != LAYER_FILL && !(ink_layers(ink) & LAYER_BIT(pass->layer)))
        return true;
    if (pass->layer == LAYER_HIGHLIGHT || ink->underline || ink->strike) {
        orient(pass, ink, options->layout->is_vertical, room + 1);
        if (!add_decorations(pass))
            return false;
    }
    if (pass->layer == LAYER_HIGHLIGHT || options->omits_glyphs || !pass->run->glyph_count)
        return true;
    orient(pass, ink, run_is_turned(options->layout, pass->run), room + 1);
    return pass->run->source ? add_run_glyphs(pass) : add_icon(pass);
}

bool build_quads(Renderer *renderer, const BuildOptions *options, Error *error) {
    renderer->builder.ranges.count = 0;
    const Layout *layout = options->layout;
    Ink room[2];
    RunPass pass = {.renderer = renderer, .options = options, .error = error};
    for (uint32_t layers = options->layers; layers; layers &= layers - 1) {
        pass.layer = (Layer)__builtin_ctz(layers);
        for (uint32_t line = options->first_line; line < options->end_line; line++) {
            pass.line = &layout->lines[line];
            if (pass.line->first_byte >= options->revealed_bytes)
                break;
            for (uint32_t run = 0; run < pass.line->run_count; run++) {
                pass.run = &layout->runs[pass.line->first_run + run];
                if (!add_run(&pass, room))
                    return false;
            }
        }
    }
    drop_empty_range(&renderer->builder);
    return true;
}
