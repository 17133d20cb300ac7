/* Boxes that hold the library's own working objects, and that no script sees. */
#pragma once

#include "bind/core/module.h"

/* Registers a type whose only method is `close`. */
static inline void register_plain_type(lua_State *L, const BoxType *type) {
    box_register(L, type, (const luaL_Reg[]){{NULL, NULL}});
    lua_pop(L, 1);
}

/* Makes an empty box that lasts as long as the Lua state. Its key in the registry is the type's address. */
static inline void keep_in_registry(lua_State *L, const BoxType *type) {
    register_plain_type(L, type);
    box_push(L, type, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}
