#include "draw/text.h"

#include "draw/composite.h"
#include "draw/text_job.h"

/* From this many glyphs, a Text keeps the lines that show on the GPU. */
enum { BLOCK_GLYPHS_LEAST = 1000 };

/* A window moves in steps of this many texels, so that scrolling keeps finding its stamp. */
#define WINDOW_STEP 128.0f
/* Wider effects, painted in main memory, would mostly be painted out of sight. */
#define WIDEST_UNWINDOWED_EFFECT 256.0f
#define WIDEST_WINDOW 8000.0f
/* A picture that shrinks more than this from end to end would shimmer. */
#define MOST_FORESHORTENING 2.5f

/* All of an ink that changes a stamp's quads. */
typedef struct {
    float outlines[MAX_OUTLINES];
    float shadow_x, shadow_y, shadow_blur, glow_radius, reveal;
    uint8_t layers, underline, strike, gradient;
} InkShape;

typedef struct {
    uint8_t
        bytes[sizeof(StampHead) + sizeof(LayoutStyle) + sizeof(InkShape) + sizeof(Rect) + sizeof(Ink) + 24];
    size_t size;
} KeyHead;

ALWAYS_INLINE void add_to_head(KeyHead *head, const void *part, size_t size) {
    memset(head->bytes + head->size + (size - 1) / 8 * 8, 0, 8);
    memcpy(head->bytes + head->size, part, size);
    head->size += (size + 7) / 8 * 8;
}

static bool needs_composite(const TextJob *job) {
    return job->traits.has_translucent_overlap || (job->traits.overlaps && job->colors.opacity < 1);
}

static InkShape ink_shape(const TextPaint *paint) {
    const Ink *ink = &paint->ink;
    InkShape shape = {{0},
                      ink->shadow.x,
                      ink->shadow.y,
                      ink->shadow.blur,
                      ink->glow.radius,
                      paint->reveal,
                      (uint8_t)ink_layers(ink),
                      ink->underline,
                      ink->strike,
                      ink->given & INK_GRADIENT ? 1 + ink->gradient_horizontal : 0};
    for (int i = 0; i < MAX_OUTLINES; i++)
        shape.outlines[i] = ink->outlines[i].width;
    if (shape.reveal < INFINITY)
        shape.reveal = floorf(shape.reveal);
    return shape;
}

static void write_head(const TextJob *job, KeyHead *head) {
    const TextRequest *request = job->request;
    const Ink *ink = &request->paint->ink;
    uint32_t kind = job->placement.exact ? STAMP_EXACT : 0;
    head->size = sizeof(StampHead);
    if (request->style && !request->retained) {
        kind |= STAMP_STYLED;
        add_to_head(head, request->style, sizeof *request->style);
    }
    if (ink->given & ~(uint32_t)INK_COLOR || request->paint->reveal < INFINITY) {
        kind |= STAMP_INKED;
        InkShape shape = ink_shape(request->paint);
        add_to_head(head, &shape, sizeof shape);
    }
    if (job->lettering.has_window) {
        kind |= STAMP_WINDOWED;
        add_to_head(head, &job->lettering.window, sizeof(Rect));
    }
    if (needs_composite(job)) {
        kind |= STAMP_COMPOSITE;
        add_to_head(head, ink, sizeof *ink);
    }
    kind |= request->content.span_count << STAMP_SPAN_SHIFT;
    uint64_t serial = request->retained ? request->retained->serial : request->font->serial;
    StampHead first = stamp_head(serial, job->placement.scale, kind);
    memcpy(head->bytes, &first, sizeof first);
}

static CacheKey key_of(const TextRequest *request, const KeyHead *head) {
    size_t body_size = request->retained ? 0 : content_size(&request->content);
    return cache_key(head->bytes, head->size, content_bytes(&request->content), body_size);
}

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
        job->lettering.revealed_bytes = starts[(uint32_t)shown];
    return true;
}

