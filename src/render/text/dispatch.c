/* Chooses each text's route to the draw list. These are all the routes, in the order that they are tried:
 *
 *   route          its conditions               what it does
 *   label          may_be_label, suits_labels   copies a plain string's cached quads
 *     glyph table  emit_from_glyph_tables       within that, makes a new string's quads with no layout
 *   cached quads   may_skip_layout              copies the cached quads of any other text, with no layout
 *   per glyph      needs_per_glyph,             animation, perspective, and glyphs drawn as triangles
 *                  outgrows_bitmaps
 *     moved glyphs suits_moved_glyphs           within that, bitmaps that only move: see per_glyph.c
 *   static batch   suits_static_batch           keeps a large Text's quads on the GPU
 *   general        anything else                builds the quads, and caches them if the text recurs
 *
 * The fast routes list the style keys that they act on, so a key that they do not know keeps text off them.
 */
#include "render/recording/record_text.h"
#include "render/text/label.h"
#include "render/text/text_job.h"

enum {
    LABEL_INK = INK_BIT(color) | INK_BIT(outline) | INK_BIT(shadow) | INK_BIT(glow),
    LABEL_PAINT = PAINT_BIT(opacity) | PAINT_BIT(z),
    /* Every key of an ink or a layout is in the cache key. Of the rest, these are in it or leave it alone. */
    CACHED_PAINT = LABEL_PAINT | PAINT_BIT(rotation) | PAINT_BIT(scale) | PAINT_BIT(snap) |
                   PAINT_BIT(reveal) | PAINT_BIT(fadeIn) | PAINT_BIT(time) | PAINT_BIT(vector),
};

static bool may_be_label(const TextRequest *request) {
    return !request->style && !request->retained && !request->content.span_count && !request->motions &&
           !(request->paint->ink.given & ~LABEL_INK) && !(request->paint->given & ~LABEL_PAINT);
}

/* The label must only move by whole pixels, and join the open batch. While a recording is open, no batch is.
 */
static inline bool suits_labels(const Renderer *renderer, uint32_t length, float z) {
    return renderer->stack.top.plain_scale > 0 && !renderer->stack.top.smooth && renderer->batch_z == z &&
           length < LONG_TEXT_BYTES && route_is_open(ROUTE_LABEL);
}

static bool may_cache(const TextJob *job) {
    return !(job->request->paint->given & ~CACHED_PAINT) && route_is_open(ROUTE_CACHED_QUADS);
}

static bool needs_per_glyph(const TextJob *job) {
    return job->is_animated || (job->request->paint->vector && !job->composites) ||
           !transform_is_affine(&job->transform);
}

static bool outgrows_bitmaps(const TextJob *job) {
    return job->options.layout->largest_size * job->placement.scale > LARGEST_BITMAP_EM && !job->composites;
}

/* A long text is culled by its lines, and a shader's uv spans the layout's box. */
static bool may_skip_layout(const TextJob *job) {
    return may_cache(job) && !needs_per_glyph(job) && job->request->content.length < LONG_TEXT_BYTES &&
           !job->renderer->stack.top.shader;
}

static bool suits_static_batch(const TextJob *job) {
    const TextRequest *request = job->request;
    return request->retained && request->path &&
           job->options.layout->glyph_count >= request->path->least_static_quads && may_cache(job) &&
           job->placement.only_moves && renderer_can_retain(job->renderer) &&
           route_is_open(ROUTE_STATIC_BATCH);
}

static bool emit_job(const TextJob *job, QuadSet set) {
    Renderer *renderer = job->renderer;
    return emit_quad_set(&renderer->list, &renderer->stack, &job->placement, set, &job->colors, job->error);
}

