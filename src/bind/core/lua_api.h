/* Lua's C API as Lua 5.4 has it, on Lua 5.4, Lua 5.5 and LuaJIT 2.1. The bindings include this in place of
 * Lua's own headers, and no other file asks which Lua it is built for.
 *
 * On LuaJIT three things stay different: lua_pushfstring has no %I or %U, so use push_format; there is no
 * lua_toclose, so use box_close; and lua_rawlen must not be given a number. */
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <stdio.h>

#if LUA_VERSION_NUM != 504 && LUA_VERSION_NUM != 505 && !(LUA_VERSION_NUM == 501 && defined(LUA_GCISRUNNING))
#error "bonsai needs Lua 5.4, Lua 5.5 or LuaJIT 2.1"
#endif

#define IS_LUA_5_4 (LUA_VERSION_NUM == 504)

/* Whether lua_getstack has given the call that has this record. */
static inline int is_call_of(const lua_Debug *level, const void *record) {
#if IS_LUA_5_4
    return (const void *)level->i_ci == record;
#else
    (void)level, (void)record;
    return 0;
#endif
}

/* Makes the collector do the work that allocating this many bytes would. */
static inline void collector_step(lua_State *L, size_t bytes) {
#if LUA_VERSION_NUM == 505
    lua_gc(L, LUA_GCSTEP, bytes);
#else
    lua_gc(L, LUA_GCSTEP, (int)(bytes >> 10));
#endif
}

#if LUA_VERSION_NUM != 504
/* A number is drawn with the same digits on every Lua. */
#undef lua_number2str
#define lua_number2str(text, size, number) snprintf(text, size, "%.14g", number)
#endif

#if LUA_VERSION_NUM == 501 && defined(LUA_GCISRUNNING)

#include <locale.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

typedef size_t lua_Unsigned;
#define LUA_MAXINTEGER PTRDIFF_MAX
#define LUA_MININTEGER PTRDIFF_MIN

#define luaL_checkversion(L) ((void)(L))
#define lua_getlocaledecpoint() (localeconv()->decimal_point[0])
#define lua_rawlen lua_objlen

static inline int lua_absindex(lua_State *L, int index) {
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

/* In Lua 5.4, a function that pushes a value returns its type, and one that pushes a string returns Lua's
 * copy of it. */
static inline int pushed_type(lua_State *L) {
    return lua_type(L, -1);
}

static inline const char *pushed_string(lua_State *L) {
    return lua_tostring(L, -1);
}

#define lua_getfield(L, index, key) (lua_getfield(L, index, key), pushed_type(L))
#define lua_gettable(L, index) (lua_gettable(L, index), pushed_type(L))
#define lua_rawget(L, index) (lua_rawget(L, index), pushed_type(L))
#define lua_rawgeti(L, index, n) (lua_rawgeti(L, index, (int)(n)), pushed_type(L))
#define lua_pushlstring(L, bytes, size) pushed_string((lua_pushlstring(L, bytes, size), L))
#define lua_pushstring(L, text) pushed_string((lua_pushstring(L, text), L))
#define lua_rawseti(L, index, n) lua_rawseti(L, index, (int)(n))
#define luaL_getmetafield(L, index, key) (luaL_getmetafield(L, index, key) ? pushed_type(L) : LUA_TNIL)

static inline int lua_geti(lua_State *L, int index, lua_Integer n) {
    index = lua_absindex(L, index);
    lua_pushinteger(L, n);
    return lua_gettable(L, index);
}

static inline int lua_rawgetp(lua_State *L, int index, const void *key) {
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    return lua_rawget(L, index);
}

static inline void lua_rawsetp(lua_State *L, int index, const void *key) {
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    lua_insert(L, -2);
    lua_rawset(L, index);
}

static inline int luaL_getsubtable(lua_State *L, int index, const char *key) {
    index = lua_absindex(L, index);
    if (lua_getfield(L, index, key) == LUA_TTABLE)
        return 1;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, index, key);
    return 0;
}

