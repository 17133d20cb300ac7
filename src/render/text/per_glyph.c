/* Draws a text glyph by glyph, each with a transform, a scale and a colour of its own. */
#include "base/routes.h"
#include "render/text/glyph_drawing.h"
#include "render/text/motion.h"

typedef struct {
    GlyphDrawing drawing;
    const uint32_t *characters; /* NULL unless the text is animated */
    uint32_t character_count, last_character;
    Layer layer;

    /* From the layout to the target, which is the picture if the text is composited. */
    Transform text_transform;
    Placement text_placement;

    /* The same for the present run, in the coordinates that it is built in. */
    Transform run_transform;
    Placement run_placement;
    const Line *line;
    Ink run_ink;
    InkAnimation animation;
    uint32_t run_layers;
    Rect run_gradient;
    bool is_turned, has_hard_edges, characters_fade_as_one;
} GlyphWalk;

/* It is nearly always the last one asked for, or the next. */
static uint32_t character_of(GlyphWalk *walk, uint32_t cluster) {
    uint32_t low = 0, high = walk->character_count, next = walk->last_character + 1;
    if (next < high && walk->characters[next] == cluster)
        return walk->last_character = next;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (walk->characters[middle] <= cluster)
            low = middle;
        else
            high = middle;
    }
    return walk->last_character = low;
}

/* A glyph that only moves keeps the text's own bitmap and phase, so at rest it looks as if never animated.
 * This gives its origin in texels, less `shift_x`. `start` is its run's origin, and `offset` its own from
 * there. */
static inline Point moved_origin(const GlyphWalk *walk, Point start, Point offset, Point motion,
                                 float *shift_x) {
    const Placement *run = &walk->run_placement;
    float scale = run->scale;
    Point texel = {(start.x + offset.x) * scale, (start.y + offset.y) * scale + baseline_pull(run, start.y)};
    motion = (Point){motion.x * scale, motion.y * scale};
    if (run->exact)
        texel.y = snapped(start.y * scale) + snapped(offset.y * scale);
    if (walk->has_hard_edges) {
        texel.x = snapped(start.x * scale) + snapped(offset.x * scale);
        motion = (Point){snapped(motion.x), snapped(motion.y)};
    }
    *shift_x = run->exact ? texel.x - snapped(texel.x - 0.5f) : 0;
    return (Point){texel.x - *shift_x + motion.x, texel.y + motion.y};
}

static void place_moved(GlyphWalk *walk, Point start, Point offset, Point motion) {
    GlyphDrawing *drawing = &walk->drawing;
    const Placement *run = &walk->run_placement;
    Point origin = moved_origin(walk, start, offset, motion, &drawing->shift_x);
    drawing->placement = *run;
    drawing->placement.pull = 0;
    drawing->placement.transform = transform_translated(run->transform, origin.x, origin.y);
    if (walk->has_hard_edges)
        drawing->transform = transform_scaled(drawing->placement.transform, run->scale, run->scale);
}

/* `pivot` counts from the glyph's origin. */
static void place_freely(GlyphDrawing *drawing, Point pivot, const CharacterMotion *motion) {
    Transform about =
        transform_placed(drawing->transform, pivot, motion->rotation, (Point){motion->scale, motion->scale});
    drawing->transform = transform_translated(about, -pivot.x, -pivot.y);
    drawing->shift_x = 0;
    place_filtered(&drawing->placement, &drawing->transform);
}

