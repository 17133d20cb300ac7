#include "bind/text/style.h"

#include "bind/core/color.h"

#include <string.h>

#define DEFAULT_SHADOW ((Shadow){1, 1, 0, COLOR_BLACK})
#define DEFAULT_OUTLINE ((Outline){1, COLOR_BLACK})
#define DEFAULT_GLOW ((Glow){6, COLOR_WHITE})
#define OUTLINE_KEYS (KEY_BIT(width) | KEY_BIT(color))
#define TEXT_STYLE_KEYS (KEY_SET(LAYOUT_KEYS) | KEY_SET(INK_KEYS) | KEY_SET(PAINT_KEYS))

static float check_length(lua_State *L, Key key) {
    return check_number_in(L, -1, key_names[key], 0, MAX_COORDINATE);
}

ALWAYS_INLINE float check_effect_width(lua_State *L, const char *name) {
    return check_number_in(L, -1, name, 0, MAX_EFFECT_WIDTH);
}

/* `false` turns off an effect that a Text, an enclosing span or a base style has. */
static bool is_off(lua_State *L) {
    return !lua_toboolean(L, -1);
}

float check_opacity(lua_State *L) {
    return clamp_float(check_number_in(L, -1, "opacity", -2, 2), 0, 1);
}

void check_numbers(lua_State *L, const char *name, int count, float *numbers) {
    if (!lua_istable(L, -1) || lua_rawlen(L, -1) != (lua_Unsigned)count)
        raise_message(L, "'%s' must be a list of %d numbers", name, count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, -1, i + 1);
        numbers[i] = check_finite(L, -1, name);
        lua_pop(L, 1);
    }
}

static Point check_point(lua_State *L, const char *name) {
    float xy[2];
    check_numbers(L, name, 2, xy);
    return (Point){xy[0], xy[1]};
}

Point check_scale(lua_State *L) {
    if (lua_istable(L, -1))
        return check_point(L, "scale");
    float scale = check_finite(L, -1, "scale");
    return (Point){scale, scale};
}

Point check_anchor(lua_State *L, uint8_t *kind) {
    /* Rows of three, so that a name's position gives its place. */
    static const char *const names[] = {"topleft",     "top",       "topright",       "left",
                                        "center",      "right",     "bottomleft",     "bottom",
                                        "bottomright", "baseline",  "baselinecenter", "baselineright",
                                        "capleft",     "capcenter", "capright",       NULL};
    if (kind)
        *kind = ANCHOR_BOX;
    if (lua_istable(L, -1))
        return check_point(L, "anchor");
    int position = check_choice(L, -1, "anchor", names), row = position / 3;
    if (row > 2 && !kind)
        raise_message(L, "'anchor' can be \"%s\" only for text", names[position]);
    if (row > 2)
        *kind = row == 3 ? ANCHOR_BASELINE : ANCHOR_CAP_MIDDLE;
    return (Point){(float)(position % 3) / 2, row > 2 ? 0 : (float)row / 2};
}

ALWAYS_INLINE void read_outline(Fields *fields, Outline *outline) {
    *outline = DEFAULT_OUTLINE;
    while (next_field(fields)) {
        if (fields->key == KEY_width)
            outline->width = check_effect_width(fields->L, "width");
        else
            outline->color = take_color(fields->L, -1, "color");
    }
}

Outline check_outline(lua_State *L, const KeyTable *keys, const char *name) {
    Outline outline;
    Fields fields = fields_on_top(L, keys, name, OUTLINE_KEYS);
    read_outline(&fields, &outline);
    return outline;
}

/* Counts the outline that was read into the ink's next place, or takes it away if it has no width. */
ALWAYS_INLINE void keep_outline(Ink *ink) {
    if (ink->outlines[ink->outline_count].width > 0)
        ink->outline_count++;
    else
        ink->outlines[ink->outline_count] = (Outline){0};
}

