/* What an Ink means for each layer of a text. */
#pragma once

#include "render/atlas/quad_cache.h"
#include "render/list/emit.h"
#include "text/style.h"

#define LAYER_BIT(layer) (1u << (layer))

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

/* The same for one span of a text, with no need to put its whole ink together. */
static inline Color span_layer_color(const Ink *ink, const Span *span, Layer layer) {
    uint32_t key = layer == LAYER_FILL        ? INK_BIT(color)
                   : layer == LAYER_HIGHLIGHT ? INK_BIT(highlight)
                   : layer == LAYER_SHADOW    ? INK_BIT(shadow)
                   : layer == LAYER_GLOW      ? INK_BIT(glow)
                                              : INK_BIT(outline);
    return layer_color(span->ink.given & key ? &span->ink : ink, layer);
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
    /* Of the fill and a hard shadow, whose glyphs overlap only in some scripts. */
    uint32_t translucent_layers;
    bool has_decorations;
    /* Translucent parts overlap in any script, so the text is flattened before it is blended. */
    bool needs_composite;
    bool is_animated;
} InkTraits;

ALWAYS_INLINE void add_traits(InkTraits *traits, const Ink *ink) {
    bool has_strokes = ink->underline | ink->strike;
    bool is_translucent_fill = ink->given & INK_BIT(gradient)
                                   ? (ink->gradient_from.a & ink->gradient_to.a) != 255
                                   : is_translucent(ink->color);
    bool is_translucent_shadow = is_translucent(ink->shadow.color) && ink->shadow.blur == 0;
    traits->layers |= ink_layers(ink);
    traits->translucent_layers |=
        (uint32_t)is_translucent_fill << LAYER_FILL | (uint32_t)is_translucent_shadow << LAYER_SHADOW;
    traits->has_decorations |= has_strokes || ink->highlight.a;
    if (ink->given & (INK_BIT(wave) | INK_BIT(shake) | INK_BIT(rainbow)))
        traits->is_animated |= ink->wave > 0 || ink->shake > 0 || ink->rainbow != 0;
    /* Lines cross glyphs, neighbouring outlines overlap, and so do the shadows of both. Blurred layers only
     * add up, as light does. */
    traits->needs_composite |= (has_strokes && is_translucent_fill) ||
                               ((has_strokes || ink->outline_count) && is_translucent_shadow);
    for (int i = 0; i < ink->outline_count; i++)
        traits->needs_composite |= is_translucent(ink->outlines[i].color);
}

void add_span_traits(InkTraits *traits, const Ink *ink, const Content *content);

/* The traits of a text that is drawn at this opacity. */
ALWAYS_INLINE InkTraits ink_traits(const Ink *ink, const Content *content, float opacity) {
    InkTraits traits = {LAYER_BIT(LAYER_FILL), .translucent_layers = opacity < 1 ? LAYER_BIT(LAYER_FILL) : 0};
    if (ink->given & ~INK_BIT(color) || ink->color.a != 255)
        add_traits(&traits, ink);
    if (content->span_count) {
        InkTraits all = traits;
        add_span_traits(&all, ink, content);
        traits = all;
    }
    traits.needs_composite |=
        opacity < 1 && (traits.layers != LAYER_BIT(LAYER_FILL) || traits.has_decorations);
    return traits;
}

/* How far past its glyphs anything of a text is drawn. */
float effects_margin(const Ink *ink, const Content *content);

/* The ink's gradient across `area`, faded by `opacity`. */
Gradient ink_gradient(const Ink *ink, Rect area, float opacity);

/* Makes the range's gradient span `area`, which is in the coordinates that the range is placed in. */
static inline void place_gradient(LayerRange *range, const Ink *ink, Rect area) {
    area = rect_scaled(rect_moved(area, -range->x, -range->y), 1 / range->scale_x);
    range->gradient_start = ink->gradient_horizontal ? area.left : area.top;
    range->gradient_end = ink->gradient_horizontal ? area.right : area.bottom;
}

/* `t` applied after a quarter turn clockwise. */
static inline Transform transform_turned(Transform t) {
    return (Transform){t.c, t.d, 0 - t.a, 0 - t.b, t.x, t.y, t.q, 0 - t.p, t.w};
}

/* Shadows and gradients keep to the screen's directions. This gives the ink that does so for what is turned,
 * in `turned`, which may be `ink` itself. */
const Ink *turn_ink(const Ink *ink, Ink *turned);
