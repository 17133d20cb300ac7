/* Rich text from Lua values: span tables, fonts, icons, styles and links. */
#include "bind/draw/image.h"
#include "bind/font/font.h"
#include "bind/text/content.h"
#include "bind/text/markup.h"
#include "bind/text/style.h"

#define SPAN_KEYS (KEY_SET(INK_KEYS) | KEY_BIT(size) | KEY_BIT(bold) | KEY_BIT(italic))
#define NAMED_KEYS (KEY_BIT(font) | KEY_BIT(icon) | KEY_BIT(style) | KEY_BIT(link))

/* In NamedKind's order. */
static const char *const named_keys[] = {"font", "icon", "style", "link"};

void push_definitions(lua_State *L, NamedKind kind) {
    static const char *const tables[] = {"bonsai.fonts", "bonsai.icons", "bonsai.styles"};
    luaL_getsubtable(L, LUA_REGISTRYINDEX, tables[kind]);
}

/* Gives the value on top of the stack the next number among the links, and pops it. */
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

bool add_value(lua_State *L, Rich *rich, Error *error) {
    int type = lua_type(L, -1);
    if (type == LUA_TUSERDATA && box_test(L, -1, &image_type))
        return rich_add_icon(rich, box_check(L, -1, &image_type), error);
    bool is_markup = type == LUA_TUSERDATA && box_test(L, -1, &markup_type);
    if (!is_markup && type != LUA_TSTRING && type != LUA_TNUMBER)
        return FAIL(error, "only a string, a number, markup or an image can be inserted, got %s",
                    luaL_typename(L, -1));
    uint32_t first_link = is_markup ? adopt_links(L) : 0;
    NumberText number;
    Content content = check_content_of_type(L, -1, type, &number);
    return rich_add_content(rich, &content, first_link, error);
}

/* The NAMED_KEYS and a span's list are left to the caller. A named style may have only a font of those. */
static void read_span_style(lua_State *L, bool is_span, Span *style) {
    luaL_checkstack(L, LUA_MINSTACK, "reading a style");
    Fields fields = fields_on_top(L, &check_module(L)->keys, is_span ? "a span" : "a named style",
                                  SPAN_KEYS | (is_span ? NAMED_KEYS : KEY_BIT(font)));
    fields.allows_list = is_span;
    Ink ink = {0};
    while (next_field(&fields)) {
        Key key = fields.key;
        if (key == KEY_size)
            span_set_size(style, check_font_size(L, -1, "size"));
        else if (key == KEY_bold || key == KEY_italic)
            *(key == KEY_bold ? &style->bold : &style->italic) = check_boolean(L, -1, key_names[key]);
        else
            read_ink_field(&fields, &ink);
    }
    ink_override(&style->ink, &ink);
}

void check_named(lua_State *L, NamedKind kind) {
    if (kind == NAMED_STYLE) {
        if (!lua_istable(L, -1))
            raise_type(L, -1, "style", "a table");
        read_span_style(L, false, &(Span){0});
    } else if (!box_test(L, -1, kind == NAMED_FONT ? &font_type : &image_type)) {
        raise_type(L, -1, named_keys[kind], kind == NAMED_FONT ? "a font" : "an image");
    }
}

/* Applies that field of the table on top of the stack, if it has it. */
static bool apply_field(lua_State *L, Rich *rich, NamedKind kind, Error *error) {
    bool applied = lua_getfield(L, -1, named_keys[kind]) == LUA_TNIL || apply_named(L, rich, kind, error);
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
    if (lua_type(L, -1) == LUA_TSTRING) {
        push_definitions(L, kind);
        lua_pushvalue(L, -2);
        if (lua_rawget(L, -2) == LUA_TNIL)
            return FAIL(error, "no %s is named \"%.40s\": call bonsai.%s first", named_keys[kind],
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
        return add_value(L, rich, error);
    rich_set_font(rich, box_check(L, -1, &font_type));
    return true;
}

bool add_span_table(lua_State *L, Rich *rich, Error *error) {
    luaL_checkstack(L, LUA_MINSTACK, "reading spans");
    if (!rich_open(rich, error) || !apply_field(L, rich, NAMED_STYLE, error))
        return false;
    read_span_style(L, true, rich_style(rich));
    if (!apply_field(L, rich, NAMED_FONT, error) || !apply_field(L, rich, NAMED_LINK, error) ||
        !apply_field(L, rich, NAMED_ICON, error))
        return false;
    for (lua_Integer i = 1, count = (lua_Integer)lua_rawlen(L, -1); i <= count; i++) {
        if (!(lua_rawgeti(L, -1, i) == LUA_TTABLE ? add_span_table(L, rich, error)
                                                  : add_value(L, rich, error)))
            return false;
        lua_pop(L, 1);
    }
    rich_close(rich);
    return true;
}
