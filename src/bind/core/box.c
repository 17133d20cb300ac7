#include "bind/core/box.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void raise_error(lua_State *L, const Error *error) {
    luaL_error(L, "%s", error->message);
    abort(); /* not reached, but Lua's headers do not say so */
}

void raise_message(lua_State *L, const char *format, ...) {
    Error error;
    va_list values;
    va_start(values, format);
    vsnprintf(error.message, sizeof error.message, format, values);
    va_end(values);
    raise_error(L, &error);
}

const char *push_format(lua_State *L, const char *format, ...) {
    Error text;
    va_list values;
    va_start(values, format);
    vsnprintf(text.message, sizeof text.message, format, values);
    va_end(values);
    lua_pushstring(L, text.message);
    return lua_tostring(L, -1);
}

void box_raise(lua_State *L, int index, const BoxType *type) {
    if (!box_test(L, index, type))
        luaL_typeerror(L, index, type->noun);
    raise_message(L, "the %s is closed", type->noun);
}

Box *box_push(lua_State *L, const BoxType *type, int user_value_count) {
    Box *box = lua_newuserdatauv(L, sizeof *box, user_value_count);
    *box = (Box){type, NULL};
    luaL_setmetatable(L, type->name);
    return box;
}

/* In generational mode, which the lua5.4 command uses, no step frees an object that has grown old. So a full
 * collection follows each such amount, or as much as Lua's own heap if that is more. */
enum { LEAST_BYTES_BETWEEN_COLLECTIONS = 32 << 20 };

void charge_collector(lua_State *L, size_t bytes) {
    static const char charged_key = 0;
    if (bytes < 1024 || lua_gc(L, LUA_GCISRUNNING, 0) != 1)
        return;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &charged_key);
    lua_Number charged = lua_tonumber(L, -1) + (lua_Number)bytes;
    bool collects = charged > LEAST_BYTES_BETWEEN_COLLECTIONS && charged > 1024.0 * lua_gc(L, LUA_GCCOUNT, 0);
    lua_pushnumber(L, collects ? 0 : charged);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &charged_key);
    lua_pop(L, 1);
    if (collects)
        lua_gc(L, LUA_GCCOLLECT, 0);
    else
        collector_step(L, bytes);
}

void box_close(Box *box) {
    void *object = box->object;
    box->object = NULL;
    if (object)
        box->type->release(object);
}

static int close_box(lua_State *L) {
    const BoxType *type = lua_touserdata(L, lua_upvalueindex(1));
    Box *box = box_test(L, 1, type);
    if (!box)
        box_raise(L, 1, type);
    box_close(box);
    return 0;
}

void add_functions(lua_State *L, const luaL_Reg *functions) {
    lua_pushvalue(L, lua_upvalueindex(1));
    luaL_setfuncs(L, functions, 1);
}

void box_register(lua_State *L, const BoxType *type, const luaL_Reg *methods) {
    luaL_newmetatable(L, type->name);
    lua_newtable(L);
    if (methods)
        add_functions(L, methods);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__index");

    lua_pushlightuserdata(L, (void *)type);
    lua_pushcclosure(L, close_box, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, "__gc");
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, "__close");
    lua_setfield(L, -2, "close");
    lua_remove(L, -2);
}
