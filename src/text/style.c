#include "text/style.h"

#include <string.h>

void ink_override(Ink *ink, const Ink *inner) {
    uint32_t given = inner->given;
    if (given & INK_COLOR) {
        ink->color = inner->color;
        ink->given &= ~(uint32_t)INK_GRADIENT;
    }
    if (given & INK_GRADIENT) {
        ink->gradient_from = inner->gradient_from;
        ink->gradient_to = inner->gradient_to;
        ink->gradient_horizontal = inner->gradient_horizontal;
    }
    if (given & INK_OUTLINES) {
        memcpy(ink->outlines, inner->outlines, sizeof ink->outlines);
        ink->outline_count = inner->outline_count;
    }
    if (given & INK_SHADOW)
        ink->shadow = inner->shadow;
    if (given & INK_GLOW)
        ink->glow = inner->glow;
    if (given & INK_HIGHLIGHT)
        ink->highlight = inner->highlight;
    if (given & INK_UNDERLINE)
        ink->underline = inner->underline;
    if (given & INK_STRIKE)
        ink->strike = inner->strike;
    if (given & INK_WAVE)
        ink->wave = inner->wave;
    if (given & INK_SHAKE)
        ink->shake = inner->shake;
    if (given & INK_RAINBOW)
        ink->rainbow = inner->rainbow;
    ink->given |= given;
}

float ink_outline_width(const Ink *ink, int count) {
    float width = 0;
    for (int i = 0; i < count; i++)
        width += ink->outlines[i].width;
    return width;
}

Rect ink_reach(const Ink *ink, Rect bounds) {
    Rect outlined = rect_grown(bounds, ink_outline_width(ink, ink->outline_count) + ink->wave + ink->shake);
    Rect reach = outlined;
    if (ink->glow.color.a)
        reach = rect_grown(outlined, ink->glow.radius);
    if (ink->shadow.color.a)
        reach = rect_union(reach,
                           rect_moved(rect_grown(outlined, ink->shadow.blur), ink->shadow.x, ink->shadow.y));
    return reach;
}