/* `middle` is that of the glyph's character along the line, so that marks turn with their base. */
static NEVER_INLINE bool draw_glyph(GlyphWalk *walk, const Glyph *glyph, float middle,
                                    CharacterMotion motion) {
    GlyphDrawing *drawing = &walk->drawing;
    const TextJob *job = drawing->job;
    const Layout *layout = job->options.layout;
    const Run *run = drawing->run;

    /* A fading character is drawn whole with its lowest layer, so that it covers no neighbour's fill. */
    bool fades_as_one = motion.opacity < 1 && walk->characters_fade_as_one;
    if (motion.opacity <= 0 || (fades_as_one && walk->run_layers & (LAYER_BIT(walk->layer) - 1)))
        return true;

    Point start = {run->x, walk->line->baseline}, offset = {glyph->x, glyph->y}, moved = {motion.x, motion.y};
    float half_cap = job->request->font->source->metrics.cap_height * run->size / 2;
    Point pivot = {middle - glyph->x, (run->is_annotation ? 0 : -glyph->y) - half_cap};
    if (walk->is_turned) {
        moved = (Point){motion.y, -motion.x};
    } else if (layout->is_vertical) {
        start = layout_point(layout, start.x + offset.x, start.y + offset.y);
        offset = (Point){0, 0};
        pivot = (Point){run->source ? run->size / 2 : half_cap, run->source ? -half_cap : run->width / 2};
    }
    Point origin = {start.x + offset.x, start.y + offset.y};
    drawing->transform = transform_translated(walk->run_transform, origin.x + moved.x, origin.y + moved.y);
    bool only_moves = motion.scale == 1 && motion.rotation == 0 && transform_is_affine(&walk->run_transform);
    if (only_moves)
        place_moved(walk, start, offset, moved);
    else
        place_freely(drawing, pivot, &motion);
    /* Any other glyph is near enough to the view, since its text is small and was not culled. */
    if (!only_moves || job->options.is_culled || job->request->motions) {
        float margin = ink_margin(job, run->size);
        Rect extent = {-margin, -margin, glyph->advance + margin, margin};
        if (!(drawing->transform.w > 0) ||
            !rect_overlaps(drawing->view, transform_bounds(&drawing->transform, extent)))
            return true;
    }

    Ink recolored;
    drawing->ink = &walk->run_ink;
    if (motion.has_color) {
        recolored = walk->run_ink;
        recolored.color = motion.color;
        recolored.given &= ~INK_BIT(gradient);
        drawing->ink = &recolored;
    }
    drawing->glyph = glyph->id;
    drawing->opacity = motion.opacity * (job->composites ? 1 : job->colors.opacity);
    drawing->gradient_area = (Rect){0};
    if (drawing->ink->given & INK_BIT(gradient))
        drawing->gradient_area = rect_moved(walk->run_gradient, -origin.x, -origin.y);
    return fades_as_one ? draw_glyph_as_one(drawing) : draw_glyph_layer(drawing, walk->layer);
}

/* Whether the glyphs of the run that do no more than move may go straight from the strike to the draw list.
 */
static bool suits_moved_glyphs(const GlyphWalk *walk) {
    const TextJob *job = walk->drawing.job;
    const Run *run = walk->drawing.run;
    return run->source && run->size * walk->run_placement.scale <= LARGEST_BITMAP_EM &&
           !job->request->paint->vector && !job->composites && !job->options.layout->is_vertical &&
           !walk->run_placement.nearest && transform_is_affine(&walk->run_transform) &&
           !layer_has_gradient(&walk->run_ink, walk->layer) && route_is_open(ROUTE_MOVED_GLYPHS);
}

