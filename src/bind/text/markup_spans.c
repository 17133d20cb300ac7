/* Rich text from Lua values: span tables, fonts, icons, styles and links. */
#include "bind/draw/image.h"
#include "bind/font/font.h"
#include "bind/text/content.h"
#include "bind/text/markup.h"
#include "bind/text/style.h"

/* The keys that a named style may have as well as a span, and those that only a span may. */
#define LOOK_KEYS                                                                                            \
    (KEY_SET(INK_KEYS) | KEY_BIT(size) | KEY_BIT(bold) | KEY_BIT(italic) | KEY_BIT(font) |                   \
     KEY_BIT(language) | KEY_BIT(dots))
#define STRUCTURE_KEYS                                                                                       \
    (KEY_BIT(icon) | KEY_BIT(style) | KEY_BIT(link) | KEY_BIT(event) | KEY_BIT(ruby) | KEY_BIT(nobr) |       \
     KEY_BIT(indent) | KEY_BIT(isolate) | KEY_BIT(pause) | KEY_BIT(speed))

/* In NamedKind's order. */
static const Key named_keys[] = {KEY_font, KEY_icon, KEY_style, KEY_link, KEY_event};

void push_definitions(lua_State *L, NamedKind kind) {
    static const char *const tables[] = {"bonsai.fonts", "bonsai.icons", "bonsai.styles"};
    luaL_getsubtable(L, LUA_REGISTRYINDEX, tables[kind]);
}

/* Gives the value on top of the stack the next number among the links and events, and pops it. */
static uint32_t add_link(lua_State *L) {
    if (lua_isnil(L, MARKUP_LINKS)) {
        lua_newtable(L);
        lua_replace(L, MARKUP_LINKS);
    }
    lua_Integer number = (lua_Integer)lua_rawlen(L, MARKUP_LINKS) + 1;
    if (number > MAX_MARKUP_TAGS)
        raise_message(L, "there are more than the limit of %d links: split the text", MAX_MARKUP_TAGS);
    lua_rawseti(L, MARKUP_LINKS, number);
    return (uint32_t)number;
}

/* Adopts the links of the markup on top of the stack, and returns what to add to their numbers. */
static uint32_t adopt_links(lua_State *L) {
    uint32_t shift = 0;
    lua_Integer count = lua_getiuservalue(L, -1, 1) == LUA_TTABLE ? (lua_Integer)lua_rawlen(L, -1) : 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        shift = add_link(L) - (uint32_t)i;
    }
    lua_pop(L, 1);
    return shift;
}

bool add_value(lua_State *L, Rich *rich, bool is_isolated, Error *error) {
    int type = lua_type(L, -1);
    if (type == LUA_TUSERDATA && box_test(L, -1, &image_type))
        return rich_add_icon(rich, box_check(L, -1, &image_type), error);
    bool is_markup = type == LUA_TUSERDATA && box_test(L, -1, &markup_type);
    if (!is_markup && type != LUA_TSTRING && type != LUA_TNUMBER)
        return FAIL(error, "only a string, a number, markup or an image can be inserted, got %s",
                    luaL_typename(L, -1));
    uint32_t first_link = is_markup ? adopt_links(L) : 0;
    NumberText number;
    Markup plain = {.content = check_content_of_type(L, -1, type, &number)};
    const Markup *markup = is_markup ? box_check(L, -1, &markup_type) : &plain;
    return is_isolated ? rich_add_value(rich, markup, first_link, error)
                       : rich_add_part(rich, markup, 0, markup->content.length, first_link, error);
}

/* Reads the LOOK_KEYS but the font, and returns all the keys that the table has. */
static KeySet read_span_style(lua_State *L, bool is_span, Span *style) {
    luaL_checkstack(L, LUA_MINSTACK, "reading a style");
    Fields fields = fields_on_top(L, &check_module(L)->keys, is_span ? "a span" : "a named style",
                                  is_span ? LOOK_KEYS | STRUCTURE_KEYS : LOOK_KEYS);
    fields.allows_list = is_span;
    Ink ink = {0};
    LanguageTag language;
    while (next_field(&fields)) {
        switch (fields.key) {
        case KEY_size: span_set_size(style, check_font_size(L, -1, "size")); break;
        case KEY_bold: style->bold = check_boolean(L, -1, "bold"); break;
        case KEY_italic: style->italic = check_boolean(L, -1, "italic"); break;
        case KEY_dots: style->dots = check_boolean(L, -1, "dots"); break;
        case KEY_language:
            check_language(L, -1, language);
            if (!(style->language = hb_language_from_string(language, -1)) && language[0])
                raise_message(L, "out of memory");
            break;
        default: read_ink_field(&fields, &ink);
        }
    }
    ink_override(&style->ink, &ink);
    return fields.seen;
}

void check_named(lua_State *L, NamedKind kind) {
    if (kind == NAMED_STYLE) {
        if (!lua_istable(L, -1))
            raise_type(L, -1, "style", "a table");
        read_span_style(L, false, &(Span){0});
    } else if (!box_test(L, -1, kind == NAMED_FONT ? &font_type : &image_type)) {
        raise_type(L, -1, key_names[named_keys[kind]], kind == NAMED_FONT ? "a font" : "an image");
    }
}

