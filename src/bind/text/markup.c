#include "bind/text/markup.h"

#include "bind/core/color.h"
#include "bind/text/content.h"

#include <math.h>

enum { LARGEST_SPARE_BUILDER = 64 << 10 }; /* bytes */

static void release_builder(void *object) {
    rich_free(object);
    free(object);
}

/* Its object is a Rich. As a userdata it is freed when an error abandons it. */
static const BoxType builder_type = {"bonsai.MarkupBuilder", "markup builder", release_builder};

typedef struct {
    MarkupHost host;
    lua_State *L;
} Host;

static lua_State *state_of(MarkupHost *host) {
    return ((Host *)host)->L;
}

/* {1} is the first of a list. */
static bool push_value(lua_State *L, Word name, Error *error) {
    if (lua_isnil(L, MARKUP_VALUES))
        return FAIL(error, "{%.*s} has no value: pass a table of values, or write {{ for a brace",
                    WORD_IN_MESSAGE(name));
    const char *key = lua_pushlstring(L, name.text, name.length);
    if (*key >= '0' && *key <= '9' && lua_stringtonumber(L, key))
        lua_remove(L, -2);
    return lua_gettable(L, MARKUP_VALUES) != LUA_TNIL ||
           FAIL(error, "the values have no '%.*s'", WORD_IN_MESSAGE(name));
}

static bool popped(lua_State *L) {
    lua_pop(L, 1);
    return true;
}

static bool insert_value(MarkupHost *host, Word name, Error *error) {
    lua_State *L = state_of(host);
    return push_value(L, name, error) && add_value(L, host->rich, error) && popped(L);
}

static bool read_number(MarkupHost *host, Word name, double *number, Error *error) {
    lua_State *L = state_of(host);
    if (!push_value(L, name, error))
        return false;
    *number = lua_isnumber(L, -1) ? lua_tonumber(L, -1) : NAN;
    return popped(L);
}

static bool read_color(MarkupHost *host, Word name, Color *color, Error *error) {
    lua_State *L = state_of(host);
    const char *key = lua_pushlstring(L, name.text, name.length);
    if (!push_value(L, name, error))
        return false;
    *color = check_color(L, -1, key);
    lua_pop(L, 2);
    return true;
}

static bool apply_word(MarkupHost *host, NamedKind kind, Word word, Error *error) {
    lua_State *L = state_of(host);
    if (!word.is_placeholder)
        lua_pushlstring(L, word.text, word.length);
    else if (!push_value(L, word, error))
        return false;
    return apply_named(L, host->rich, kind, error) && popped(L);
}

/* Of bonsai.markup, after the module. Markup that holds no font or icon is far cheaper with no `__gc`. */
enum { UPVALUE_METATABLE = 2, UPVALUE_METATABLE_WITHOUT_GC, UPVALUE_SPARE_BUILDER };

/* The spare builder is taken away while in use, since a script may build markup inside a build. */
static Rich *push_builder(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(UPVALUE_SPARE_BUILDER));
    lua_copy(L, MARKUP_LINKS, lua_upvalueindex(UPVALUE_SPARE_BUILDER));
    Box *box = lua_touserdata(L, MARKUP_BUILDER);
    if (box && box->object)
        return box->object;
    lua_pop(L, 1);
    box = box_push(L, &builder_type, 0);
    Error error;
    if (!(box->object = allocate(1, sizeof(Rich), &error)))
        raise_error(L, &error);
    return box->object;
}

static bool build(lua_State *L, int source_type, Rich *rich, Error *error) {
    if (source_type == LUA_TTABLE) {
        lua_pushvalue(L, MARKUP_SOURCE);
        return add_span_table(L, rich, error) && popped(L);
    }
    size_t length;
    const char *template = lua_tolstring(L, MARKUP_SOURCE, &length);
    Host host = {{rich, insert_value, read_number, read_color, apply_word}, L};
    return markup_parse(template, length, &host.host, error);
}

static void push_finished(lua_State *L, Rich *rich) {
    bool has_links = !lua_isnil(L, MARKUP_LINKS);
    Box *box = lua_newuserdatauv(L, sizeof *box + rich_size(rich), has_links);
    lua_pushvalue(
        L, lua_upvalueindex(rich_holds_objects(rich) ? UPVALUE_METATABLE : UPVALUE_METATABLE_WITHOUT_GC));
    *box = (Box){&markup_type, box + 1};
    rich_finish(rich, box->object);
    lua_setmetatable(L, -2);
    if (has_links) {
        lua_pushvalue(L, MARKUP_LINKS);
        lua_setiuservalue(L, -2, 1);
    }
}

static int new_markup(lua_State *L) {
    int source_type = lua_type(L, MARKUP_SOURCE), values_type = lua_type(L, MARKUP_VALUES);
    if (source_type != LUA_TSTRING && source_type != LUA_TTABLE)
        raise_type(L, MARKUP_SOURCE, "template", "a string or a table of spans");
    if (values_type > LUA_TNIL && values_type != LUA_TTABLE)
        raise_type(L, MARKUP_VALUES, "values", "a table");
    lua_settop(L, MARKUP_VALUES);
    lua_pushnil(L);
    Rich *rich = push_builder(L);
    Error error;
    if (!build(L, source_type, rich, &error))
        raise_error(L, &error);
    bool is_large = rich_size(rich) > LARGEST_SPARE_BUILDER;
    push_finished(L, rich);
    if (is_large)
        rich_free(rich);
    lua_copy(L, MARKUP_BUILDER, lua_upvalueindex(UPVALUE_SPARE_BUILDER));
    return 1;
}

static int get_string(lua_State *L) {
    const Content *content = box_check(L, 1, &markup_type);
    lua_pushlstring(L, content->text, content->length);
    return 1;
}

static int define(lua_State *L, NamedKind kind) {
    check_c_string(L, 1, "name");
    lua_settop(L, 2);
    if (!lua_isnil(L, 2))
        check_named(L, kind);
    push_definitions(L, kind);
    lua_insert(L, 1);
    lua_rawset(L, 1);
    return 0;
}

static int define_font(lua_State *L) {
    return define(L, NAMED_FONT);
}

static int define_icon(lua_State *L) {
    return define(L, NAMED_ICON);
}

static int define_style(lua_State *L) {
    return define(L, NAMED_STYLE);
}

static void push_metatable_without_gc(lua_State *L) {
    static const char *const kept[] = {"__index", "__close", "__name"};
    lua_newtable(L);
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        lua_getfield(L, -2, kept[i]);
        lua_setfield(L, -2, kept[i]);
    }
}

void open_markup(lua_State *L) {
    static const luaL_Reg functions[] = {{"defineFont", define_font},
                                         {"defineIcon", define_icon},
                                         {"defineStyle", define_style},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {{"string", get_string}, {NULL, NULL}};
    add_functions(L, functions);
    box_register(L, &builder_type, NULL);
    box_register(L, &markup_type, methods);
    lua_pop(L, 2);

    lua_pushvalue(L, lua_upvalueindex(1));
    luaL_getmetatable(L, markup_type.name);
    push_metatable_without_gc(L);
    lua_pushnil(L);
    lua_pushcclosure(L, new_markup, UPVALUE_SPARE_BUILDER);
    lua_setfield(L, -2, "markup");
}
