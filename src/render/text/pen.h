/* Puts the glyphs of one run, from one strike, into the renderer's builder. */
#pragma once

#include "render/atlas/phase.h"
#include "render/renderer.h"
#include "text/shape/glyph.h"

/* Where a run's glyphs go, in a piece's coordinates. */
typedef struct {
    Strike *strike;
    Source *source;
    float scale; /* from the layout's pixels */
    float x;     /* of the run */
    int shift;   /* whole texels more, which leave the glyphs' phases alone */
    int baseline;
    int phase_count;
} Pen;

/* Any glyph, which is rasterised if need be. */
bool add_glyph(Renderer *renderer, const Pen *pen, const Glyph *glyph, LayerRange *range, Error *error);

ALWAYS_INLINE Stepper stepper_of(const Pen *pen) {
    return stepper_for(pen->x, pen->scale, pen->phase_count);
}

/* The loop that new text spends its time in. Returns the first glyph that needs add_glyph, or `end`. */
ALWAYS_INLINE const Glyph *add_known_glyphs(Quads *quads, const Pen *pen, const Glyph *glyph,
                                            const Glyph *end, LayerRange *range) {
    Quad *const *blocks = pen->strike->blocks;
    uint32_t glyph_count = pen->strike->glyph_count;
    Stepper stepper = stepper_of(pen);
    /* Adding this puts a slot on the baseline and takes its mark off. */
    QuadLanes lift = {(int16_t)pen->shift, (int16_t)pen->baseline, 0, 0, 0, 0, -SLOT_SINGLE, 0};
    QuadWords seen = {0};
    Quad *start = quads->items + quads->count, *out = start;
    for (; glyph < end && glyph->id < glyph_count; glyph++) {
        int position = phased_position(stepper, glyph->x);
        const Quad *slot = strike_slot(blocks, glyph->id, (uint32_t)position % PHASES);
        if (UNLIKELY(!(slot->tag & SLOT_SINGLE)))
            break;
        QuadWords words = *(const QuadWords *)slot, advance = {(uint16_t)(position >> PHASE_BITS), 0, 0, 0};
        seen |= words;
        *(QuadWords *)out = (QuadWords)((QuadLanes)words + (QuadLanes)advance + lift);
        out += slot->width != 0;
    }
    quads->count += (size_t)(out - start);
    range->quad_count += (uint32_t)(out - start);
    range->flags |= (uint8_t)seen[3];
    return glyph;
}

/* For glyphs that all show, on the baseline. */
ALWAYS_INLINE bool add_all_glyphs(Renderer *renderer, const Pen *pen, const Glyph *glyph, size_t count,
                                  LayerRange *range, Error *error) {
    for (const Glyph *end = glyph + count; glyph < end; glyph++) {
        if (!vec_reserve(&renderer->builder.quads, end - glyph, error))
            return false;
        glyph = add_known_glyphs(&renderer->builder.quads, pen, glyph, end, range);
        if (LIKELY(glyph == end))
            break;
        if (!add_glyph(renderer, pen, glyph, range, error))
            return false;
    }
    return true;
}
