#include "render/text/text_job.h"

#include "base/routes.h"
#include "render/text/overlap.h"

/* A picture that shrinks more than this from end to end would shimmer. */
#define MOST_FORESHORTENING 2.5f

static void place_job(TextJob *job, Point at) {
    Renderer *renderer = job->renderer;
    DrawState *state = &renderer->stack.top;
    const TextRequest *request = job->request;
    const TextPaint *paint = request->paint;
    bool smooth = state->smooth || paint->smooth;
    bool has_own_transform = paint->rotation != 0 || paint->scale_x != 1 || paint->scale_y != 1;
    if (state->plain_scale > 0 && !smooth && !has_own_transform) {
        job->transform = transform_translated(state->transform, at.x, at.y);
        place_plainly(&job->placement, state->plain_scale, job->transform.x, job->transform.y);
        return;
    }
    job->transform =
        transform_placed(state->transform, at, paint->rotation, (Point){paint->scale_x, paint->scale_y});
    const Source *source = request->font->source;
    uint64_t identity = request->retained ? request->retained->serial : request->font->serial;
    TextKind kind = {smooth,
                     source_has_hard_edges(source, request->style ? style_size(request->style, request->font)
                                                                  : request->font->size),
                     paint->scale_x != 1,
                     hash_bytes(identity, request->content.text,
                                request->content.length < 64 ? request->content.length : 64)};
    place_text(&job->placement, &renderer->text.zoom, &renderer->stack, &job->transform, &kind);
    renderer->list.is_transient |= job->placement.is_zooming;
    /* The stack's scale has proved steady, so the calls that follow under it can be labels. */
    if (job->placement.only_moves && !has_own_transform)
        state->plain_scale = job->placement.scale;
}

/* Overlaps are only looked for along a line, and lines this close may run into each other. */
static bool has_close_lines(const TextRequest *request) {
    const LayoutStyle *style = request->retained ? &request->retained->style : request->style;
    return style && style->line_height > 0 && style->line_height < 1;
}

void job_start(TextJob *job, Renderer *renderer, Point at, const TextRequest *request, Error *error) {
    const TextPaint *paint = request->paint;
    job->renderer = renderer;
    job->request = request;
    job->error = error;
    job->options.is_culled = false;
    job->colors = (LayerColors){&paint->ink, request->content.span_count ? request->content.spans : NULL,
                                paint->ink.color, renderer->stack.top.opacity * paint->opacity};
    job->traits = ink_traits(&paint->ink, &request->content, job->colors.opacity);
    job->is_animated =
        job->traits.is_animated || request->motions || (paint->fade_in > 0 && paint->reveal < INFINITY);
    job->composites =
        job->traits.needs_composite || (job->traits.translucent_layers && has_close_lines(request));
    place_job(job, at);
}

CacheKey job_key(const TextJob *job, TextKeyHead *head) {
    const TextRequest *request = job->request;
    const Text *retained = request->retained;
    return text_key(
        head, (TextKeyParts){
                  .serial = retained ? retained->serial : request->font->serial,
                  .scale = job->placement.scale,
                  .exact = job->placement.exact,
                  .style = retained ? NULL : request->style,
                  .ink = job->colors.ink,
                  .ink_keys = ~0u,
                  .merged_layers = job->traits.translucent_layers,
                  .is_composite = job->composites || (job->traits.translucent_layers && job->colors.spans),
                  .reveal = request->paint->reveal < INFINITY ? &request->paint->reveal : NULL,
                  .cull = job->options.is_culled ? &job->options.cull : NULL,
                  .span_count = request->content.span_count,
                  .body = content_bytes(&request->content),
                  .body_size = retained ? 0 : content_size(&request->content),
              });
}

