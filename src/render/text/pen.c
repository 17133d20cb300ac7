#include "render/text/pen.h"

static bool shows(const Pen *pen, const Glyph *glyph) {
    float x = pen->x + (float)pen->shift + glyph->x * pen->scale,
          y = (float)pen->baseline + glyph->y * pen->scale;
    return glyph->cluster < pen->revealed_bytes && x + glyph->advance * pen->scale > pen->near.left &&
           x > -FARTHEST_TEXEL && x < pen->near.right && y > pen->near.top && y < pen->near.bottom;
}

/* Moves a quad of the strike from the glyph's origin to its place, and takes the slot's mark off. */
static inline QuadWords placed_quad(const Quad *quad, uint32_t place) {
    return (QuadWords)((QuadLanes) * (const QuadWords *)quad + (QuadLanes)(QuadWords){place}) &
           (QuadWords){~0u, ~0u, ~0u, QUAD_FLAGS};
}

bool pen_add_glyphs(Renderer *renderer, const Pen *pen, const Glyph *glyph, size_t count, LayerRange *range,
                    Error *error) {
    Quads *quads = &renderer->builder.quads;
    if (!vec_reserve(quads, count, error))
        return false;
    Quad *const *blocks = pen->strike->blocks, *out = quads->items + quads->count;
    uint32_t glyph_count = pen->strike->glyph_count, first = (uint32_t)quads->count;
    Stepper stepper = stepper_for(pen->x, pen->scale, pen->phase_count);
    bool checks_glyphs = pen->checks_glyphs;
    int shift = pen->shift * PHASES;
    uint32_t row = (uint32_t)pen->baseline << 16;
    QuadWords seen = {0};
    for (const Glyph *end = glyph + count; glyph < end; glyph++) {
        if (UNLIKELY(glyph->id >= glyph_count))
            continue;
        if (UNLIKELY(checks_glyphs)) {
            if (!shows(pen, glyph))
                continue;
            row = (uint32_t)(pen->baseline + (int)snapped(glyph->y * pen->scale)) << 16;
        }
        int position = phased_position(stepper, glyph->x) + shift;
        uint32_t phase = (uint32_t)position % PHASES, place = row | (uint16_t)(position >> PHASE_BITS);
        const Quad *slot = strike_slot(blocks, glyph->id, phase);
        if (LIKELY(slot->tag & SLOT_SINGLE)) {
            seen |= *(QuadWords *)out = placed_quad(slot, place);
            out += slot->width != 0;
            continue;
        }
        size_t at = quads->count = (size_t)(out - quads->items);
        if (!strike_add_glyph(&renderer->strikes, pen->strike, &renderer->atlas, pen->source, glyph->id,
                              phase, quads, error) ||
            !vec_reserve(quads, end - glyph, error))
            return false;
        for (out = quads->items + at; out < quads->items + quads->count; out++)
            seen |= *(QuadWords *)out = placed_quad(out, place);
    }
    quads->count = (size_t)(out - quads->items);
    range->quad_count += (uint32_t)quads->count - first;
    range->flags |= (uint8_t)seen[3];
    return true;
}
