#include "render/text/glyph_drawing.h"

#include "render/text/vector.h"

static bool send_range(const TextJob *job, bool is_composited, const Placement *placement,
                       const LayerRange *range, size_t first, const LayerColors *colors) {
    Renderer *renderer = job->renderer;
    if (!range->quad_count)
        return true;
    PaintedRange painted;
    LayerColors opaque = *colors;
    opaque.opacity = 1;
    paint_range(&painted, placement, range, renderer->builder.quads.items + first,
                is_composited ? &opaque : colors);
    if (!is_composited)
        return emit_painted(&renderer->list, &renderer->stack, &painted, &range->bounds, job->error);
    /* Fading its coverage, and not its colour, keeps it one shape with its neighbours. */
    painted.fade = (uint8_t)((1 - colors->opacity) * 255 + 0.5f);
    return composite_add(renderer, &painted, job->error);
}

bool draw_built_range(const TextJob *job, const Placement *placement, const LayerRange *range, size_t first,
                      const LayerColors *colors) {
    return send_range(job, job->composites, placement, range, first, colors);
}

bool open_glyph_pen(GlyphDrawing *drawing, Layer layer) {
    const Placement *placement = &drawing->placement;
    Pen *pen = &drawing->pen;
    if (drawing->pen_scale == placement->scale && drawing->pen_is_exact == placement->exact)
        return true;
    drawing->pen_scale = placement->scale;
    drawing->pen_is_exact = placement->exact;
    LayerShape shape = layer_texel_shape(drawing->ink, layer, placement->scale, placement->exact);
    bool is_open = pen_open(pen, drawing->job->renderer, drawing->run, layer, shape, placement->scale,
                            placement->exact, drawing->job->error);
    drawing->range = (LayerRange){EVERYWHERE,
                                  shape.offset.x,
                                  shape.offset.y,
                                  pen->stretch,
                                  pen->stretch,
                                  .layer = (uint8_t)layer,
                                  .added_flags = pen->added_flags};
    return is_open;
}

/* Appends the quads of one layer to the builder, and describes them in the drawing's `range`. */
static bool build_glyph(GlyphDrawing *drawing, Layer layer) {
    const TextJob *job = drawing->job;
    const Placement *placement = &drawing->placement;
    Pen *pen = &drawing->pen;
    if (!drawing->run->source) {
        BuildOptions options = job->options;
        options.scale = placement->scale;
        options.exact = placement->exact;
        return build_icon(job->renderer, &options, drawing->run, (Point){drawing->shift_x, 0},
                          &drawing->range, job->error);
    }
    if (!open_glyph_pen(drawing, layer))
        return false;
    drawing->range.quad_count = 0;
    if (layer_has_gradient(drawing->ink, layer))
        place_gradient(
            &drawing->range, drawing->ink,
            rect_moved(rect_scaled(drawing->gradient_area, placement->scale), drawing->shift_x, 0));
    pen_move(pen, drawing->shift_x / pen->stretch, 0, 0);
    return pen_add_glyphs(job->renderer, pen, &(Glyph){.id = drawing->glyph}, 1, &drawing->range, job->error);
}

/* Sets `is_drawn` to false for a glyph that must be a bitmap after all. */
static NEVER_INLINE bool draw_triangles(const GlyphDrawing *drawing, Layer layer, bool *is_drawn) {
    const Run *run = drawing->run;
    LayerShape shape = layer_shape(drawing->ink, layer);
    if (shape.blur > 0)
        return true;
    Transform moved = transform_translated(drawing->transform, shape.offset.x, shape.offset.y);
    VectorGlyph vector = {run->source,
                          drawing->glyph,
                          shape.outline / run->size,
                          transform_scaled(moved, run->size, run->size),
                          drawing->ink,
                          rect_scaled(drawing->gradient_area, 1 / run->size),
                          layer,
                          drawing->opacity,
                          drawing->job->request->paint->z};
    return draw_vector_glyph(drawing->job->renderer, &vector, is_drawn, drawing->job->error);
}

/* A pixel font's bitmap is exact, where triangles would soften its edges. */
static bool wants_triangles(const GlyphDrawing *drawing) {
    const Run *run = drawing->run;
    float em = run->size * drawing->placement.scale;
    if (!run->source || drawing->job->composites)
        return false;
    return em > LARGEST_BITMAP_EM || (drawing->job->request->paint->vector &&
                                      !(drawing->placement.exact && source_has_hard_edges(run->source, em)));
}

