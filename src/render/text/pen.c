#include "render/text/pen.h"

static float stretch_for(const Source *source, float size, LayerShape shape) {
    if (LIKELY(size <= LARGEST_EM && shape.outline <= WIDEST_OUTLINE && shape.blur <= WIDEST_BLUR))
        return 1;
    if (source->pixel_art && source->native_size > 0 && shape.outline + shape.blur == 0)
        return size / source->native_size;
    return exp2f(ceilf(log2f(
        max_float(size / LARGEST_EM, max_float(shape.outline / WIDEST_OUTLINE, shape.blur / WIDEST_BLUR)))));
}

bool pen_open(Pen *pen, Renderer *renderer, const Run *run, Layer layer, LayerShape shape, float scale,
              bool exact, Error *error) {
    Source *source = pen->source = run->source;
    float size = run->size * scale, stretch = pen->stretch = stretch_for(source, size, shape);
    bool nearest = stretch != 1 && source_has_hard_edges(source, size) && shape.blur == 0;
    StrikeKey key = {source->serial,       size / stretch,        shape.outline / stretch,
                     shape.blur / stretch, exact && stretch == 1, layer != LAYER_FILL};
    pen->added_flags = nearest ? QUAD_NEAREST : 0;
    pen->scale = scale / stretch;
    pen->phase_count = phases_for(source, key.size, key.hinted || nearest);
    pen->checks_glyphs = false;
    pen_move(pen, 0, 0, 0);
    pen->strike = strikes_find(&renderer->strikes, &key, source, error);
    return pen->strike;
}

static bool shows(const Pen *pen, const Glyph *glyph) {
    float x = pen->x + (float)pen->shift + glyph->x * pen->scale,
          y = (float)pen->baseline + glyph->y * pen->scale;
    return glyph->cluster < pen->revealed_bytes && x + glyph->advance * pen->scale > pen->near.left &&
           x > -FARTHEST_TEXEL && x < pen->near.right && y > pen->near.top && y < pen->near.bottom;
}

/* Moves a quad from its glyph's origin to a position in phases, and then by `lift`. */
static inline FourWords placed_quad(const Quad *quad, int position, QuadLanes lift) {
    return (FourWords)((QuadLanes) * (const FourWords *)quad +
                       (QuadLanes)(FourWords){(uint16_t)(position >> PHASE_BITS)} + lift);
}

/* The loop that new text spends its time in. It stops at the first glyph that is not one known quad. */
static NEVER_INLINE const Glyph *add_known_glyphs(Quads *quads, const Pen *pen, QuadLanes lift,
                                                  const Glyph *glyph, const Glyph *end, LayerRange *range) {
    Quad *const *chunks = pen->strike->chunks, *out = quads->items + quads->count;
    uint32_t glyph_count = pen->strike->glyph_count;
    Stepper stepper = stepper_for(pen->x, pen->scale, pen->phase_count);
    FourWords seen = {0};
    lift[6] = -SLOT_SINGLE; /* takes the slot's mark off the tag */
    for (; glyph < end && glyph->id < glyph_count; glyph++) {
        int position = phased_position(stepper, glyph->x);
        const Quad *slot = strike_slot(chunks, glyph->id, (uint32_t)position % PHASES);
        if (UNLIKELY(!(slot->tag & SLOT_SINGLE)))
            break;
        seen |= *(FourWords *)out = placed_quad(slot, position, lift);
        out += slot->width != 0;
    }
    quads->count = (size_t)(out - quads->items);
    range->flags |= (uint8_t)seen[3];
    return glyph;
}

bool pen_add_glyphs(Renderer *renderer, const Pen *pen, const Glyph *glyph, size_t count, LayerRange *range,
                    Error *error) {
    Quads *quads = &renderer->builder.quads;
    size_t first = quads->count;
    for (const Glyph *end = glyph + count; glyph < end;) {
        const Glyph *stop = pen->checks_glyphs ? glyph + 1 : end;
        QuadLanes lift = {(int16_t)pen->shift, (int16_t)pen->baseline};
        if (pen->checks_glyphs && shows(pen, glyph))
            lift[1] = (int16_t)(pen->baseline + (int)snapped(glyph->y * pen->scale));
        else if (pen->checks_glyphs)
            glyph = stop;
        if (!vec_reserve(quads, stop - glyph, error))
            return false;
        glyph = add_known_glyphs(quads, pen, lift, glyph, stop, range);
        if (LIKELY(glyph == stop))
            continue;
        size_t at = quads->count;
        int position = phased_position(stepper_for(pen->x, pen->scale, pen->phase_count), glyph->x);
        if (!strike_add_glyph(&renderer->strikes, pen->strike, &renderer->atlas, pen->source, glyph++->id,
                              (uint32_t)position % PHASES, quads, error))
            return false;
        for (Quad *quad = quads->items + at; quad < quads->items + quads->count; quad++) {
            *(FourWords *)quad = placed_quad(quad, position, lift);
            range->flags |= (uint8_t)quad->tag;
        }
    }
    range->quad_count += (uint32_t)(quads->count - first);
    return true;
}
