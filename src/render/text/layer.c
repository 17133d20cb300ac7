#include "render/text/layer.h"

#include <assert.h>
#include <math.h>

static_assert(LAYER_INNER_OUTLINE - LAYER_OUTER_OUTLINE + 1 == MAX_OUTLINES, "each outline has a layer");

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

LayerShape layer_texel_shape(const Ink *ink, Layer layer, float scale, bool exact) {
    LayerShape shape = layer_shape(ink, layer);
    Point offset = {shape.offset.x * scale, shape.offset.y * scale};
    bool rounds = exact && layer == LAYER_SHADOW;
    return (LayerShape){shape.outline * scale, shape.blur * scale,
                        rounds ? (Point){roundf(offset.x), roundf(offset.y)} : offset};
}

NEVER_INLINE void add_span_traits(InkTraits *traits, const Ink *ink, const Content *content) {
    for (uint32_t span = 0; span < content->span_count; span++) {
        Ink merged;
        const Ink *own = &content->spans[span].ink;
        if (own->given & ~INK_BIT(color) || is_translucent(own->color))
            add_traits(traits, span_ink(ink, content->spans, span, &merged));
    }
}

static float margin_of(const Ink *ink) {
    Rect extent = ink_effect_bounds(ink, (Rect){-1, -1, 1, 1});
    return max_float(max_float(-extent.left, -extent.top), max_float(extent.right, extent.bottom)) - 1;
}

float effects_margin(const Ink *ink, const Content *content) {
    float margin = ink->given & INK_EFFECTS ? margin_of(ink) : 0;
    for (uint32_t span = 0; span < content->span_count; span++) {
        Ink merged;
        if (content->spans[span].ink.given & INK_EFFECTS)
            margin = max_float(margin, margin_of(span_ink(ink, content->spans, span, &merged)));
    }
    return margin;
}

Gradient ink_gradient(const Ink *ink, Rect area, float opacity) {
    return (Gradient){color_premultiplied(ink->gradient_from, opacity),
                      color_premultiplied(ink->gradient_to, opacity), area, ink->gradient_horizontal};
}

const Ink *turn_ink(const Ink *ink, Ink *turned) {
    Ink upright = *turned = *ink;
    turned->shadow.x = upright.shadow.y;
    turned->shadow.y = 0 - upright.shadow.x;
    turned->gradient_horizontal = !upright.gradient_horizontal;
    if (upright.gradient_horizontal) {
        turned->gradient_from = upright.gradient_to;
        turned->gradient_to = upright.gradient_from;
    }
    return turned;
}
