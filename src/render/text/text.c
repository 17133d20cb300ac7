#include "render/text/text.h"

#include "render/text/composite.h"
#include "render/text/text_key.h"

/* From this many glyphs, a Text keeps the lines that show on the GPU. */
enum { BLOCK_GLYPHS_LEAST = 1000 };

/* Wider effects, painted in main memory, would mostly be painted out of sight. */
#define WIDEST_UNCULLED_EFFECT 256.0f
/* A picture that shrinks more than this from end to end would shimmer. */
#define MOST_FORESHORTENING 2.5f

const uint32_t *request_characters(const TextRequest *request, uint32_t *count, Error *error) {
    return request->retained ? text_characters(request->retained, request->layouter, count, error)
                             : layout_characters(request->layouter, &request->content, count, error);
}

static const Layout *request_layout(const TextRequest *request, Error *error) {
    return request->retained
               ? &request->retained->layout
               : layout_text(request->layouter, &request->content, request->font, request->style, error);
}

static bool find_revealed_bytes(TextJob *job) {
    const TextPaint *paint = job->request->paint;
    if (paint->reveal == INFINITY)
        return true;
    uint32_t count;
    const uint32_t *starts = request_characters(job->request, &count, job->error);
    if (!starts)
        return false;
    float shown = paint->fade_in > 0 ? ceilf(paint->reveal) : paint->reveal;
    if (shown < (float)count)
        job->options.revealed_bytes = starts[(uint32_t)shown];
    return true;
}

ALWAYS_INLINE bool is_animated(const TextJob *job) {
    const TextPaint *paint = job->request->paint;
    return job->traits.is_animated || job->request->motions ||
           (paint->fade_in > 0 && paint->reveal < INFINITY);
}

ALWAYS_INLINE bool goes_per_glyph(const TextJob *job) {
    return is_animated(job) || (job->request->paint->vector && !needs_composite(job)) ||
           !transform_is_affine(&job->transform);
}

/* Fading as one takes one picture. In perspective that needs a scale which suits all of the text. */
static NEVER_INLINE bool place_in_perspective(TextJob *job, const Layout *layout) {
    float least = INFINITY, most = 0;
    for (int i = 0; i < 4; i++) {
        Transform corner = transform_translated(job->transform, i % 2 ? layout->box.right : layout->box.left,
                                                i / 2 ? layout->box.bottom : layout->box.top);
        Placement there;
        place_filtered(&there, &corner);
        float scale = corner.w > 0 ? there.scale : INFINITY;
        least = min_float(least, scale);
        most = max_float(most, scale);
    }
    if (most > least * MOST_FORESHORTENING || most * layout->largest_size > LARGEST_BITMAP_EM)
        return false;
    place_as(&job->placement, transform_scaled(job->transform, 1 / most, 1 / most), most, FIT_FILTERED);
    return true;
}

static bool emit_job(const TextJob *job, QuadSet set) {
    Renderer *renderer = job->renderer;
    return emit_quad_set(&renderer->list, &renderer->stack, &job->placement, set, &job->colors, job->error);
}

static bool build_job(TextJob *job) {
    const BuildOptions *options = &job->options;
    if (!(options->ink->given & ~(uint32_t)INK_COLOR) && !options->spans && !options->is_culled &&
        job->request->paint->reveal == INFINITY &&
        is_plain_layout(options->layout, options->scale, options->exact))
        return build_plain_quads(job->renderer, options->layout, options->scale, options->exact, job->error);
    return find_revealed_bytes(job) && build_quads(job->renderer, options, job->error);
}

static bool build_and_cache(TextJob *job, const CacheKey *key, QuadSet *set) {
    Renderer *renderer = job->renderer;
    bool is_composite = needs_composite(job);
    if (!build_job(job) || (is_composite && !composite(renderer, &job->options, job->error)))
        return false;
    *set = builder_quads(&renderer->builder);
    if (is_composite || job->is_kept)
        quad_cache_store(&renderer->quad_cache, key, *set, &renderer->atlas);
    return true;
}

bool find_or_build_quads(TextJob *job, const CacheKey *key, QuadSet *set) {
    return quad_cache_find(&job->renderer->quad_cache, key, &job->renderer->atlas, set) ||
           build_and_cache(job, key, set);
}

static BuildOptions options_of(const TextJob *job, const Layout *layout) {
    return (BuildOptions){.layout = layout,
                          .font = job->request->font,
                          .spans = job->colors.spans,
                          .ink = job->colors.ink,
                          .scale = job->placement.scale,
                          .exact = job->placement.exact,
                          .layers = job->traits.layers,
                          .end_line = layout->line_count,
                          .revealed_bytes = UINT32_MAX};
}

static bool fits_unculled(Rect extent, float scale) {
    const float most = MOST_UNCULLED_TEXELS;
    return rect_contains((Rect){-most, -most, most, most}, rect_scaled(extent, scale));
}

