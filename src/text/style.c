#include "text/style.h"

#include <assert.h>

static_assert(sizeof(LayoutStyle) == FIELDS_SIZE(LAYOUT_KEYS) + sizeof((LayoutStyle){0}.padding) &&
                  sizeof(Ink) == sizeof(uint32_t) + FIELDS_SIZE(INK_KEYS) + sizeof((Ink){0}.padding),
              "a style is compared as bytes, so its fields must leave no gaps: put the wider ones first");
static_assert(INK_KEY_COUNT <= 8 * sizeof((Ink){0}.given), "each key of an ink has a bit");

bool language_tag_set(LanguageTag tag, const char *text, size_t length, Error *error) {
    bool is_tag = length < sizeof(LanguageTag);
    for (size_t i = 0; is_tag && i < length; i++)
        is_tag = (unsigned)((text[i] | 0x20) - 'a') < 26 || (unsigned)(text[i] - '0') < 10 ||
                 text[i] == '-' || text[i] == '_';
    if (!is_tag)
        return FAIL(error, "'language' must be a tag such as \"ja\" or \"zh-Hant\", got \"%.*s\"",
                    (int)(length < 40 ? length : 40), text);
    memset(tag, 0, sizeof(LanguageTag));
    memcpy(tag, text, length);
    return true;
}

void style_add_defaults(LayoutStyle *style, const LayoutStyle *defaults) {
    if (!style->language[0])
        memcpy(style->language, defaults->language, sizeof(LanguageTag));
    if (!style->pseudo)
        style->pseudo = defaults->pseudo;
}

void ink_override(Ink *ink, const Ink *inner) {
    if (inner->given & INK_BIT(color))
        ink->given &= ~INK_BIT(gradient);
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

Rect ink_effect_bounds(const Ink *ink, Rect bounds) {
    Rect outlined = rect_grown(bounds, ink_outline_width(ink, ink->outline_count) + ink->wave + ink->shake);
    Rect reach = outlined;
    if (ink->glow.color.a)
        reach = rect_grown(outlined, ink->glow.radius);
    if (ink->shadow.color.a)
        reach = rect_union(reach,
                           rect_moved(rect_grown(outlined, ink->shadow.blur), ink->shadow.x, ink->shadow.y));
    return reach;
}

static bool ink_is_animated(const Ink *ink) {
    return ink->wave > 0 || ink->shake > 0 || ink->rainbow != 0;
}

bool content_is_animated(const Content *content, const Ink *ink) {
    for (uint32_t i = 0; i < content->span_count; i++)
        if (ink_is_animated(&content->spans[i].ink))
            return true;
    return ink_is_animated(ink);
}