/* The pen is open at the run's scale. False, which is no error, if the glyph needs draw_glyph after all. */
static inline bool emit_moved_glyph(const GlyphWalk *walk, const Glyph *glyph,
                                    const CharacterMotion *motion) {
    const GlyphDrawing *drawing = &walk->drawing;
    const TextJob *job = drawing->job;
    const Strike *strike = drawing->pen.strike;
    if (motion->scale != 1 || motion->rotation != 0 || motion->opacity != 1 ||
        glyph->id >= strike->glyph_count || drawing->pen.stretch != 1)
        return false;
    float shift_x;
    Point origin = moved_origin(walk, (Point){drawing->run->x, walk->line->baseline},
                                (Point){glyph->x, glyph->y}, (Point){motion->x, motion->y}, &shift_x);
    int position = phased_position(stepper_for(shift_x, 1, drawing->pen.phase_count), 0);
    Quad quad = *strike_slot(strike->chunks, glyph->id, (uint32_t)position % PHASES);
    if (!(quad.tag & SLOT_SINGLE) || !quad.width)
        return quad.tag & SLOT_SINGLE;
    quad.tag &= QUAD_FLAGS;
    quad.x = (int16_t)(quad.x + (position >> PHASE_BITS));
    Color color = motion->has_color && walk->layer == LAYER_FILL ? motion->color
                                                                 : layer_color(&walk->run_ink, walk->layer);
    color = color_premultiplied(color, job->colors.opacity);
    Transform t = transform_translated(walk->run_placement.transform, origin.x + drawing->range.x,
                                       origin.y + drawing->range.y);
    Renderer *renderer = job->renderer;
    if (renderer->stack.top.is_clipped || !walk->run_placement.only_moves)
        return emit_quads(&renderer->list, &renderer->stack, &t, (QuadRun){&quad, 1, quad.tag, 0},
                          &EVERYWHERE, color, job->error);
    bool is_on_grid = t.x == snapped(t.x) && t.y == snapped(t.y);
    return emit_whole(&renderer->list, paint_moved((Point){t.x, t.y}, color),
                      (QuadRun){&quad, 1, quad.tag, is_on_grid ? 0 : QUAD_FILTERED}, job->error);
}

static NEVER_INLINE void start_run(GlyphWalk *walk, const Run *run) {
    const BuildOptions *options = &walk->drawing.job->options;
    Ink merged;
    walk->is_turned = run_is_turned(options->layout, run);
    walk->run_ink = *span_ink(options->ink, options->spans, run->span, &merged);
    walk->run_layers = ink_layers(&walk->run_ink) & ~LAYER_BIT(LAYER_HIGHLIGHT);
    /* With a translucent outline, one picture for each character would be darker where they overlap. */
    InkTraits traits = {0};
    add_traits(&traits, &walk->run_ink);
    walk->characters_fade_as_one =
        run->source && walk->run_layers != LAYER_BIT(LAYER_FILL) && !traits.needs_composite;
    walk->run_transform = walk->text_transform;
    walk->run_placement = walk->text_placement;
    if (walk->is_turned) {
        turn_ink(&walk->run_ink, &walk->run_ink);
        walk->run_transform = transform_turned(walk->run_transform);
        walk->run_placement.transform = transform_turned(walk->run_placement.transform);
    }
    if (walk->run_ink.given & INK_BIT(gradient))
        walk->run_gradient = gradient_area(options, walk->line, run, walk->is_turned);
    walk->has_hard_edges =
        run->source && options->exact && source_has_hard_edges(run->source, run->size * options->scale);
    if (walk->characters)
        walk->animation =
            ink_animation(walk->drawing.job->request, &walk->run_ink, options->layout->is_vertical);
    walk->drawing.run = run;
    walk->drawing.ink = &walk->run_ink;
    walk->drawing.placement = walk->run_placement;
    walk->drawing.pen_scale = 0;
}

static FLATTENED bool draw_run(GlyphWalk *walk, const Run *run) {
    const TextJob *job = walk->drawing.job;
    const BuildOptions *options = &job->options;
    start_run(walk, run);
    if (!(walk->run_layers & LAYER_BIT(walk->layer)))
        return true;
    bool has_moved_glyphs = suits_moved_glyphs(walk);
    if (has_moved_glyphs && !open_glyph_pen(&walk->drawing, walk->layer))
        return false;
    /* This spares placing most of a very long line. A callback may bring a character into view from anywhere.
     */
    Rect near = EVERYWHERE;
    if (options->is_culled && !job->request->motions && transform_is_affine(&job->transform))
        near = rect_grown(
            rect_scaled(options->layout->is_vertical ? rect_in_vertical_line(options->cull) : options->cull,
                        1 / options->scale),
            ink_margin(job, run->size));
    const Glyph *glyph = options->layout->glyphs + run->first_glyph, *end = glyph + run->glyph_count;
    while (glyph < end) {
        const Glyph *after = glyph;
        float left = INFINITY, advance = 0;
        for (; after < end && after->cluster == glyph->cluster; after++) {
            left = after->advance > 0 || after == glyph ? min_float(left, after->x) : left;
            advance += after->advance;
        }
        if (glyph->cluster >= options->revealed_bytes || run->x + left + advance < near.left ||
            run->x + left > near.right)
            glyph = after;
        CharacterMotion motion = STILL_MOTION;
        if (walk->characters && glyph < after)
            motion_of(&motion, &walk->animation, character_of(walk, glyph->cluster));
        for (; glyph < after; glyph++) {
            if (has_moved_glyphs && walk->drawing.pen_scale == walk->run_placement.scale &&
                walk->drawing.pen_is_exact == walk->run_placement.exact &&
                emit_moved_glyph(walk, glyph, &motion))
                route_note(ROUTE_MOVED_GLYPHS);
            else if (!draw_glyph(walk, glyph, left + advance / 2, motion))
                return false;
        }
    }
    return true;
}

