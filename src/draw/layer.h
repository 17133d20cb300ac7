/* What an Ink means for each layer of a text. */
#pragma once

#include "draw/emit.h"
#include "draw/stamp.h"
#include "text/style.h"

#define LAYER_BIT(layer) (1u << (layer))
#define ALL_LAYERS (LAYER_BIT(LAYER_FILL + 1) - 1)

/* In logical pixels. */
typedef struct {
    float outline, blur;
    Point offset;
} LayerShape;

uint32_t ink_layers(const Ink *ink);
LayerShape layer_shape(const Ink *ink, Layer layer);

ALWAYS_INLINE Color layer_color(const Ink *ink, Layer layer) {
    switch (layer) {
    case LAYER_FILL: return ink->color;
    case LAYER_PICTURE: return COLOR_WHITE;
    case LAYER_HIGHLIGHT: return ink->highlight;
    case LAYER_SHADOW: return ink->shadow.color;
    case LAYER_GLOW: return ink->glow.color;
    default: return ink->outlines[LAYER_INNER_OUTLINE - layer].color;
    }
}

static inline bool layer_has_gradient(const Ink *ink, Layer layer) {
    return layer == LAYER_FILL && ink->given & INK_GRADIENT;
}

/* The ink of one span of a text, which may be put together in `merged`. `spans` is NULL for plain text. */
ALWAYS_INLINE const Ink *span_ink(const Ink *ink, const Span *spans, uint32_t span, Ink *merged) {
    if (LIKELY(!spans) || !spans[span].ink.given)
        return ink;
    *merged = *ink;
    ink_override(merged, &spans[span].ink);
    return merged;
}

/* What all the inks of a text need between them. */
typedef struct {
    uint32_t layers;
    float reach;   /* how far past its glyphs anything is drawn */
    bool overlaps; /* so fading its parts one by one would show through */
    bool has_translucent_overlap;
    bool is_animated;
} InkTraits;

InkTraits ink_traits(const Ink *ink, const Content *content);

/* The ink's gradient across `area`, faded by `opacity`. */
Gradient ink_gradient(const Ink *ink, Rect area, float opacity);

static inline Gradient piece_gradient(const Piece *piece, const Ink *ink, float opacity) {
    float start = piece->gradient_start, end = piece->gradient_end;
    return ink_gradient(ink, (Rect){start, start, end, end}, opacity);
}
