#include "bind/text/style.h"

#include "bind/core/color.h"
#include "bind/text/hyphenation.h"

#include <assert.h>

static_assert(PAINT_KEY_COUNT <= 8 * sizeof((TextPaint){0}.given), "each key of a paint has a bit");

#define DEFAULT_SHADOW ((Shadow){1, 1, 0, COLOR_BLACK})
#define DEFAULT_OUTLINE ((Outline){1, COLOR_BLACK})
#define DEFAULT_GLOW ((Glow){6, COLOR_WHITE})
#define OUTLINE_KEYS (KEY_BIT(width) | KEY_BIT(color))
#define TEXT_STYLE_KEYS (KEY_SET(LAYOUT_KEYS) | KEY_SET(INK_KEYS) | KEY_SET(PAINT_KEYS))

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
    /* Lua walks a list's items first, so one step from the last finds any named key. */
    for (count ? lua_pushinteger(L, count) : lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING)
            raise_message(L, "'%s' must be a list of %d numbers, and has the key '%.40s' beside them", name,
                          count, lua_tostring(L, -2));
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
    if (UNLIKELY(value_type(L, -1) != LUA_TTABLE)) {
        if (!is_off(L))
            raise_type(L, -1, "outline", "a table");
        return;
    }
    Fields fields = fields_of(L, keys, 0, "outline", OUTLINE_KEYS);
    fields.allows_list = true;
    read_outline(&fields, ink->outlines);
    if (UNLIKELY(fields.has_list && has_any_key(fields.seen)))
        raise_message(L, "'outline' must be one outline or a list of them, and not both: write { { width = 2 "
                         "}, { width = 1 } }");
    if (UNLIKELY(fields.has_list))
        read_outline_list(L, keys, fields.table, ink);
    else
        keep_outline(ink);
}

static NEVER_INLINE void read_shadow(lua_State *L, const KeyTable *keys, Ink *ink) {
    ink->shadow = (Shadow){0};
    if (is_off(L))
        return;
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
    if (has_any_key(fields.seen & (KEY_BIT(x) | KEY_BIT(y)))) {
        shadow.x = has_key(fields.seen, KEY_x) ? shadow.x : 0;
        shadow.y = has_key(fields.seen, KEY_y) ? shadow.y : 0;
    }
    ink->shadow = shadow;
}

static NEVER_INLINE void read_glow(lua_State *L, const KeyTable *keys, Ink *ink) {
    ink->glow = (Glow){0};
    if (is_off(L))
        return;
    Glow glow = DEFAULT_GLOW;
    Fields fields = fields_on_top(L, keys, "glow", KEY_BIT(radius) | KEY_BIT(color));
    while (next_field(&fields)) {
        if (fields.key == KEY_radius)
            glow.radius = check_effect_width(L, "radius");
        else
            glow.color = take_color(L, -1, "color");
    }
    ink->glow = glow;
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
    if (!has_key(fields.seen, KEY_from) || !has_key(fields.seen, KEY_to))
        raise_message(L, "'gradient' needs both 'from' and 'to'");
}

static void read_gradient(lua_State *L, const KeyTable *keys, Ink *ink) {
    check_gradient(L, keys, &ink->gradient_from, &ink->gradient_to, &ink->gradient_horizontal);
}

static NEVER_INLINE void read_highlight(lua_State *L, Ink *ink) {
    ink->highlight = is_off(L) ? (Color){0} : take_color(L, -1, "highlight");
}

static void read_tabs(lua_State *L, LayoutStyle *style) {
    memset(style->tab_stops, 0, sizeof style->tab_stops);
    style->tab_width = 0;
    if (!lua_istable(L, -1)) {
        style->tab_width = check_number_in(L, -1, "tabs", 0.01, MAX_COORDINATE);
        return;
    }
    lua_Unsigned count = lua_rawlen(L, -1);
    lua_pushnil(L);
    if (!count && lua_next(L, -2))
        raise_message(L, "'tabs' must be a number or a list of numbers");
    lua_pop(L, count > 0);
    if (count > MAX_TAB_STOPS)
        raise_message(L, "'tabs' lists more than the limit of %d stops", MAX_TAB_STOPS);
    check_numbers(L, "tabs", (int)count, style->tab_stops);
    for (int i = 0; i < (int)count; i++)
        if (style->tab_stops[i] <= (i ? style->tab_stops[i - 1] : 0))
            raise_message(L, "'tabs' must list rising positions above 0");
}

void check_language(lua_State *L, int index, LanguageTag tag) {
    const char *given = check_c_string(L, index, "language");
    Error error;
    if (!language_tag_set(tag, given, strlen(given), &error))
        raise_error(L, &error);
}

void read_language(lua_State *L, LayoutStyle *style) {
    check_language(L, -1, style->language);
}

/* `math.huge` stands for no limit. */
static float check_limit(lua_State *L, const char *name, uint8_t *has_limit) {
    *has_limit = lua_tonumber(L, -1) != HUGE_VAL;
    return *has_limit ? check_number_in(L, -1, name, 0, MAX_COORDINATE) : 0;
}

static void read_width(lua_State *L, LayoutStyle *style) {
    style->width = check_limit(L, "width", &style->has_width);
}

static void read_height(lua_State *L, LayoutStyle *style) {
    style->height = check_limit(L, "height", &style->has_height);
}

