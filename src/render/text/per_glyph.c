#include "render/text/composite.h"
#include "render/text/motion.h"
#include "render/text/text_job.h"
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
} PlacedGlyph;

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
static void place_moved(const TextJob *job, PlacedGlyph *placed, Point origin,
                        const CharacterMotion *motion) {
    float scale = job->placement.scale;
    Point texel = {origin.x * scale, origin.y * scale};
    if (job->placement.exact) {
        placed->shift_x = texel.x - floorf(texel.x);
        texel = (Point){floorf(texel.x),
                        snapped((origin.y - placed->glyph->y) * scale) + snapped(placed->glyph->y * scale)};
    }
    placed->placement = job->placement;
    placed->placement.transform = transform_translated(job->placement.transform, texel.x + motion->x * scale,
                                                       texel.y + motion->y * scale);
    placed->placement.only_moves &= motion->x == 0 && motion->y == 0;
}

/* `pivot_x` is the middle of the glyph's character, so that marks turn with their base. */
static void place(const TextJob *job, PlacedGlyph *placed, Point origin, float pivot_x,
                  const CharacterMotion *motion) {
    placed->transform = transform_translated(job->transform, origin.x + motion->x, origin.y + motion->y);
    if (motion->scale == 1 && motion->rotation == 0 && transform_is_affine(&job->transform)) {
        place_moved(job, placed, origin, motion);
        return;
    }
    Point pivot = {pivot_x - origin.x, -placed->glyph->y - job->request->font->source->metrics.cap_height *
                                                               placed->run->size / 2};
    Transform about =
        transform_rotated(transform_translated(placed->transform, pivot.x, pivot.y), motion->rotation);
    placed->transform =
        transform_translated(transform_scaled(about, motion->scale, motion->scale), -pivot.x, -pivot.y);
    place_filtered(&placed->placement, &placed->transform);
}

static BuildOptions options_of(const TextJob *job, const PlacedGlyph *placed, LoneGlyph *lone,
                               uint32_t layers) {
    BuildOptions options = lone_glyph(lone, job->options, placed->run, placed->glyph);
    options.ink = &placed->ink;
    options.spans = placed->run->source ? NULL : options.spans;
    options.scale = placed->placement.scale;
    options.exact = placed->placement.exact;
    options.shift_x = placed->shift_x;
    options.layers = layers;
    options.gradient_area = &placed->gradient_area;
    return options;
}

static bool emit_glyph(const TextJob *job, const PlacedGlyph *placed, QuadSet set) {
    LayerColors colors = {.ink = &placed->ink, .opacity = placed->opacity};
    return emit_quad_set(&job->renderer->list, &job->renderer->stack, &placed->placement, set, &colors,
                         job->error);
}

static bool draw_as_one(const TextJob *job, PlacedGlyph *placed) {
    Renderer *renderer = job->renderer;
    /* A picture of the largest bitmap is stretched, where a larger one would cost too much. */
    float shrink = min_float(
        LARGEST_BITMAP_EM / ((placed->run->size + job->effects_margin) * placed->placement.scale), 1);
    if (shrink < 1) {
        float scale = exp2f(floorf(log2f(placed->placement.scale * shrink)));
        place_as(&placed->placement, transform_scaled(placed->transform, 1 / scale, 1 / scale), scale,
                 FIT_FILTERED);
        placed->shift_x = 0;
    }
    struct {
        uint32_t glyph;
        float size, shift_x;
        Rect gradient_area;
    } body = {placed->glyph->id, placed->run->size, placed->shift_x, placed->gradient_area};
    TextKeyHead head;
    CacheKey key =
        text_key(&head, (TextKeyParts){placed->run->source->serial, placed->placement.scale,
                                       placed->placement.exact, .ink = &placed->ink, .is_composite = true,
                                       .body = &body, .body_size = sizeof body});
    QuadSet set;
    if (!quad_cache_find(&renderer->quad_cache, &key, &renderer->atlas, &set)) {
        LoneGlyph lone;
        BuildOptions options = options_of(job, placed, &lone, ALL_LAYERS);
        if (!build_quads(renderer, &options, job->error) || !composite(renderer, &options, job->error))
            return false;
        set = builder_quads(&renderer->builder);
        quad_cache_store(&renderer->quad_cache, &key, set, &renderer->atlas);
    }
    return emit_glyph(job, placed, set);
}