/* Lines and runs may spill out of a box that is too small for them. */
static Rect layout_extent(const Layout *layout) {
    Rect extent = layout->box;
    for (const Line *line = layout->lines; line < layout->lines + layout->line_count; line++) {
        extent.top = min_float(extent.top, min_float(line->y, line->baseline));
        extent.bottom = max_float(extent.bottom, max_float(line->y + line->height, line->baseline));
    }
    for (const Run *run = layout->runs; run < layout->runs + layout->run_count; run++) {
        float last =
            run->glyph_count ? run->x + layout->glyphs[run->first_glyph + run->glyph_count - 1].x : run->x;
        extent.left = min_float(extent.left, min_float(run->x, last));
        extent.right = max_float(extent.right, max_float(run->x + run->width, last));
    }
    return extent;
}

static uint32_t lines_above(const Layout *layout, float y) {
    uint32_t low = 0, high = layout->line_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (layout->lines[middle].baseline < y)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static float step_down(float texels) {
    return floorf(texels / WINDOW_STEP) * WINDOW_STEP;
}

/* Narrows the lettering to what can be seen. */
static void open_window(TextJob *job) {
    Lettering *lettering = &job->lettering;
    Transform inverse;
    Rect seen = transform_invert(&job->placement.transform, &inverse)
                    ? transform_bounds(&inverse, job->renderer->stack.top.visible)
                    : (Rect){0};
    Rect window = {step_down(seen.left), step_down(seen.top), -step_down(-seen.right),
                   -step_down(-seen.bottom)};
    /* A callback may move a character from anywhere. */
    if (!job->request->motions) {
        float margin = ink_margin(lettering->layout->largest_size, job->traits.reach);
        lettering->first_line = lines_above(lettering->layout, window.top / lettering->scale - margin);
        lettering->end_line = lines_above(lettering->layout, window.bottom / lettering->scale + margin);
    }
    Point middle = {step_down((window.left + window.right) / 2), step_down((window.top + window.bottom) / 2)};
    lettering->window = rect_intersection(
        window, rect_grown((Rect){middle.x, middle.y, middle.x, middle.y}, WIDEST_WINDOW / 2));
    lettering->has_window = true;
}

static bool is_animated(const TextJob *job) {
    const TextPaint *paint = job->request->paint;
    return job->traits.is_animated || job->request->motions ||
           (paint->fade_in > 0 && paint->reveal < INFINITY);
}

static bool is_loose(const TextJob *job) {
    return is_animated(job) || (job->request->paint->vector && !needs_composite(job)) ||
           !transform_is_affine(&job->transform);
}

/* Fading as one takes one picture. In perspective that needs a scale which suits all of the text. */
static NEVER_INLINE bool place_in_perspective(TextJob *job, const Layout *layout) {
    float least = INFINITY, most = 0;
    for (int i = 0; i < 4; i++) {
        Transform corner = transform_translated(job->transform, i % 2 ? layout->box.right : layout->box.left,
                                                i / 2 ? layout->box.bottom : layout->box.top);
        float scale = corner.w > 0 ? place_filtered(&corner).scale : INFINITY;
        least = min_float(least, scale);
        most = max_float(most, scale);
    }
    if (most > least * MOST_FORESHORTENING || most * layout->largest_size > LARGEST_BITMAP_EM)
        return false;
    job->placement = (Placement){transform_scaled(job->transform, 1 / most, 1 / most), .scale = most};
    return true;
}

static bool press_job(const TextJob *job, Stamp stamp) {
    Renderer *renderer = job->renderer;
    return press(&renderer->list, &renderer->stack, &job->placement, stamp, &job->colors, job->error);
}

static bool make_stamp(TextJob *job, const CacheKey *key, Stamp *stamp) {
    Renderer *renderer = job->renderer;
    bool is_composite = needs_composite(job);
    if (!find_revealed_bytes(job) || !letter(renderer, &job->lettering, job->error) ||
        (is_composite && !composite(renderer, &job->lettering, job->error)))
        return false;
    *stamp = builder_stamp(&renderer->builder);
    if (is_composite || job->is_kept)
        stamp_store(&renderer->stamps, key, *stamp, &renderer->atlas);
    return true;
}

static Block *make_block(const TextJob *job, Stamp stamp, const CacheKey *key) {
    DrawList *list = &job->renderer->block_list;
    const Stack open = {.top.visible = EVERYWHERE};
    /* About the window's corner, so that the numbers stay small however far the text has scrolled. */
    Placement placement =
        place_plainly(job->placement.scale, -job->lettering.window.left, -job->lettering.window.top);
    list_clear(list);
    if (!press(list, &open, &placement, stamp, &job->colors, job->error))
        return NULL;
    job->renderer->atlas.overflowed |= list->table.count > job->renderer->backend->max_table_size;
    size_t quads_size = list->quads.count * sizeof(Quad), table_size = list->table.count * sizeof(Texel);
    Block *block = resource_create(&job->renderer->resources, RESOURCE_BLOCK,
                                   sizeof *block + quads_size + table_size, key, job->error);
    if (block && quads_size) {
        block->quads = memcpy(block + 1, list->quads.items, quads_size);
        block->table = memcpy(block->quads + list->quads.count, list->table.items, table_size);
        block->quad_count = (uint32_t)list->quads.count;
        block->table_size = (uint32_t)list->table.count;
        block->flags = list->flags;
    }
    return block;
}

static bool draw_block(TextJob *job, const CacheKey *stamp_key) {
    Renderer *renderer = job->renderer;
    struct {
        Ink ink;
        float opacity;
    } colors = {*job->colors.ink, job->colors.opacity};
    CacheKey key = cache_key(stamp_key->head, stamp_key->head_size, &colors, sizeof colors);
    Block *block = resource_find(&renderer->resources, &key);
    if (!block || (block->generation != renderer->atlas.generation &&
                   !atlas_holds(&renderer->atlas, block->quads, block->quad_count, block->generation))) {
        Stamp stamp;
        if (!stamp_find(&renderer->stamps, stamp_key, &renderer->atlas, &stamp) &&
            !make_stamp(job, stamp_key, &stamp))
            return false;
        block = make_block(job, stamp, &key);
        if (!block)
            return false;
    }
    block->generation = renderer->atlas.generation;
    Transform view =
        transform_translated(job->placement.transform, job->lettering.window.left, job->lettering.window.top);
    return !block->quad_count || renderer_draw_retained(renderer, &block->resource, &view, COLOR_WHITE,
                                                        job->request->paint->z, job->error);
}

static Lettering lettering_of(const TextJob *job, const Layout *layout) {
    return (Lettering){.layout = layout,
                       .font = job->request->font,
                       .spans = job->colors.spans,
                       .ink = job->colors.ink,
                       .scale = job->placement.scale,
                       .exact = job->placement.exact,
                       .layers = job->traits.layers,
                       .end_line = layout->line_count,
                       .revealed_bytes = UINT32_MAX};
}

static bool fits_without_window(Rect extent, float scale) {
    const float most = MOST_UNWINDOWED_TEXELS;
    return rect_contains((Rect){-most, -most, most, most}, rect_scaled(extent, scale));
}

/* `missed` is the key that the text was looked for under, if it was. */
static bool draw_layout(TextJob *job, const Layout *layout, const CacheKey *missed) {
    Renderer *renderer = job->renderer;
    const TextRequest *request = job->request;
    bool is_one_picture = !transform_is_affine(&job->transform) && needs_composite(job) &&
                          !is_animated(job) && place_in_perspective(job, layout);
    job->lettering = lettering_of(job, layout);
    bool is_large = request->content.length >= LONG_TEXT_BYTES || layout->glyph_count >= BLOCK_GLYPHS_LEAST;
    if (!is_large) {
        Rect extent = rect_grown(layout_extent(layout), ink_margin(layout->largest_size, job->traits.reach));
        if (!request->motions &&
            !rect_overlaps(renderer->stack.top.visible, transform_bounds(&job->transform, extent)))
            return true;
        is_large =
            !fits_without_window(extent, job->placement.scale) ||
            (job->traits.reach * job->placement.scale > WIDEST_UNWINDOWED_EFFECT && needs_composite(job));
    }
    if (is_large)
        open_window(job);
    if (!renderer_use_batch(renderer, request->paint->z, &job->transform, layout->box, job->error))
        return false;
    if ((is_loose(job) && !is_one_picture) ||
        (layout->largest_size * job->placement.scale > LARGEST_BITMAP_EM && !needs_composite(job)))
        return find_revealed_bytes(job) && draw_loose_glyphs(job);

    Stamp stamp;
    if (missed && !is_large)
        return make_stamp(job, missed, &stamp) && press_job(job, stamp);
    KeyHead head;
    write_head(job, &head);
    CacheKey key = key_of(request, &head);
    if (request->retained && layout->glyph_count >= BLOCK_GLYPHS_LEAST && job->placement.only_moves &&
        renderer_can_retain(renderer))
        return draw_block(job, &key);
    return (stamp_find(&renderer->stamps, &key, &renderer->atlas, &stamp) || make_stamp(job, &key, &stamp)) &&
           press_job(job, stamp);
}

ALWAYS_INLINE void start_job(TextJob *job, Renderer *renderer, float x, float y, const TextRequest *request,
                             Error *error) {
    const DrawState *state = &renderer->stack.top;
    const TextPaint *paint = request->paint;
    job->renderer = renderer;
    job->request = request;
    job->error = error;
    job->is_kept = true;
    job->lettering.has_window = false;
    job->colors = (Colors){&paint->ink, request->content.span_count ? request->content.spans : NULL,
                           state->opacity * paint->opacity};
    job->traits = ink_traits(&paint->ink, &request->content);
    job->transform = transform_translated(state->transform, x, y);
    bool smooth = state->smooth || paint->smooth;
    if (state->plain_scale > 0 && !smooth && paint->rotation == 0 && paint->scale_x == 1 &&
        paint->scale_y == 1) {
        job->placement = place_plainly(state->plain_scale, job->transform.x, job->transform.y);
        return;
    }
    job->transform = transform_placed(state->transform, (Point){x, y}, paint->rotation,
                                      (Point){paint->scale_x, paint->scale_y});
    TextKind kind = {smooth, request->font->source->pixel_art, paint->scale_x != 1, request->content.text,
                     (size_t)min_int((int)request->content.length, 32)};
    job->placement = place_text(&renderer->zoom, &renderer->stack, &job->transform, &kind);
}

bool draw_text(Renderer *renderer, float x, float y, const TextRequest *request, Error *error) {
    TextJob job;
    start_job(&job, renderer, x, y, request, error);
    if (job.colors.opacity <= 0 || rect_is_empty(renderer->stack.top.visible))
        return true;
    KeyHead head;
    CacheKey key, *missed = NULL;
    /* A shader's uv spans the layout's box, which a stamp does not know. */
    if (request->content.length < LONG_TEXT_BYTES && !is_loose(&job) && !renderer->stack.top.shader) {
        write_head(&job, &head);
        key = key_of(request, &head);
        Stamp stamp;
        if (stamp_find(&renderer->stamps, &key, &renderer->atlas, &stamp))
            return renderer_use_batch(renderer, request->paint->z, &job.transform, EVERYWHERE, error) &&
                   press_job(&job, stamp);
        missed = &key;
        job.is_kept = was_seen_before(renderer, &key);
    }
    const Layout *layout = request_layout(request, error);
    return layout && draw_layout(&job, layout, missed);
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
            Lettering lettering =
                lone_glyph(&lone, lettering_of(&job, layout), whole, &layout->glyphs[whole->first_glyph + i]);
            for (int phase = 0; phase < PHASES; phase++) {
                lettering.shift_x = (float)phase / PHASES;
                if (!letter(renderer, &lettering, error))
                    return false;
            }
        }
    }
    return true;
}