static void read_anchor(lua_State *L, LayoutStyle *style) {
    Point anchor = check_anchor(L, &style->anchor_kind);
    style->anchor_x = anchor.x;
    style->anchor_y = anchor.y;
}

static void read_hyphenation(lua_State *L, LayoutStyle *style) {
    style->hyphenation = is_off(L) ? NULL : check_hyphenation(L, -1);
}

static void read_opacity(lua_State *L, TextPaint *paint) {
    paint->opacity = check_opacity(L);
}

static void read_scale(lua_State *L, TextPaint *paint) {
    Point scale = check_scale(L);
    paint->scale_x = scale.x;
    paint->scale_y = scale.y;
}

static void read_reveal(lua_State *L, TextPaint *paint) {
    paint->reveal = max_float(check_number_in(L, -1, "reveal", -HUGE_VAL, HUGE_VAL), 0);
}

static void read_animate(lua_State *L, TextPaint *paint) {
    if (!lua_isfunction(L, -1))
        raise_type(L, -1, "animate", "a function");
    paint->has_animate = true;
}

/* The readers that the rows of text/style_keys.h name. Each puts the value on top of the stack in `to`. */
#define READ_NUMBER(key, field, low, high) to->field = check_number_in(L, -1, key, low, high)
#define READ_INTEGER(key, field, low, high) to->field = (uint32_t)check_integer_in(L, -1, key, low, high)
#define READ_FLAG(key, field, ...) to->field = check_boolean(L, -1, key)
#define READ_NEGATED_FLAG(key, field, ...) to->field = !check_boolean(L, -1, key)
#define READ_COLOR(key, field, ...) to->field = take_color(L, -1, key)
#define READ_FUNCTION(key, field, function) function(L, to)
#define READ_TABLE(key, field, function) function(L, keys, to)
#define READ_CHOICE(key, field, ...)                                                                         \
    static const char *const choices[] = {__VA_ARGS__, NULL};                                                \
    to->field = (uint8_t)check_choice(L, -1, key, choices)

#define READ_CASE(key, field, afterwards, reader, ...)                                                       \
    case KEY_##key: {                                                                                        \
        READ_##reader(#key, field, __VA_ARGS__);                                                             \
        afterwards;                                                                                          \
        return true;                                                                                         \
    }
#define INK_CASE(key, type, field, ...) READ_CASE(key, field, to->given |= INK_BIT(key), __VA_ARGS__)
#define PAINT_CASE(key, type, field, ...) READ_CASE(key, field, to->given |= PAINT_BIT(key), __VA_ARGS__)
#define LAYOUT_CASE(key, type, field, ...) READ_CASE(key, field, , __VA_ARGS__)

/* Each of these three returns false for a key of another list. */
ALWAYS_INLINE bool read_ink_value(lua_State *L, const KeyTable *keys, Key key, Ink *to) {
    switch (key) {
        INK_KEYS(INK_CASE, SKIP_ROW)
    default: return false;
    }
}

static NEVER_INLINE bool read_layout_value(lua_State *L, Key key, LayoutStyle *to) {
    switch (key) {
        LAYOUT_KEYS(LAYOUT_CASE, SKIP_ROW)
    default: return false;
    }
}

static bool read_paint_value(lua_State *L, Key key, TextPaint *to) {
    switch (key) {
        PAINT_KEYS(PAINT_CASE, SKIP_ROW)
    default: return false;
    }
}

bool read_ink_field(const Fields *fields, Ink *ink) {
    return read_ink_value(fields->L, fields->keys, fields->key, ink);
}

static void read_style_table(lua_State *L, const KeyTable *keys, int index, Style *style) {
    Fields fields = fields_of(L, keys, index, "a style", TEXT_STYLE_KEYS);
    while (next_field(&fields))
        if (!read_ink_value(L, keys, fields.key, &style->paint.ink) &&
            !read_paint_value(L, fields.key, &style->paint))
            read_layout_value(L, fields.key, &style->layout);
    if (has_key(fields.seen, KEY_color) && !has_key(fields.seen, KEY_gradient))
        style->paint.ink.given &= ~INK_BIT(gradient);
    style->given |= fields.seen;
}

void read_color_or_style(lua_State *L, const KeyTable *keys, int index, Style *style) {
    int type = value_type(L, index);
    Ink *ink = &style->paint.ink;
    if (type <= LUA_TNIL)
        return;
    if (read_color_unless_style(L, index, type, "color", &ink->color)) {
        ink->given = (ink->given & ~INK_BIT(gradient)) | INK_BIT(color);
        style->given |= KEY_BIT(color);
    } else {
        read_style_table(L, keys, index, style);
    }
}

/* Copying the parts compiles to a few stores, where copying the whole would be a slow string instruction. */
ALWAYS_INLINE void make_plain(Style *style) {
    static const Style plain = {.paint = DEFAULT_TEXT_PAINT};
    style->layout = plain.layout;
    style->paint = plain.paint;
    style->given = NO_KEYS;
}

void check_style(lua_State *L, const KeyTable *keys, int index, Style *style) {
    int top = stack_top(L);
    make_plain(style);
    read_color_or_style(L, keys, index, style);
    stack_lower_top(L, top);
}

void check_style_table(lua_State *L, const KeyTable *keys, int index, Style *style) {
    make_plain(style);
    read_style_table(L, keys, index, style);
}