/* Highlights and lines stay where the layout put them. */
static bool draw_decorations(const GlyphWalk *walk) {
    const TextJob *job = walk->drawing.job;
    QuadBuffer *builder = &job->renderer->builder;
    BuildOptions options = job->options;
    options.layers = LAYER_BIT(walk->layer);
    options.omits_glyphs = true;
    LayerColors colors = job->colors;
    colors.opacity = job->composites ? 1 : colors.opacity;
    size_t first = builder->quads.count;
    if (!build_quads(job->renderer, &options, job->error))
        return false;
    for (size_t i = 0; i < builder->ranges.count; first += builder->ranges.items[i++].quad_count)
        if (!draw_built_range(job, &walk->text_placement, &builder->ranges.items[i], first, &colors))
            return false;
    return true;
}

static bool draw_layers(GlyphWalk *walk) {
    const TextJob *job = walk->drawing.job;
    const BuildOptions *options = &job->options;
    for (uint32_t layers = options->layers; layers; layers &= layers - 1) {
        walk->layer = (Layer)__builtin_ctz(layers);
        if (job->traits.has_decorations && !draw_decorations(walk))
            return false;
        for (uint32_t i = options->first_line; i < options->end_line; i++) {
            const Line *line = walk->line = &options->layout->lines[i];
            for (uint32_t run = line->first_run; run < line->first_run + line->run_count; run++)
                if (!draw_run(walk, &options->layout->runs[run]))
                    return false;
        }
    }
    return true;
}

/* The picture is made in the text's own texels, or under perspective in device pixels. */
static bool draw_layers_as_one(GlyphWalk *walk) {
    const TextJob *job = walk->drawing.job;
    Renderer *renderer = job->renderer;
    Placement placement = job->placement;
    if (transform_is_affine(&job->transform)) {
        walk->drawing.view = job_view(job);
        walk->text_placement.transform = IDENTITY_TRANSFORM;
        walk->text_transform = transform_scaled(IDENTITY_TRANSFORM, placement.scale, placement.scale);
        placement.pull = 0;
    } else {
        place_plainly(&placement, 1, 0, 0);
    }
    renderer->text.compositor.parts.count = 0;
    LayerRange picture;
    if (!draw_layers(walk) ||
        !composite_finish(renderer, (CompositeRequest){.limit = &walk->drawing.view}, &picture, job->error))
        return false;
    const Quads *quads = &renderer->builder.quads;
    return !picture.quad_count ||
           emit_range(&renderer->list, &renderer->stack, placement, &picture,
                      quads->items + quads->count - picture.quad_count, job->colors, job->error);
}

bool draw_per_glyph(TextJob *job) {
    const TextRequest *request = job->request;
    GlyphWalk walk;
    walk.drawing.job = job;
    walk.drawing.view = job->renderer->stack.top.visible;
    walk.characters = NULL;
    walk.last_character = 0;
    walk.text_transform = job->transform;
    walk.text_placement = job->placement;
    if (job->is_animated &&
        !(walk.characters = request_characters(request, &walk.character_count, job->error)))
        return false;
    builder_clear(&job->renderer->builder);
    return job->composites ? draw_layers_as_one(&walk) : draw_layers(&walk);
}
