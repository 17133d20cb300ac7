/* Rich text from Lua values: span tables, fonts, icons, styles and links. */
#include "bind/content.h"
#include "bind/font.h"
#include "bind/image.h"
#include "bind/markup.h"
#include "bind/style.h"

#include <string.h>

#define SPAN_KEYS (KEY_SET(INK_KEYS) | KEY_BIT(size) | KEY_BIT(bold) | KEY_BIT(italic))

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
    if (box_test(L, -1, &image_type))
        return rich_add_icon(rich, box_check(L, -1, &image_type), error);
    bool is_markup = box_test(L, -1, &markup_type);
    if (!is_markup && !lua_isstring(L, -1))
        return FAIL(error, "only a string, a number, markup or an image can be inserted, got %s",
                    luaL_typename(L, -1));
    uint32_t first_link = is_markup ? adopt_links(L) : 0;
    NumberText number;
    Content content = check_content(L, -1, &number);
    return rich_add_content(rich, &content, first_link, error);
}

/* Whether the key below the top of the stack is one that is read apart from the style's. A span may have them
 * all; a named style, only a font. */
static bool is_other_key(lua_State *L, int table, bool is_span) {
    if (lua_isinteger(L, -2))
        return is_span && lua_tointeger(L, -2) > 0 &&
               (lua_Unsigned)lua_tointeger(L, -2) <= lua_rawlen(L, table);
    for (size_t i = 0; lua_type(L, -2) == LUA_TSTRING && i < (is_span ? COUNT_OF(named_keys) : 1); i++)
        if (strcmp(lua_tostring(L, -2), named_keys[i]) == 0)
            return true;
    return false;
}

static void read_span_style(lua_State *L, bool is_span, Span *style) {
    luaL_checkstack(L, LUA_MINSTACK, "reading a style");
    const int top = lua_gettop(L);
    if (lua_getmetatable(L, top))
        push_flattened(L, top, SPAN_KEYS);
    const int table = lua_gettop(L);
    const KeyTable *keys = &check_module(L)->keys;
    Ink ink = {0};
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        Key key = key_at(L, keys, -2);
        if (key == KEY_size)
            span_set_size(style, check_font_size(L, -1, "size"));
        else if (key == KEY_bold || key == KEY_italic)
            *(key == KEY_bold ? &style->bold : &style->italic) = check_boolean(L, -1, key_names[key]);
        else if (SPAN_KEYS >> key & 1)
            ink.given |= read_ink_field(L, keys, key, &ink);
        else if (!is_other_key(L, table, is_span))
            raise_key(L, -2,
                      is_span ? "a span, besides its list, font, icon, style and link"
                              : "a named style, besides its font",
                      SPAN_KEYS);
    }
    ink_override(&style->ink, &ink);
    lua_settop(L, top);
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
