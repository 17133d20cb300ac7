#include "render/text/composite.h"
#include "render/text/motion.h"
#include "render/text/text_key.h"
#include "render/text/vector.h"

/* One glyph, ready for any layer. */
typedef struct {
    const Run *run;
    const Glyph *glyph;
    Ink ink;
    float opacity;
    Transform transform; /* from logical pixels about its origin */
    Placement placement;
    float shift_x;
    Rect gradient_area; /* about its origin */
} LooseGlyph;

typedef struct {
    TextJob *job;
    const uint32_t *characters;
    uint32_t character_count;
    Layer layer;
} Walk;

static uint32_t character_of(const Walk *walk, uint32_t cluster) {
    uint32_t low = 0, high = walk->character_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (walk->characters[middle] <= cluster)
            low = middle;
        else
            high = middle;
    }
    return low;
}

/* A glyph that only moves keeps the text's own bitmap and phase, so at rest it looks as if never animated. */
static void place_moved(const TextJob *job, LooseGlyph *loose, Point origin, const Motion *motion) {
    float scale = job->placement.scale;
    Point texel = {origin.x * scale, origin.y * scale};
    if (job->placement.exact) {
        loose->shift_x = texel.x - floorf(texel.x);
        texel = (Point){floorf(texel.x),
                        snapped((origin.y - loose->glyph->y) * scale) + snapped(loose->glyph->y * scale)};
    }
    loose->placement = job->placement;
    loose->placement.transform = transform_translated(job->placement.transform, texel.x + motion->x * scale,
                                                      texel.y + motion->y * scale);
    loose->placement.only_moves &= motion->x == 0 && motion->y == 0;
}

/* `pivot_x` is the middle of the glyph's character, so that marks turn with their base. */
static void place(const TextJob *job, LooseGlyph *loose, Point origin, float pivot_x, const Motion *motion) {
    loose->transform = transform_translated(job->transform, origin.x + motion->x, origin.y + motion->y);
    if (motion->scale == 1 && motion->rotation == 0 && transform_is_affine(&job->transform)) {
        place_moved(job, loose, origin, motion);
        return;
    }
    Point pivot = {pivot_x - origin.x,
                   -loose->glyph->y - job->request->font->source->metrics.cap_height * loose->run->size / 2};
    Transform about =
        transform_rotated(transform_translated(loose->transform, pivot.x, pivot.y), motion->rotation);
    loose->transform =
        transform_translated(transform_scaled(about, motion->scale, motion->scale), -pivot.x, -pivot.y);
    place_filtered(&loose->placement, &loose->transform);
}

static Lettering lettering_of(const TextJob *job, const LooseGlyph *loose, LoneGlyph *lone, uint32_t layers) {
    Lettering lettering = lone_glyph(lone, job->lettering, loose->run, loose->glyph);
    lettering.ink = &loose->ink;
    lettering.spans = loose->run->source ? NULL : lettering.spans;
    lettering.scale = loose->placement.scale;
    lettering.exact = loose->placement.exact;
    lettering.shift_x = loose->shift_x;
    lettering.layers = layers;
    lettering.gradient_area = &loose->gradient_area;
    return lettering;
}

static bool press_glyph(const TextJob *job, const LooseGlyph *loose, Stamp stamp) {
    Colors colors = {&loose->ink, NULL, loose->opacity};
    return press(&job->renderer->list, &job->renderer->stack, &loose->placement, stamp, &colors, job->error);
}

static bool draw_as_one(const TextJob *job, LooseGlyph *loose) {
    Renderer *renderer = job->renderer;
    /* A picture of the largest bitmap is stretched, where a larger one would cost too much. */
    float shrink =
        min_float(LARGEST_BITMAP_EM / ((loose->run->size + job->reach) * loose->placement.scale), 1);
    if (shrink < 1) {
        float scale = exp2f(floorf(log2f(loose->placement.scale * shrink)));
        place_as(&loose->placement, transform_scaled(loose->transform, 1 / scale, 1 / scale), scale,
                 FIT_FILTERED);
        loose->shift_x = 0;
    }
    struct {
        StampHead first;
        uint64_t glyph;
        float size, shift_x;
        Rect gradient_area;
    } head = {stamp_head(loose->run->source->serial, loose->placement.scale,
                         STAMP_GLYPH | (loose->placement.exact ? STAMP_EXACT : 0)),
              loose->glyph->id, loose->run->size, loose->shift_x, loose->gradient_area};
    CacheKey key = cache_key(&head, sizeof head, &loose->ink, sizeof loose->ink);
    Stamp stamp;
    if (!stamp_find(&renderer->stamps, &key, &renderer->atlas, &stamp)) {
        LoneGlyph lone;
        Lettering lettering = lettering_of(job, loose, &lone, ALL_LAYERS);
        if (!letter(renderer, &lettering, job->error) || !composite(renderer, &lettering, job->error))
            return false;
        stamp = builder_stamp(&renderer->builder);
        stamp_store(&renderer->stamps, &key, stamp, &renderer->atlas);
    }
    return press_glyph(job, loose, stamp);
}

