/* A Text's methods for editing: carets, selections and links. */
#include "text/edit/caret.h"
#include "bind/text/measure.h"
#include "bind/text/text.h"

static uint32_t check_offset(lua_State *L, int index, const char *name, const Text *text) {
    return (uint32_t)check_integer_in(L, index, name, 1, (lua_Integer)text->content.length + 1) - 1;
}

static Point check_point(lua_State *L) {
    return (Point){check_finite(L, 2, "x"), check_finite(L, 3, "y")};
}

static int get_caret(lua_State *L) {
    Text *text = check_text(L);
    float x;
    Error error;
    const Line *line =
        text_caret(text, check_module(L)->layouter, check_offset(L, 2, "index", text), &x, &error);
    if (!line)
        raise_error(L, &error);
    Rect seen = layout_rect(&text->layout, (Rect){x, line->y, x, line->y + line->height});
    lua_pushnumber(L, seen.left);
    lua_pushnumber(L, seen.top);
    lua_pushnumber(L, line->height);
    return 3;
}

static int hit(lua_State *L) {
    Text *text = check_text(L);
    uint32_t offset;
    Error error;
    if (!text_hit(text, check_module(L)->layouter, check_point(L), &offset, &error))
        raise_error(L, &error);
    lua_pushinteger(L, offset + 1);
    return 1;
}

static int move(lua_State *L) {
    static const char *const motions[] = {"left",      "right",        "previous", "next", "wordleft",
                                          "wordright", "previousword", "nextword", "up",   "down",
                                          "linestart", "lineend",      NULL};
    Text *text = check_text(L);
    uint32_t offset = check_offset(L, 2, "index", text);
    CaretMotion motion = (CaretMotion)check_choice(L, 3, "motion", motions);
    float x = lua_isnoneornil(L, 4) ? NAN : check_finite(L, 4, "x");
    Error error;
    if (!text_move(text, check_module(L)->layouter, motion, x, &offset, &error))
        raise_error(L, &error);
    lua_pushinteger(L, offset + 1);
    return 1;
}

static int get_word(lua_State *L) {
    Text *text = check_text(L);
    uint32_t start, end;
    Error error;
    if (!text_word(text, check_module(L)->layouter, check_offset(L, 2, "index", text), &start, &end, &error))
        raise_error(L, &error);
    lua_pushinteger(L, start + 1);
    lua_pushinteger(L, end);
    return 2;
}

static int list_selection(lua_State *L) {
    Text *text = check_text(L);
    uint32_t from = check_offset(L, 2, "from", text), to = check_offset(L, 3, "to", text);
    Error error;
    if (!text_select(text, check_module(L)->layouter, from < to ? from : to, from < to ? to : from, &error))
        raise_error(L, &error);
    lua_newtable(L);
    /* Each new table may run a finaliser, so the text is fetched again. */
    for (size_t i = 0; i < check_text(L)->selection.count; i++) {
        push_rect(L, check_text(L)->selection.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int get_link(lua_State *L) {
    const Text *text = check_text(L);
    uint32_t link = text_link(text, check_point(L));
    if (link && lua_getiuservalue(L, 1, TEXT_LINKS) == LUA_TTABLE)
        lua_rawgeti(L, -1, link);
    else
        lua_pushnil(L);
    return 1;
}

/* A link may have several spans. Each new table may run a finaliser, so the text is fetched again. */
static int list_links(lua_State *L) {
    check_text(L);
    lua_settop(L, 1);
    lua_getiuservalue(L, 1, TEXT_LINKS);
    lua_newtable(L);
    lua_Integer count = 0;
    for (uint32_t i = 0; lua_istable(L, 2) && i < check_text(L)->content.span_count; i++) {
        const Content *content = &check_text(L)->content;
        uint32_t link = content->spans[i].link, start = span_start(content, &content->spans[i]);
        while (i + 1 < content->span_count && content->spans[i + 1].link == link)
            i++;
        uint32_t end = content->spans[i].end;
        if (!link)
            continue;
        lua_createtable(L, 0, 3);
        set_integer(L, "first", start + 1);
        set_integer(L, "last", end);
        lua_rawgeti(L, 2, link);
        lua_setfield(L, -2, "link");
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

const luaL_Reg text_caret_methods[] = {{"caret", get_caret},  {"hit", hit},
                                       {"move", move},        {"word", get_word},
                                       {"link", get_link},    {"selection", list_selection},
                                       {"links", list_links}, {NULL, NULL}};