/* `missed` is the key that the text was looked for under, or NULL. */
static NEVER_INLINE bool lay_out_and_draw(TextJob *job, const CacheKey *missed, bool is_admitted) {
    if (!job_lay_out(job, is_admitted))
        return false;
    const Layout *layout = job->options.layout;
    bool is_one_picture = job->composites && !job->is_animated && job_place_in_perspective(job);
    if (!job_cull(job, suits_static_batch(job)))
        return true;
    if (!renderer_use_batch(job->renderer, job->request->paint->z, &job->transform, layout->box, job->error))
        return false;
    if ((needs_per_glyph(job) && !is_one_picture) || outgrows_bitmaps(job)) {
        route_note(ROUTE_PER_GLYPH);
        return job_find_revealed_bytes(job) && job_composite_overlaps(job) && draw_per_glyph(job);
    }
    QuadSet set;
    TextKeyHead head;
    if (!may_cache(job) || (missed && !job->options.is_culled))
        return job_build_quads(job, is_admitted || job->composites ? missed : NULL, &set) &&
               emit_job(job, set);
    CacheKey key = cache_key_hashed(job_key(job, &head));
    if (suits_static_batch(job)) {
        route_note(ROUTE_STATIC_BATCH);
        return draw_static_batch(job, &key);
    }
    return find_or_build_quads(job, &key, &set) && emit_job(job, set);
}

/* `tried` is what the label route found, if it was taken. */
static NEVER_INLINE FLATTENED bool draw_any_text(Renderer *renderer, Point at, const TextRequest *request,
                                                 LabelOutcome tried, Error *error) {
    if (UNLIKELY(is_recording(renderer)))
        return record_text(renderer, at.x, at.y, request, error);
    TextJob job;
    job_start(&job, renderer, at, request, error);
    if (job.colors.opacity <= 0 || rect_is_empty(renderer->stack.top.visible))
        return true;
    if (UNLIKELY(!may_skip_layout(&job)))
        return lay_out_and_draw(&job, NULL, true);
    TextKeyHead head;
    CacheKey key = job_key(&job, &head);
    QuadSet set;
    Cache *cache = &renderer->quad_cache;
    if (tried != LABEL_UNTRIED || !quad_cache_find_expected(cache, &key, &renderer->atlas, &set)) {
        CacheKey hashed = cache_key_hashed(key);
        if (tried != LABEL_UNTRIED)
            return lay_out_and_draw(&job, &hashed, tried == LABEL_RECURS);
        if (!quad_cache_find(cache, &hashed, &renderer->atlas, &set))
            return lay_out_and_draw(&job, &hashed,
                                    admit(&renderer->text.admission, &hashed, renderer->resources.frame));
    }
    route_note(ROUTE_CACHED_QUADS);
    return renderer_use_batch(renderer, request->paint->z, &job.transform, EVERYWHERE, error) &&
           emit_job(&job, set);
}

bool draw_text(Renderer *renderer, float x, float y, const TextRequest *request, Error *error) {
    LabelOutcome outcome = LABEL_UNTRIED;
    const Ink *ink = &request->paint->ink;
    if (may_be_label(request) && suits_labels(renderer, request->content.length, request->paint->z)) {
        float opacity = renderer->stack.top.opacity * request->paint->opacity;
        InkTraits traits = ink_traits(ink, &request->content, opacity);
        Label label = {request->content.text,     request->content.length, traits.layers,
                       traits.translucent_layers, request->font,           {ink, NULL, ink->color, opacity}};
        if (opacity > 0 && !traits.needs_composite)
            outcome = try_label(renderer, (Point){x, y}, label, LABEL_INK, error);
    }
    return label_is_finished(outcome) ? outcome
                                      : draw_any_text(renderer, (Point){x, y}, request, outcome, error);
}

static NEVER_INLINE bool draw_label_as_text(Renderer *renderer, Layouter *layouter, Point at, Label label,
                                            LabelOutcome tried, Error *error) {
    TextPaint paint = DEFAULT_TEXT_PAINT;
    paint.ink.color = label.colors.fill;
    TextRequest request = {
        layouter, {.text = label.text, .length = label.length}, label.font, .paint = &paint};
    return draw_any_text(renderer, at, &request, tried, error);
}

bool draw_label(Renderer *renderer, Layouter *layouter, Point at, const char *text, uint32_t length,
                Font *font, Color color, Error *error) {
    float opacity = renderer->stack.top.opacity;
    uint32_t translucent_layers = opacity < 1 || is_translucent(color) ? LAYER_BIT(LAYER_FILL) : 0;
    Label label = {
        text, length, LAYER_BIT(LAYER_FILL), translucent_layers, font, {NULL, NULL, color, opacity}};
    LabelOutcome outcome =
        LIKELY(suits_labels(renderer, length, 0)) ? try_label(renderer, at, label, 0, error) : LABEL_UNTRIED;
    return LIKELY(label_is_finished(outcome))
               ? outcome
               : draw_label_as_text(renderer, layouter, at, label, outcome, error);
}
