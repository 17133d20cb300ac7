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
    return push_value(L, name, error) && add_value(L, host->rich, true, error) && popped(L);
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

static bool spell_value(MarkupHost *host, Word *word, Error *error) {
    lua_State *L = state_of(host);
    if (!push_value(L, *word, error))
        return false;
    if (!lua_isstring(L, -1))
        return FAIL(error, "{%.*s} must be a string, got %s", WORD_IN_MESSAGE(*word), luaL_typename(L, -1));
    word->text = lua_tolstring(L, -1, &word->length);
    lua_replace(L, MARKUP_SPELLED);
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

/* The upvalues of the functions that build markup, after the module. Markup that holds no font or icon is far
 * cheaper with no `__gc`. */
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
    lua_pushnil(L); /* MARKUP_SPELLED */
    size_t length;
    const char *template = lua_tolstring(L, MARKUP_SOURCE, &length);
    Host host = {{rich, insert_value, read_number, read_color, spell_value, apply_word}, L};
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

/* Leaves the new markup on top of the stack, and the builder ready for the next. */
static int finish(lua_State *L, Rich *rich) {
    bool is_large = rich_size(rich) > LARGEST_SPARE_BUILDER;
    push_finished(L, rich);
    if (is_large)
        rich_free(rich);
    lua_copy(L, MARKUP_BUILDER, lua_upvalueindex(UPVALUE_SPARE_BUILDER));
    return 1;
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
    return finish(L, rich);
}

static const Markup *check_markup(lua_State *L) {
    return box_check(L, 1, &markup_type);
}

static int get_part(lua_State *L) {
    lua_Integer length = check_markup(L)->content.length;
    lua_Integer first = check_integer_in(L, 2, "first", 1, length + 1);
    lua_Integer last = lua_isnoneornil(L, 3) ? length : check_integer_in(L, 3, "last", first - 1, length);
    lua_settop(L, MARKUP_VALUES);
    lua_pushnil(L);
    Rich *rich = push_builder(L);
    lua_getiuservalue(L, MARKUP_SOURCE, 1);
    lua_replace(L, MARKUP_LINKS);
    Error error;
    if (!rich_add_part(rich, check_markup(L), (uint32_t)first - 1, (uint32_t)last, 0, &error))
        raise_error(L, &error);
    return finish(L, rich);
}

static int get_string(lua_State *L) {
    const Content *content = &check_markup(L)->content;
    lua_pushlstring(L, content->text, content->length);
    return 1;
}

static int is_animated(lua_State *L) {
    lua_pushboolean(L, content_is_animated(&check_markup(L)->content, &(Ink){0}));
    return 1;
}

static int list_cues(lua_State *L) {
    static const char *const kinds[] = {[CUE_PAUSE] = "pause", [CUE_SPEED] = "speed", [CUE_EVENT] = "event"};
    uint32_t count = check_markup(L)->cue_count;
    lua_settop(L, 1);
    lua_getiuservalue(L, 1, 1);
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        Cue cue = check_markup(L)->cues[i];
        lua_createtable(L, 0, 2);
        set_integer(L, "index", cue.offset + 1);
        if (cue.kind == CUE_EVENT)
            lua_rawgeti(L, 2, (lua_Integer)cue.value);
        else if (cue.kind == CUE_SPEED && cue.value == 0)
            lua_pushboolean(L, false);
        else
            lua_pushnumber(L, cue.value);
        lua_setfield(L, -2, kinds[cue.kind]);
        lua_rawseti(L, -2, i + 1);
    }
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

/* Sets a field of the table on top of the stack. */
static void add_builder_function(lua_State *L, const char *name, lua_CFunction function) {
    lua_pushvalue(L, lua_upvalueindex(1));
    luaL_getmetatable(L, markup_type.name);
    push_metatable_without_gc(L);
    lua_pushnil(L);
    lua_pushcclosure(L, function, UPVALUE_SPARE_BUILDER);
    lua_setfield(L, -2, name);
}

void open_markup(lua_State *L) {
    static const luaL_Reg functions[] = {{"defineFont", define_font},
                                         {"defineIcon", define_icon},
                                         {"defineStyle", define_style},
                                         {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"string", get_string}, {"cues", list_cues}, {"isAnimated", is_animated}, {NULL, NULL}};
    add_functions(L, functions);
    box_register(L, &builder_type, NULL);
    box_register(L, &markup_type, methods);
    add_builder_function(L, "sub", get_part);
    lua_pop(L, 2);
    add_builder_function(L, "markup", new_markup);
}