/* Applies that field of the table on top of the stack, if it has it. */
static bool apply_field(lua_State *L, Rich *rich, NamedKind kind, Error *error) {
    bool applied =
        lua_getfield(L, -1, key_names[named_keys[kind]]) == LUA_TNIL || apply_named(L, rich, kind, error);
    lua_pop(L, 1);
    return applied;
}

bool apply_named(lua_State *L, Rich *rich, NamedKind kind, Error *error) {
    static const char *const definers[] = {"defineFont", "defineIcon", "defineStyle"};
    if (kind == NAMED_LINK) {
        lua_pushvalue(L, -1);
        rich_style(rich)->link = add_link(L);
        return true;
    }
    if (kind == NAMED_EVENT) {
        lua_pushvalue(L, -1);
        return rich_add_cue(rich, CUE_EVENT, add_link(L), error);
    }
    if (lua_type(L, -1) == LUA_TSTRING) {
        push_definitions(L, kind);
        lua_pushvalue(L, -2);
        if (lua_rawget(L, -2) == LUA_TNIL)
            return FAIL(error, "no %s is named \"%.40s\": call bonsai.%s first", key_names[named_keys[kind]],
                        lua_tostring(L, -3), definers[kind]);
        lua_replace(L, -3);
        lua_pop(L, 1);
    }
    if (kind == NAMED_STYLE && lua_istable(L, -1)) {
        read_span_style(L, false, rich_style(rich));
        return apply_field(L, rich, NAMED_FONT, error);
    }
    check_named(L, kind);
    if (kind == NAMED_ICON)
        return add_value(L, rich, false, error);
    rich_set_font(rich, box_check(L, -1, &font_type));
    return true;
}

static double check_cue_number(lua_State *L, Key key, double low, double high) {
    check_number_in(L, -1, key_names[key], low, high);
    return lua_tonumber(L, -1);
}

static bool nest_if_true(lua_State *L, Rich *rich, Key key, Nesting nesting) {
    if (check_boolean(L, -1, key_names[key]))
        rich_nest(rich, nesting);
    return true;
}

/* For a key of a span that read_span_style leaves, whose value is on top of the stack. */
static bool apply_key(lua_State *L, Rich *rich, Key key, Error *error) {
    int32_t length;
    switch (key) {
    case KEY_font: return apply_named(L, rich, NAMED_FONT, error);
    case KEY_link: return apply_named(L, rich, NAMED_LINK, error);
    case KEY_event: return apply_named(L, rich, NAMED_EVENT, error);
    case KEY_icon: return apply_named(L, rich, NAMED_ICON, error);
    case KEY_nobr: return nest_if_true(L, rich, key, NESTING_NO_BREAK);
    case KEY_indent: return nest_if_true(L, rich, key, NESTING_INDENT);
    case KEY_isolate: return nest_if_true(L, rich, key, NESTING_ISOLATE);
    case KEY_pause: return rich_add_cue(rich, CUE_PAUSE, check_cue_number(L, key, 0, LONGEST_PAUSE), error);
    case KEY_speed: return rich_set_speed(rich, check_cue_number(L, key, LEAST_SPEED, GREATEST_SPEED), error);
    default: {
        const char *reading = check_text_bytes(L, -1, "ruby", &length);
        return rich_set_ruby(rich, reading, (size_t)length, error);
    }
    }
}

static bool apply_keys(lua_State *L, Rich *rich, KeySet given, Error *error) {
    /* The icon is content, so it comes after all that styles it. */
    static const Key in_order[] = {KEY_font, KEY_link,  KEY_nobr,  KEY_indent, KEY_isolate,
                                   KEY_ruby, KEY_pause, KEY_event, KEY_speed,  KEY_icon};
    if (!has_any_key(given & (STRUCTURE_KEYS | KEY_BIT(font))))
        return true;
    for (size_t i = 0; i < COUNT_OF(in_order); i++) {
        if (!has_key(given, in_order[i]))
            continue;
        lua_getfield(L, -1, key_names[in_order[i]]);
        if (!apply_key(L, rich, in_order[i], error))
            return false;
        lua_pop(L, 1);
    }
    return true;
}

bool add_span_table(lua_State *L, Rich *rich, Error *error) {
    luaL_checkstack(L, LUA_MINSTACK, "reading spans");
    if (!rich_open(rich, error) || !apply_field(L, rich, NAMED_STYLE, error) ||
        !apply_keys(L, rich, read_span_style(L, true, rich_style(rich)), error))
        return false;
    for (lua_Integer i = 1, count = (lua_Integer)lua_rawlen(L, -1); i <= count; i++) {
        if (!(lua_rawgeti(L, -1, i) == LUA_TTABLE ? add_span_table(L, rich, error)
                                                  : add_value(L, rich, false, error)))
            return false;
        lua_pop(L, 1);
    }
    return rich_close(rich, error);
}