static NEVER_INLINE void read_outline_list(lua_State *L, const KeyTable *keys, int list, Ink *ink) {
    lua_Unsigned count = lua_rawlen(L, list);
    if (count > MAX_OUTLINES)
        raise_message(L, "'outline' lists more than the limit of %d outlines", MAX_OUTLINES);
    for (int i = 1; i <= (int)count; i++) {
        lua_rawgeti(L, list, i);
        ink->outlines[ink->outline_count] = check_outline(L, keys, "outline");
        keep_outline(ink);
        lua_pop(L, 1);
    }
}

ALWAYS_INLINE void read_outlines(lua_State *L, const KeyTable *keys, Ink *ink) {
    memset(ink->outlines, 0, sizeof ink->outlines);
    ink->outline_count = 0;
    if (UNLIKELY(!lua_istable(L, -1))) {
        if (!is_off(L))
            raise_type(L, -1, "outline", "a table");
        return;
    }
    Fields fields = fields_of(L, keys, 0, "outline", OUTLINE_KEYS);
    fields.allows_list = true;
    read_outline(&fields, ink->outlines);
    if (UNLIKELY(fields.has_list))
        read_outline_list(L, keys, fields.table, ink);
    else
        keep_outline(ink);
}

static Shadow check_shadow(lua_State *L, const KeyTable *keys) {
    Shadow shadow = DEFAULT_SHADOW;
    Fields fields =
        fields_on_top(L, keys, "shadow", KEY_BIT(x) | KEY_BIT(y) | KEY_BIT(blur) | KEY_BIT(color));
    while (next_field(&fields)) {
        switch (fields.key) {
        case KEY_x: shadow.x = check_number_in(L, -1, "x", -MAX_FONT_SIZE, MAX_FONT_SIZE); break;
        case KEY_y: shadow.y = check_number_in(L, -1, "y", -MAX_FONT_SIZE, MAX_FONT_SIZE); break;
        case KEY_blur: shadow.blur = check_effect_width(L, "blur"); break;
        default: shadow.color = take_color(L, -1, "color");
        }
    }
    /* With any offset given, the other is 0. */
    if (fields.seen & (KEY_BIT(x) | KEY_BIT(y))) {
        shadow.x = fields.seen & KEY_BIT(x) ? shadow.x : 0;
        shadow.y = fields.seen & KEY_BIT(y) ? shadow.y : 0;
    }
    return shadow;
}

static Glow check_glow(lua_State *L, const KeyTable *keys) {
    Glow glow = DEFAULT_GLOW;
    Fields fields = fields_on_top(L, keys, "glow", KEY_BIT(radius) | KEY_BIT(color));
    while (next_field(&fields)) {
        if (fields.key == KEY_radius)
            glow.radius = check_effect_width(L, "radius");
        else
            glow.color = take_color(L, -1, "color");
    }
    return glow;
}

void check_gradient(lua_State *L, const KeyTable *keys, Color *from, Color *to, uint8_t *horizontal) {
    *horizontal = false;
    Fields fields = fields_on_top(L, keys, "gradient", KEY_BIT(from) | KEY_BIT(to) | KEY_BIT(horizontal));
    while (next_field(&fields)) {
        if (fields.key == KEY_horizontal)
            *horizontal = check_boolean(L, -1, "horizontal");
        else
            *(fields.key == KEY_from ? from : to) = take_color(L, -1, key_names[fields.key]);
    }
    if (!(fields.seen & KEY_BIT(from)) || !(fields.seen & KEY_BIT(to)))
        raise_message(L, "'gradient' needs both 'from' and 'to'");
}

static void read_tabs(lua_State *L, LayoutStyle *style) {
    memset(style->tab_stops, 0, sizeof style->tab_stops);
    style->tab_width = 0;
    if (!lua_istable(L, -1)) {
        style->tab_width = check_number_in(L, -1, "tabs", 0.01, MAX_COORDINATE);
        return;
    }
    lua_Unsigned count = lua_rawlen(L, -1);
    if (count > MAX_TAB_STOPS)
        raise_message(L, "'tabs' lists more than the limit of %d stops", MAX_TAB_STOPS);
    check_numbers(L, "tabs", (int)count, style->tab_stops);
    for (int i = 0; i < (int)count; i++)
        if (style->tab_stops[i] <= (i ? style->tab_stops[i - 1] : 0))
            raise_message(L, "'tabs' must list rising positions above 0");
}