bool job_lay_out(TextJob *job, bool caches) {
    const TextRequest *request = job->request;
    const Layout *layout = request->retained ? &request->retained->layout
                                             : layout_text(request->layouter, &request->content,
                                                           request->font, request->style, caches, job->error);
    if (!layout)
        return false;
    job->options = (BuildOptions){.layout = layout,
                                  .font = request->font,
                                  .spans = job->colors.spans,
                                  .ink = job->colors.ink,
                                  .scale = job->placement.scale,
                                  .exact = job->placement.exact,
                                  .layers = job->traits.layers,
                                  .end_line = layout->line_count,
                                  .revealed_bytes = UINT32_MAX};
    job->effects_margin = effects_margin(job->colors.ink, &request->content);
    return true;
}

bool job_place_in_perspective(TextJob *job) {
    if (transform_is_affine(&job->transform))
        return false;
    const Layout *layout = job->options.layout;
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
    job->options.scale = most;
    return true;
}

bool job_find_revealed_bytes(TextJob *job) {
    const TextPaint *paint = job->request->paint;
    job->opaque_bytes = UINT32_MAX;
    if (paint->reveal == INFINITY)
        return true;
    uint32_t count;
    const uint32_t *starts = request_characters(job->request, &count, job->error);
    if (!starts)
        return false;
    float shown = paint->fade_in > 0 ? ceilf(paint->reveal) : paint->reveal;
    float opaque = max_float(paint->reveal - paint->fade_in + 1, 0);
    if (shown < (float)count)
        job->options.revealed_bytes = starts[(uint32_t)shown];
    if (paint->fade_in > 0 && opaque < (float)count)
        job->opaque_bytes = starts[(uint32_t)opaque];
    return true;
}

static bool fades_a_character(const TextRequest *request) {
    for (uint32_t i = 0; i < request->motion_count; i++) {
        const CharacterMotion *motion = &request->motions[i];
        if ((motion->opacity > 0 && motion->opacity < 1) ||
            (motion->has_color && is_translucent(motion->color)))
            return true;
    }
    return false;
}

bool job_composite_overlaps(TextJob *job) {
    const float TESTED_EM = 48;
    bool may_all_fade = job->traits.translucent_layers || fades_a_character(job->request);
    if (job->composites || (!may_all_fade && job->opaque_bytes == UINT32_MAX))
        return true;
    BuildOptions options = job->options;
    while (!may_all_fade && options.first_line < options.end_line &&
           options.layout->lines[options.first_line].end_byte <= job->opaque_bytes)
        options.first_line++;
    options.scale = TESTED_EM / max_float(options.layout->largest_size, 1);
    options.exact = true;
    options.layers = LAYER_BIT(LAYER_FILL);
    options.cull = rect_snapped(rect_scaled(options.cull, options.scale / job->options.scale));
    builder_clear(&job->renderer->builder);
    if (!build_quads(job->renderer, &options, job->error))
        return false;
    job->composites = find_overlap(job->renderer, options.layers) != OVERLAP_NONE;
    return true;
}

bool job_build_quads(TextJob *job, const CacheKey *key, QuadSet *set) {
    Renderer *renderer = job->renderer;
    const BuildOptions *options = &job->options;
    route_note(ROUTE_GENERAL);
    builder_clear(&renderer->builder);
    if (!job_find_revealed_bytes(job) || !build_quads(renderer, options, job->error))
        return false;
    uint32_t translucent = job->composites ? 0 : job->traits.translucent_layers;
    Overlap overlap = translucent ? find_overlap(renderer, translucent) : OVERLAP_NONE;
    if (job->composites || (overlap == OVERLAP_ACROSS_SPANS && options->spans)) {
        if (!composite_builder(renderer, job->colors, options->is_culled ? &options->cull : NULL, job->error))
            return false;
    } else if (overlap != OVERLAP_NONE && !merge_overlaps(renderer, translucent, job->error)) {
        return false;
    }
    *set = builder_quads(&renderer->builder);
    if (key)
        quad_cache_store(&renderer->quad_cache, key, *set, &renderer->atlas);
    return true;
}

bool find_or_build_quads(TextJob *job, const CacheKey *key, QuadSet *set) {
    return quad_cache_find(&job->renderer->quad_cache, key, &job->renderer->atlas, set) ||
           job_build_quads(job, key, set);
}