static bool draw_layer(const TextJob *job, const PlacedGlyph *placed, Layer layer) {
    const Run *run = placed->run;
    LayerShape shape = layer_shape(&placed->ink, layer);
    if (run->source && shape.blur == 0 &&
        (job->request->paint->vector || run->size * placed->placement.scale > LARGEST_BITMAP_EM)) {
        Transform moved = transform_translated(placed->transform, shape.offset.x, shape.offset.y);
        VectorGlyph vector = {run->source,
                              placed->glyph->id,
                              shape.outline / run->size,
                              transform_scaled(moved, run->size, run->size),
                              &placed->ink,
                              rect_scaled(placed->gradient_area, 1 / run->size),
                              layer,
                              placed->opacity,
                              job->request->paint->z};
        bool has_outline;
        if (!draw_vector_glyph(job->renderer, &vector, &has_outline, job->error))
            return false;
        if (has_outline)
            return true;
    }
    LoneGlyph lone;
    BuildOptions options = options_of(job, placed, &lone, LAYER_BIT(layer));
    return build_quads(job->renderer, &options, job->error) &&
           emit_glyph(job, placed, builder_quads(&job->renderer->builder));
}

static bool draw_glyph(const Walk *walk, const Line *line, const Run *run, const Glyph *glyph,
                       float pivot_x) {
    const TextJob *job = walk->job;
    PlacedGlyph placed = {.run = run, .glyph = glyph};
    Ink merged;
    placed.ink = *span_ink(job->colors.ink, job->colors.spans, run->span, &merged);
    uint32_t layers = ink_layers(&placed.ink) & ~LAYER_BIT(LAYER_HIGHLIGHT);
    if (!(layers & LAYER_BIT(walk->layer)))
        return true;
    CharacterMotion motion = walk->characters
                                 ? motion_of(job->request, &placed.ink, character_of(walk, glyph->cluster))
                                 : STILL_MOTION;
    placed.opacity = job->colors.opacity * motion.opacity;
    if (motion.has_color)
        ink_override(&placed.ink, &(Ink){.given = INK_BIT(color), .color = motion.color});
    if (placed.ink.given & INK_BIT(gradient))
        placed.gradient_area =
            rect_moved(gradient_area(&job->options, line, run), -run->x - glyph->x, -glyph->y);
    place(job, &placed, (Point){run->x + glyph->x, line->baseline + glyph->y}, pivot_x, &motion);

    float margin = ink_margin(job, run->size);
    Rect reach =
        transform_bounds(&placed.transform, (Rect){-margin, -margin, glyph->advance + margin, margin});
    if (placed.opacity <= 0 || !(placed.transform.w > 0) ||
        !rect_overlaps(job->renderer->stack.top.visible, reach))
        return true;
    /* With its lowest layer, so that its outline covers the fill of no neighbour that is not fading. */
    if (run->source && placed.opacity < 1 && layers != LAYER_BIT(LAYER_FILL))
        return layers & (LAYER_BIT(walk->layer) - 1) || draw_as_one(job, &placed);
    return draw_layer(job, &placed, walk->layer);
}

/* Spares placing each glyph of a very long line. A callback may bring a character into view from anywhere. */
static bool is_out_of_sight(const TextJob *job, const Run *run, float left, float advance) {
    const BuildOptions *options = &job->options;
    float margin = ink_margin(job, run->size);
    return options->is_culled && !job->request->motions && transform_is_affine(&job->transform) &&
           ((run->x + left + advance + margin) * options->scale < options->cull.left ||
            (run->x + left - margin) * options->scale > options->cull.right);
}

static bool draw_run(const Walk *walk, const Line *line, const Run *run) {
    const BuildOptions *options = &walk->job->options;
    const Glyph *glyph = options->layout->glyphs + run->first_glyph, *end = glyph + run->glyph_count;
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
            if (glyph->cluster < options->revealed_bytes &&
                !draw_glyph(walk, line, run, glyph, run->x + left + advance / 2))
                return false;
    }
    return true;
}

/* Highlights and lines stay where the layout put them. */
static bool draw_decorations(const TextJob *job, Layer layer) {
    BuildOptions options = job->options;
    options.layers = LAYER_BIT(layer);
    options.omits_glyphs = true;
    Renderer *renderer = job->renderer;
    return build_quads(renderer, &options, job->error) &&
           emit_quad_set(&renderer->list, &renderer->stack, &job->placement,
                         builder_quads(&renderer->builder), &job->colors, job->error);
}

bool draw_per_glyph(TextJob *job) {
    const TextRequest *request = job->request;
    const BuildOptions *options = &job->options;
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
        for (uint32_t i = options->first_line; i < options->end_line; i++) {
            const Line *line = &options->layout->lines[i];
            for (uint32_t run = line->first_run; run < line->first_run + line->run_count; run++)
                if (!draw_run(&walk, line, &options->layout->runs[run]))
                    return false;
        }
    }
    return true;
}