bool draw_glyph_layer(GlyphDrawing *drawing, Layer layer) {
    const TextJob *job = drawing->job;
    bool is_drawn = !drawing->run->source && (layer != LAYER_FILL || !job->options.spans);
    if (wants_triangles(drawing) && !draw_triangles(drawing, layer, &is_drawn))
        return false;
    size_t first = job->renderer->builder.quads.count;
    return is_drawn || (build_glyph(drawing, layer) &&
                        draw_built_range(job, &drawing->placement, &drawing->range, first,
                                         &(LayerColors){.ink = drawing->ink, .opacity = drawing->opacity}));
}

/* Appends a picture of all the glyph's layers to the builder. */
static bool build_picture(GlyphDrawing *drawing, LayerRange *picture) {
    Renderer *renderer = drawing->job->renderer;
    CompositeRequest request = {.first_part = renderer->text.compositor.parts.count};
    Placement unmoved;
    place_plainly(&unmoved, 1, 0, 0);
    for (uint32_t layers = ink_layers(drawing->ink) & ~LAYER_BIT(LAYER_HIGHLIGHT); layers;
         layers &= layers - 1) {
        size_t first = renderer->builder.quads.count;
        drawing->pen_scale = 0;
        if (!build_glyph(drawing, (Layer)__builtin_ctz(layers)) ||
            !send_range(drawing->job, true, &unmoved, &drawing->range, first,
                        &(LayerColors){.ink = drawing->ink, .opacity = 1}))
            return false;
    }
    drawing->pen_scale = 0;
    return composite_finish(renderer, request, picture, drawing->job->error);
}

bool draw_glyph_as_one(GlyphDrawing *drawing) {
    const TextJob *job = drawing->job;
    Renderer *renderer = job->renderer;
    Placement *placement = &drawing->placement;
    /* A picture of the largest bitmap is stretched, where a larger one would cost too much. */
    float largest_scale = LARGEST_BITMAP_EM / (drawing->run->size + job->effects_margin);
    if (placement->scale > largest_scale) {
        float scale = exp2f(floorf(log2f(largest_scale)));
        place_as(placement, transform_scaled(drawing->transform, 1 / scale, 1 / scale), scale, FIT_FILTERED);
        drawing->shift_x = 0;
    }
    struct {
        uint32_t glyph;
        float size, shift_x;
        Rect gradient_area;
    } body = {drawing->glyph, drawing->run->size, drawing->shift_x, drawing->gradient_area};
    TextKeyHead head;
    CacheKey key = cache_key_hashed(
        text_key(&head, (TextKeyParts){drawing->run->source->serial, placement->scale, placement->exact,
                                       .ink = drawing->ink, .is_composite = true, .body = &body,
                                       .body_size = sizeof body}));
    Quads *built = &renderer->builder.quads;
    size_t first = built->count;
    QuadSet set;
    LayerRange picture;
    if (quad_cache_find(&renderer->quad_cache, &key, &renderer->atlas, &set)) {
        picture = *set.ranges;
        for (uint32_t i = 0; i < picture.quad_count; i++)
            if (!vec_push(built, job->error, set.quads[i]))
                return false;
    } else if (!build_picture(drawing, &picture)) {
        return false;
    } else if (picture.quad_count) {
        quad_cache_store(&renderer->quad_cache, &key, (QuadSet){&picture, built->items + first, 1},
                         &renderer->atlas);
    }
    return draw_built_range(job, placement, &picture, first,
                            &(LayerColors){.ink = drawing->ink, .opacity = drawing->opacity});
}

bool preload_text(Renderer *renderer, const TextRequest *request, Error *error) {
    TextJob job;
    job_start(&job, renderer, (Point){0, 0}, request, error);
    if (!job_lay_out(&job, true))
        return false;
    const Layout *layout = job.options.layout;
    Ink merged;
    GlyphDrawing drawing = {.job = &job, .placement = job.placement};
    for (const Run *run = layout->runs; run < layout->runs + layout->run_count; run++) {
        drawing.run = run;
        drawing.ink = span_ink(job.colors.ink, job.colors.spans, run->span, &merged);
        uint32_t layers = ink_layers(drawing.ink) & ~LAYER_BIT(LAYER_HIGHLIGHT);
        if (run->size * job.placement.scale > LARGEST_BITMAP_EM || (!run->source && !job.colors.spans))
            continue;
        for (; layers; layers &= layers - 1) {
            drawing.pen_scale = 0;
            for (uint32_t i = 0; i < run->glyph_count * PHASES; i++) {
                drawing.glyph = layout->glyphs[run->first_glyph + i / PHASES].id;
                drawing.shift_x = (float)(i % PHASES) / PHASES;
                builder_clear(&renderer->builder);
                if (!build_glyph(&drawing, (Layer)__builtin_ctz(layers)))
                    return false;
            }
        }
    }
    return true;
}