static bool draw_layer(const TextJob *job, const LooseGlyph *loose, Layer layer) {
    const Run *run = loose->run;
    LayerShape shape = layer_shape(&loose->ink, layer);
    if (run->source && shape.blur == 0 &&
        (job->request->paint->vector || run->size * loose->placement.scale > LARGEST_BITMAP_EM)) {
        Transform moved = transform_translated(loose->transform, shape.offset.x, shape.offset.y);
        VectorGlyph vector = {run->source,
                              loose->glyph->id,
                              shape.outline / run->size,
                              transform_scaled(moved, run->size, run->size),
                              &loose->ink,
                              rect_scaled(loose->gradient_area, 1 / run->size),
                              layer,
                              loose->opacity,
                              job->request->paint->z};
        bool has_outline;
        if (!draw_vector_glyph(job->renderer, &vector, &has_outline, job->error))
            return false;
        if (has_outline)
            return true;
    }
    LoneGlyph lone;
    Lettering lettering = lettering_of(job, loose, &lone, LAYER_BIT(layer));
    return letter(job->renderer, &lettering, job->error) &&
           press_glyph(job, loose, builder_stamp(&job->renderer->builder));
}

static bool draw_glyph(const Walk *walk, const Line *line, const Run *run, const Glyph *glyph,
                       float pivot_x) {
    const TextJob *job = walk->job;
    LooseGlyph loose = {.run = run, .glyph = glyph};
    Ink merged;
    loose.ink = *span_ink(job->colors.ink, job->colors.spans, run->span, &merged);
    uint32_t layers = ink_layers(&loose.ink) & ~LAYER_BIT(LAYER_HIGHLIGHT);
    if (!(layers & LAYER_BIT(walk->layer)))
        return true;
    Motion motion = walk->characters ? motion_of(job->request, &loose.ink, character_of(walk, glyph->cluster))
                                     : STILL_MOTION;
    loose.opacity = job->colors.opacity * motion.opacity;
    if (motion.has_color)
        ink_override(&loose.ink, &(Ink){.given = INK_COLOR, .color = motion.color});
    if (loose.ink.given & INK_GRADIENT)
        loose.gradient_area =
            rect_moved(gradient_area(&job->lettering, line, run), -run->x - glyph->x, -glyph->y);
    place(job, &loose, (Point){run->x + glyph->x, line->baseline + glyph->y}, pivot_x, &motion);

    float margin = ink_margin(run->size, job->reach);
    Rect reach =
        transform_bounds(&loose.transform, (Rect){-margin, -margin, glyph->advance + margin, margin});
    if (loose.opacity <= 0 || !(loose.transform.w > 0) ||
        !rect_overlaps(job->renderer->stack.top.visible, reach))
        return true;
    /* With its lowest layer, so that its outline covers the fill of no neighbour that is not fading. */
    if (run->source && loose.opacity < 1 && layers != LAYER_BIT(LAYER_FILL))
        return layers & (LAYER_BIT(walk->layer) - 1) || draw_as_one(job, &loose);
    return draw_layer(job, &loose, walk->layer);
}

/* Most of a very long line is. A callback may move a character from anywhere. */
static bool is_out_of_sight(const TextJob *job, const Run *run, float left, float advance) {
    const Lettering *lettering = &job->lettering;
    float margin = ink_margin(run->size, job->reach);
    return lettering->has_window && !job->request->motions && transform_is_affine(&job->transform) &&
           ((run->x + left + advance + margin) * lettering->scale < lettering->window.left ||
            (run->x + left - margin) * lettering->scale > lettering->window.right);
}

static bool draw_run(const Walk *walk, const Line *line, const Run *run) {
    const Lettering *lettering = &walk->job->lettering;
    const Glyph *glyph = lettering->layout->glyphs + run->first_glyph, *end = glyph + run->glyph_count;
    while (glyph < end) {
        const Glyph *after = glyph;
        float left = INFINITY, advance = 0;
        for (; after < end && after->cluster == glyph->cluster; after++) {
            left = after->advance > 0 || after == glyph ? min_float(left, after->x) : left;
            advance += after->advance;
        }
        if (is_out_of_sight(walk->job, run, left, advance))
            glyph = after;
        for (; glyph < after; glyph++)
            if (glyph->cluster < lettering->revealed_bytes &&
                !draw_glyph(walk, line, run, glyph, run->x + left + advance / 2))
                return false;
    }
    return true;
}

/* Highlights and lines stay where the layout put them. */
static bool draw_decorations(const TextJob *job, Layer layer) {
    Lettering lettering = job->lettering;
    lettering.layers = LAYER_BIT(layer);
    lettering.omits_glyphs = true;
    Renderer *renderer = job->renderer;
    return letter(renderer, &lettering, job->error) &&
           press(&renderer->list, &renderer->stack, &job->placement, builder_stamp(&renderer->builder),
                 &job->colors, job->error);
}

bool draw_loose_glyphs(TextJob *job) {
    const TextRequest *request = job->request;
    const Lettering *lettering = &job->lettering;
    Walk walk = {.job = job};
    if (job->traits.is_animated || request->motions || request->paint->fade_in > 0) {
        walk.characters = request_characters(request, &walk.character_count, job->error);
        if (!walk.characters)
            return false;
    }
    for (walk.layer = 0; walk.layer <= LAYER_FILL; walk.layer++) {
        if (!(job->traits.layers & LAYER_BIT(walk.layer)))
            continue;
        if (job->traits.overlaps && !draw_decorations(job, walk.layer))
            return false;
        for (uint32_t i = lettering->first_line; i < lettering->end_line; i++) {
            const Line *line = &lettering->layout->lines[i];
            for (uint32_t run = line->first_run; run < line->first_run + line->run_count; run++)
                if (!draw_run(&walk, line, &lettering->layout->runs[run]))
                    return false;
        }
    }
    return true;
}