/* Every number is a double, so one counts as an integer if it is whole and at most 2^53. */
static inline lua_Integer exact_integer(lua_State *L, int index, int *is_integer) {
    int is_number;
    lua_Number value = lua_tonumberx(L, index, &is_number);
    int is_exact = is_number && fabs(value) <= 0x1p53 && (lua_Number)(lua_Integer)value == value;
    if (is_integer)
        *is_integer = is_exact;
    return is_exact ? (lua_Integer)value : 0;
}
#define lua_tointegerx exact_integer

static inline int lua_isinteger(lua_State *L, int index) {
    int is_integer;
    exact_integer(L, index, &is_integer);
    return is_integer && lua_type(L, index) == LUA_TNUMBER;
}

static inline size_t lua_stringtonumber(lua_State *L, const char *text) {
    lua_pushstring(L, text);
    int is_number;
    lua_Number value = lua_tonumberx(L, -1, &is_number);
    lua_pop(L, 1);
    /* Lua 5.4 does not take "inf" and "nan" for numbers. */
    if (!is_number || strpbrk(text, "nN"))
        return 0;
    lua_pushnumber(L, value);
    return strlen(text) + 1;
}

/* User values are the items of a userdata's environment, which is the registry until one is set. */
static inline void *lua_newuserdatauv(lua_State *L, size_t size, int user_value_count) {
    (void)user_value_count;
    void *block = lua_newuserdata(L, size);
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    lua_setfenv(L, -2);
    return block;
}

static inline int lua_getiuservalue(lua_State *L, int index, int n) {
    lua_getfenv(L, index);
    if (lua_rawequal(L, -1, LUA_REGISTRYINDEX))
        lua_pushnil(L);
    else
        (lua_rawgeti)(L, -1, n);
    lua_replace(L, -2);
    return pushed_type(L);
}

static inline int lua_setiuservalue(lua_State *L, int index, int n) {
    index = lua_absindex(L, index);
    lua_getfenv(L, index);
    if (lua_rawequal(L, -1, LUA_REGISTRYINDEX)) {
        lua_pop(L, 1);
        lua_createtable(L, n, 0);
        lua_pushvalue(L, -1);
        lua_setfenv(L, index);
    }
    lua_insert(L, -2);
    lua_rawseti(L, -2, n);
    lua_pop(L, 1);
    return 1;
}

static inline int new_named_metatable(lua_State *L, const char *name) {
    int is_new = luaL_newmetatable(L, name);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    return is_new;
}
#define luaL_newmetatable new_named_metatable

/* A userdata's __name stays on the stack, which keeps the result alive. */
static inline const char *name_of_type(lua_State *L, int index) {
    index = lua_absindex(L, index);
    return luaL_getmetafield(L, index, "__name") == LUA_TSTRING ? lua_tostring(L, -1)
                                                                : luaL_typename(L, index);
}

static inline int luaL_typeerror(lua_State *L, int index, const char *expected) {
    const char *found = name_of_type(L, index);
    return luaL_argerror(L, index, lua_pushfstring(L, "%s expected, got %s", expected, found));
}

static inline const char *luaL_tolstring(lua_State *L, int index, size_t *length) {
    if (lua_isstring(L, index))
        lua_pushvalue(L, index);
    else if (lua_isboolean(L, index))
        lua_pushstring(L, lua_toboolean(L, index) ? "true" : "false");
    else if (!luaL_callmeta(L, index, "__tostring"))
        lua_pushstring(L, luaL_typename(L, index));
    return luaL_checklstring(L, -1, length);
}

/* A buffer of a known size is a userdata on the stack. */
static inline char *luaL_buffinitsize(lua_State *L, luaL_Buffer *buffer, size_t size) {
    buffer->L = L;
    return buffer->p = lua_newuserdata(L, size);
}

static inline void luaL_pushresultsize(luaL_Buffer *buffer, size_t size) {
    lua_pushlstring(buffer->L, buffer->p, size);
    lua_replace(buffer->L, -2);
}

#endif
