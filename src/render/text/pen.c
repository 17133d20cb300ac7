#include "render/text/pen.h"

NEVER_INLINE bool add_glyph(Renderer *renderer, const Pen *pen, const Glyph *glyph, LayerRange *range,
                            Error *error) {
    Quads *quads = &renderer->builder.quads;
    size_t first = quads->count;
    int position = phased_position(stepper_of(pen), glyph->x),
        y = pen->baseline + (int)snapped(glyph->y * pen->scale);
    if (!strike_add_glyph(&renderer->strikes, pen->strike, &renderer->atlas, pen->source, glyph->id,
                          (uint32_t)position % PHASES, quads, error))
        return false;
    for (size_t i = first; i < quads->count; i++) {
        Quad *quad = &quads->items[i];
        quad->x = (int16_t)(quad->x + pen->shift + (position >> PHASE_BITS));
        quad->y = (int16_t)(quad->y + y);
        range->flags |= (uint8_t)quad->tag;
        range->quad_count++;
    }
    return true;
}