/* `missed` is the key that the text was looked for under, if it was. */
static bool draw_layout(TextJob *job, const Layout *layout, const CacheKey *missed) {
    Renderer *renderer = job->renderer;
    const TextRequest *request = job->request;
    bool is_one_picture = !transform_is_affine(&job->transform) && needs_composite(job) &&
                          !is_animated(job) && place_in_perspective(job, layout);
    job->options = options_of(job, layout);
    job->effects_margin = effects_margin(job->colors.ink, &request->content);
    bool is_large = request->content.length >= LONG_TEXT_BYTES || layout->glyph_count >= BLOCK_GLYPHS_LEAST;
    if (!is_large) {
        Rect extent =
            rect_grown(layout_extent(layout), ink_margin(layout->largest_size, job->effects_margin));
        if (!request->motions &&
            !rect_overlaps(renderer->stack.top.visible, transform_bounds(&job->transform, extent)))
            return true;
        is_large =
            !fits_unculled(extent, job->placement.scale) ||
            (job->effects_margin * job->placement.scale > WIDEST_UNCULLED_EFFECT && needs_composite(job));
    }
    if (is_large)
        cull_to_view(job);
    if (!renderer_use_batch(renderer, request->paint->z, &job->transform, layout->box, job->error))
        return false;
    if ((goes_per_glyph(job) && !is_one_picture) ||
        (layout->largest_size * job->placement.scale > LARGEST_BITMAP_EM && !needs_composite(job)))
        return find_revealed_bytes(job) && draw_per_glyph(job);

    QuadSet set;
    if (missed && !is_large)
        return build_and_cache(job, missed, &set) && emit_job(job, set);
    TextKeyHead head;
    CacheKey key = text_key(job, &head);
    if (request->retained && layout->glyph_count >= BLOCK_GLYPHS_LEAST && job->placement.only_moves &&
        renderer_can_retain(renderer))
        return draw_block(job, &key);
    return find_or_build_quads(job, &key, &set) && emit_job(job, set);
}

ALWAYS_INLINE void start_job(TextJob *job, Renderer *renderer, float x, float y, const TextRequest *request,
                             Error *error) {
    const DrawState *state = &renderer->stack.top;
    const TextPaint *paint = request->paint;
    job->renderer = renderer;
    job->request = request;
    job->error = error;
    job->is_kept = true;
    job->options.is_culled = false;
    job->colors = (Colors){&paint->ink, request->content.span_count ? request->content.spans : NULL,
                           state->opacity * paint->opacity};
    job->traits = ink_traits(&paint->ink, &request->content);
    job->transform = transform_translated(state->transform, x, y);
    bool smooth = state->smooth || paint->smooth;
    if (state->plain_scale > 0 && !smooth && paint->rotation == 0 && paint->scale_x == 1 &&
        paint->scale_y == 1) {
        place_plainly(&job->placement, state->plain_scale, job->transform.x, job->transform.y);
        return;
    }
    Transform placed = transform_placed(state->transform, (Point){x, y}, paint->rotation,
                                        (Point){paint->scale_x, paint->scale_y});
    TextKind kind = {smooth, request->font->source->pixel_art, paint->scale_x != 1, request->content.text,
                     (size_t)min_int((int)request->content.length, 32)};
    place_text(&job->placement, &renderer->text.zoom, &renderer->stack, &placed, &kind);
    job->transform = placed;
    /* The stack's scale has proved steady, so the calls that follow under it can take the quick routes. */
    if (job->placement.only_moves && paint->rotation == 0 && paint->scale_x == 1 && paint->scale_y == 1)
        renderer->stack.top.plain_scale = job->placement.scale;
}

static NEVER_INLINE bool lay_out_and_draw(TextJob *job, const CacheKey *missed) {
    const Layout *layout = request_layout(job->request, job->error);
    return layout && draw_layout(job, layout, missed);
}

FLATTENED bool draw_text(Renderer *renderer, float x, float y, const TextRequest *request, Error *error) {
    TextJob job;
    start_job(&job, renderer, x, y, request, error);
    if (job.colors.opacity <= 0 || rect_is_empty(renderer->stack.top.visible))
        return true;
    /* A shader's uv spans the layout's box, which a stamp does not know. */
    if (UNLIKELY(request->content.length >= LONG_TEXT_BYTES || goes_per_glyph(&job) ||
                 renderer->stack.top.shader))
        return lay_out_and_draw(&job, NULL);

    TextKeyHead head;
    CacheKey key = text_key(&job, &head);
    QuadSet set;
    if (quad_cache_find(&renderer->quad_cache, &key, &renderer->atlas, &set))
        return renderer_use_batch(renderer, request->paint->z, &job.transform, EVERYWHERE, error) &&
               emit_job(&job, set);
    job.is_kept = was_seen_before(&renderer->text.admission, &key, renderer->resources.frame);
    return lay_out_and_draw(&job, &key);
}

bool draw_missed_text(Renderer *renderer, float x, float y, const TextRequest *request, const Layout *layout,
                      const CacheKey *missed, bool is_kept, Error *error) {
    TextJob job;
    start_job(&job, renderer, x, y, request, error);
    job.is_kept = is_kept;
    return draw_layout(&job, layout, missed);
}

bool preload_text(Renderer *renderer, const TextRequest *request, Error *error) {
    TextJob job;
    start_job(&job, renderer, 0, 0, request, error);
    const Layout *layout = request_layout(request, error);
    if (!layout)
        return false;
    for (const Run *whole = layout->runs; whole < layout->runs + layout->run_count; whole++) {
        for (uint32_t i = 0; i < whole->glyph_count && whole->size * job.placement.scale <= LARGEST_BITMAP_EM;
             i++) {
            LoneGlyph lone;
            BuildOptions options =
                lone_glyph(&lone, options_of(&job, layout), whole, &layout->glyphs[whole->first_glyph + i]);
            for (int phase = 0; phase < PHASES; phase++) {
                options.shift_x = (float)phase / PHASES;
                if (!build_quads(renderer, &options, error))
                    return false;
            }
        }
    }
    return true;
}
