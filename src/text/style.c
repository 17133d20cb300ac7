#include "text/style.h"

#include <assert.h>

static_assert(sizeof(LayoutStyle) == FIELDS_SIZE(LAYOUT_KEYS) + sizeof((LayoutStyle){0}.padding) &&
                  sizeof(Ink) == sizeof(uint32_t) + FIELDS_SIZE(INK_KEYS),
              "a style is compared as bytes, so its fields must leave no gaps");
static_assert(INK_KEY_COUNT <= 8 * sizeof((Ink){0}.given), "each key of an ink has a bit");

void ink_override(Ink *ink, const Ink *inner) {
    if (inner->given & INK_COLOR)
        ink->given &= ~(uint32_t)INK_GRADIENT;
#define OVERRIDE(key, type, field, ...)                                                                      \
    if (inner->given & INK_BIT(key))                                                                         \
        memcpy(&ink->field, &inner->field, sizeof(type));
    INK_KEYS(OVERRIDE, OVERRIDE)
    ink->given |= inner->given;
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
