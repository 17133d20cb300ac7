#include "draw/layer.h"

#include <assert.h>
#include <math.h>

static_assert(LAYER_INNER_OUTLINE - LAYER_OUTER_OUTLINE + 1 == MAX_OUTLINES, "each outline has a layer");

uint32_t ink_layers(const Ink *ink) {
    uint32_t layers = LAYER_BIT(LAYER_FILL);
    layers |= ink->highlight.a ? LAYER_BIT(LAYER_HIGHLIGHT) : 0;
    layers |= ink->shadow.color.a ? LAYER_BIT(LAYER_SHADOW) : 0;
    layers |= ink->glow.color.a ? LAYER_BIT(LAYER_GLOW) : 0;
    for (int i = 0; i < ink->outline_count; i++)
        layers |= ink->outlines[i].color.a ? LAYER_BIT(LAYER_INNER_OUTLINE - i) : 0;
    return layers;
}

LayerShape layer_shape(const Ink *ink, Layer layer) {
    if (layer == LAYER_FILL || layer == LAYER_HIGHLIGHT)
        return (LayerShape){0};
    if (layer >= LAYER_OUTER_OUTLINE)
        return (LayerShape){.outline = ink_outline_width(ink, LAYER_INNER_OUTLINE - (int)layer + 1)};
    float outline = ink_outline_width(ink, ink->outline_count);
    if (layer == LAYER_SHADOW)
        return (LayerShape){outline, ink->shadow.blur, {ink->shadow.x, ink->shadow.y}};
    /* Blurring alone would leave thin strokes with a faint glow. */
    return (LayerShape){.outline = outline + ink->glow.radius / 4, .blur = ink->glow.radius * 3 / 4};
}

static void add_traits(InkTraits *traits, const Ink *ink) {
    uint32_t layers = ink_layers(ink);
    traits->layers |= layers;
    traits->overlaps |= layers != LAYER_BIT(LAYER_FILL) || ink->underline || ink->strike;
    traits->is_animated |= ink->wave > 0 || ink->shake > 0 || ink->rainbow != 0;
    traits->reach = max_float(traits->reach, ink_outline_width(ink, ink->outline_count) + ink->wave +
                                                 ink->shake + ink->glow.radius + ink->shadow.blur +
                                                 fabsf(ink->shadow.x) + fabsf(ink->shadow.y));
    /* Neighbouring outlines overlap, and so do their shadows. Blurred ones only add up, as light does. */
    for (int i = 0; i < ink->outline_count; i++)
        traits->has_translucent_overlap |=
            ink->outlines[i].color.a % 255 || (ink->shadow.color.a % 255 && ink->shadow.blur == 0);
}

InkTraits ink_traits(const Ink *ink, const Content *content) {
    InkTraits traits = {.layers = LAYER_BIT(LAYER_FILL)};
    const uint32_t effects = ~(uint32_t)(INK_COLOR | INK_GRADIENT);
    if (ink->given & effects)
        add_traits(&traits, ink);
    for (uint32_t span = 0; span < content->span_count; span++) {
        Ink merged;
        if (content->spans[span].ink.given & effects)
            add_traits(&traits, span_ink(ink, content->spans, span, &merged));
    }
    return traits;
}

Gradient ink_gradient(const Ink *ink, Rect area, float opacity) {
    return (Gradient){color_premultiplied(ink->gradient_from, opacity),
                      color_premultiplied(ink->gradient_to, opacity), area, ink->gradient_horizontal};
}