void read_language(lua_State *L, LayoutStyle *style) {
    const char *tag = check_c_string(L, -1, "language");
    size_t length = strspn(tag, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    if (tag[length] || length >= sizeof style->language)
        raise_message(L, "'language' must be a tag such as \"ja\" or \"zh-Hant\", got \"%.40s\"", tag);
    memset(style->language, 0, sizeof style->language);
    memcpy(style->language, tag, length);
}

static NEVER_INLINE void read_layout_field(lua_State *L, Key key, LayoutStyle *style) {
    static const char *const aligns[] = {"start", "end", "left", "center", "right", "justify", NULL};
    static const char *const vertical_aligns[] = {"top", "middle", "bottom", NULL};
    static const char *const directions[] = {"auto", "ltr", "rtl", NULL};
    const char *name = key_names[key];
    switch (key) {
    case KEY_size: style->size = check_font_size(L, -1, name); break;
    case KEY_minSize: style->min_size = check_font_size(L, -1, name); break;
    case KEY_width:
        style->has_width = lua_tonumber(L, -1) != HUGE_VAL;
        style->width = style->has_width ? check_length(L, key) : 0;
        break;
    case KEY_height:
        style->has_height = lua_tonumber(L, -1) != HUGE_VAL;
        style->height = style->has_height ? check_length(L, key) : 0;
        break;
    case KEY_align: style->align = (uint8_t)check_choice(L, -1, name, aligns); break;
    case KEY_valign: style->vertical_align = (uint8_t)check_choice(L, -1, name, vertical_aligns); break;
    case KEY_direction: style->direction = (uint8_t)check_choice(L, -1, name, directions); break;
    case KEY_anchor: {
        Point anchor = check_anchor(L, &style->anchor_kind);
        style->anchor_x = anchor.x;
        style->anchor_y = anchor.y;
        break;
    }
    case KEY_language: read_language(L, style); break;
    case KEY_lineHeight: style->line_height = check_number_in(L, -1, name, 0.01, 100); break;
    case KEY_letterSpacing:
        style->letter_spacing = check_number_in(L, -1, name, -MAX_FONT_SIZE, MAX_FONT_SIZE);
        break;
    case KEY_tabs: read_tabs(L, style); break;
    case KEY_maxLines: style->max_lines = (uint32_t)check_integer_in(L, -1, name, 1, MAX_TEXT_BYTES); break;
    case KEY_ellipsis: style->ellipsis_off = !check_boolean(L, -1, name); break;
    case KEY_wrap: style->wrap_off = !check_boolean(L, -1, name); break;
    case KEY_bold: style->bold = check_boolean(L, -1, name); break;
    default: style->italic = check_boolean(L, -1, name);
    }
}

static NEVER_INLINE uint32_t read_rarer_ink_field(lua_State *L, const KeyTable *keys, Key key, Ink *ink) {
    const char *name = key_names[key];
    switch (key) {
    case KEY_gradient:
        check_gradient(L, keys, &ink->gradient_from, &ink->gradient_to, &ink->gradient_horizontal);
        return INK_GRADIENT;
    case KEY_shadow: ink->shadow = is_off(L) ? (Shadow){0} : check_shadow(L, keys); return INK_SHADOW;
    case KEY_glow: ink->glow = is_off(L) ? (Glow){0} : check_glow(L, keys); return INK_GLOW;
    case KEY_highlight:
        ink->highlight = is_off(L) ? (Color){0} : take_color(L, -1, name);
        return INK_HIGHLIGHT;
    case KEY_underline: ink->underline = check_boolean(L, -1, name); return INK_UNDERLINE;
    case KEY_strike: ink->strike = check_boolean(L, -1, name); return INK_STRIKE;
    case KEY_wave: ink->wave = check_effect_width(L, name); return INK_WAVE;
    case KEY_shake: ink->shake = check_effect_width(L, name); return INK_SHAKE;
    default: ink->rainbow = check_number_in(L, -1, name, -1000, 1000); return INK_RAINBOW;
    }
}

ALWAYS_INLINE void add_ink_field(const Fields *fields, Ink *ink) {
    if (fields->key == KEY_color) {
        ink->color = take_color(fields->L, -1, "color");
        ink->given |= INK_COLOR;
    } else if (fields->key == KEY_outline) {
        read_outlines(fields->L, fields->keys, ink);
        ink->given |= INK_OUTLINES;
    } else {
        ink->given |= read_rarer_ink_field(fields->L, fields->keys, fields->key, ink);
    }
}

void read_ink_field(const Fields *fields, Ink *ink) {
    add_ink_field(fields, ink);
}

static void read_paint_field(lua_State *L, Key key, TextPaint *paint) {
    const char *name = key_names[key];
    switch (key) {
    case KEY_opacity: paint->opacity = check_opacity(L); break;
    case KEY_rotation: paint->rotation = check_finite(L, -1, name); break;
    case KEY_scale: {
        Point scale = check_scale(L);
        paint->scale_x = scale.x;
        paint->scale_y = scale.y;
        break;
    }
    case KEY_z: paint->z = check_finite(L, -1, name); break;
    case KEY_reveal: paint->reveal = max_float(check_number_in(L, -1, name, -HUGE_VAL, HUGE_VAL), 0); break;
    case KEY_fadeIn: paint->fade_in = check_length(L, key); break;
    case KEY_time: paint->time = check_finite(L, -1, name); break;
    case KEY_snap: paint->smooth = !check_boolean(L, -1, name); break;
    case KEY_vector: paint->vector = check_boolean(L, -1, name); break;
    default:
        if (!lua_isfunction(L, -1))
            raise_type(L, -1, name, "a function");
    }
}

static void read_style_table(lua_State *L, const KeyTable *keys, int index, Style *style) {
    Fields fields = fields_of(L, keys, index, "a style", TEXT_STYLE_KEYS);
    while (next_field(&fields)) {
        KeySet bit = (KeySet)1 << fields.key;
        if (bit & KEY_SET(INK_KEYS))
            add_ink_field(&fields, &style->paint.ink);
        else if (bit & KEY_SET(LAYOUT_KEYS))
            read_layout_field(L, fields.key, &style->layout);
        else
            read_paint_field(L, fields.key, &style->paint);
    }
    if (fields.seen & KEY_BIT(color) && !(fields.seen & KEY_BIT(gradient)))
        style->paint.ink.given &= ~(uint32_t)INK_GRADIENT;
    style->given |= fields.seen;
}

void read_color_or_style(lua_State *L, const KeyTable *keys, int index, Style *style) {
    int type = lua_type(L, index);
    Ink *ink = &style->paint.ink;
    if (type <= LUA_TNIL)
        return;
    if (read_color_unless_style(L, index, type, "color", &ink->color)) {
        ink->given = (ink->given & ~(uint32_t)INK_GRADIENT) | INK_COLOR;
        style->given |= KEY_BIT(color);
    } else {
        read_style_table(L, keys, index, style);
    }
}

/* In parts, which compile to a few stores where the whole would be a slow string instruction. */
ALWAYS_INLINE void make_plain(Style *style) {
    static const Style plain = {.paint = DEFAULT_TEXT_PAINT};
    style->layout = plain.layout;
    style->paint = plain.paint;
    style->given = 0;
}

void check_style(lua_State *L, const KeyTable *keys, int index, Style *style) {
    int top = lua_gettop(L);
    make_plain(style);
    read_color_or_style(L, keys, index, style);
    lua_settop(L, top);
}

void check_style_table(lua_State *L, const KeyTable *keys, int index, Style *style) {
    make_plain(style);
    read_style_table(L, keys, index, style);
}
