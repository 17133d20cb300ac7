/* What an Ink means for each layer of a text. */
#pragma once

#include "render/atlas/quad_cache.h"
#include "render/list/emit.h"
#include "text/style.h"

#define LAYER_BIT(layer) (1u << (layer))
#define ALL_LAYERS (LAYER_BIT(LAYER_FILL + 1) - 1)

/* In logical pixels. */
typedef struct {
    float outline, blur;
    Point offset;
} LayerShape;

enum { INK_EFFECTS = ~(INK_BIT(color) | INK_BIT(gradient)) };

static inline uint32_t ink_layers(const Ink *ink) {
    uint32_t layers = LAYER_BIT(LAYER_FILL);
    if (ink->given & (INK_BIT(highlight) | INK_BIT(shadow) | INK_BIT(glow))) {
        layers |= ink->highlight.a ? LAYER_BIT(LAYER_HIGHLIGHT) : 0;
        layers |= ink->shadow.color.a ? LAYER_BIT(LAYER_SHADOW) : 0;
        layers |= ink->glow.color.a ? LAYER_BIT(LAYER_GLOW) : 0;
    }
    for (int i = 0; i < ink->outline_count; i++)
        layers |= ink->outlines[i].color.a ? LAYER_BIT(LAYER_INNER_OUTLINE) >> i : 0;
    return layers;
}

LayerShape layer_shape(const Ink *ink, Layer layer);

/* The same in texels. Exact ones are device pixels, so their offset is whole. */
LayerShape layer_texel_shape(const Ink *ink, Layer layer, float scale, bool exact);

static inline Color layer_color(const Ink *ink, Layer layer) {
    static const uint8_t offsets[] = {[LAYER_HIGHLIGHT] = offsetof(Ink, highlight),
                                      [LAYER_SHADOW] = offsetof(Ink, shadow.color),
                                      [LAYER_GLOW] = offsetof(Ink, glow.color),
                                      [LAYER_OUTER_OUTLINE] = offsetof(Ink, outlines[3].color),
                                      offsetof(Ink, outlines[2].color),
                                      offsetof(Ink, outlines[1].color),
                                      [LAYER_INNER_OUTLINE] = offsetof(Ink, outlines[0].color),
                                      [LAYER_FILL] = offsetof(Ink, color)};
    uint32_t word = color_word(COLOR_WHITE);
    if (layer != LAYER_PICTURE)
        memcpy(&word, (const char *)ink + offsets[layer], sizeof word);
    return color_of_word(word);
}

static inline bool layer_has_gradient(const Ink *ink, Layer layer) {
    return layer == LAYER_FILL && ink->given & INK_BIT(gradient);
}

/* The ink of one span of a text, which may be put together in `merged`. `spans` is NULL for plain text. */
static inline const Ink *span_ink(const Ink *ink, const Span *spans, uint32_t span, Ink *merged) {
    if (LIKELY(!spans) || !spans[span].ink.given)
        return ink;
    *merged = *ink;
    ink_override(merged, &spans[span].ink);
    return merged;
}

/* What all the inks of a text need between them. */
typedef struct {
    uint32_t layers;
    bool overlaps; /* so fading its parts one by one would show through */
    bool has_translucent_overlap;
    bool is_animated;
} InkTraits;

ALWAYS_INLINE void add_traits(InkTraits *traits, const Ink *ink) {
    uint32_t layers = ink_layers(ink);
    traits->layers |= layers;
    traits->overlaps |= layers != LAYER_BIT(LAYER_FILL) || ink->underline || ink->strike;
    if (ink->given & (INK_BIT(wave) | INK_BIT(shake) | INK_BIT(rainbow)))
        traits->is_animated |= ink->wave > 0 || ink->shake > 0 || ink->rainbow != 0;
    /* Neighbouring outlines overlap, and so do their shadows. Blurred ones only add up, as light does. */
    for (int i = 0; i < ink->outline_count; i++)
        traits->has_translucent_overlap |= is_translucent(ink->outlines[i].color) ||
                                           (is_translucent(ink->shadow.color) && ink->shadow.blur == 0);
}

void add_span_traits(InkTraits *traits, const Ink *ink, const Content *content);

ALWAYS_INLINE InkTraits ink_traits(const Ink *ink, const Content *content) {
    InkTraits traits = {.layers = LAYER_BIT(LAYER_FILL)};
    if (ink->given & INK_EFFECTS)
        add_traits(&traits, ink);
    if (content->span_count) {
        InkTraits all = traits;
        add_span_traits(&all, ink, content);
        return all;
    }
    return traits;
}

/* Whether a text must be made into one picture before it is blended. */
static inline bool traits_need_composite(InkTraits traits, float opacity) {
    return traits.has_translucent_overlap || (traits.overlaps && opacity < 1);
}

/* How far past its glyphs anything of a text is drawn. */
float effects_margin(const Ink *ink, const Content *content);

/* The ink's gradient across `area`, faded by `opacity`. */
Gradient ink_gradient(const Ink *ink, Rect area, float opacity);

static inline Gradient range_gradient(const LayerRange *range, const Ink *ink, float opacity) {
    float start = range->gradient_start, end = range->gradient_end;
    return ink_gradient(ink, (Rect){start, start, end, end}, opacity);
}
