/* The thinnest binding of `renderer:renderText(x, y, text, font, {r, g, b})`: it trusts its caller. */
#pragma once

#include <lauxlib.h>
#include <lua.h>

typedef struct {
    float x, y;
    const char *text;
    size_t length;
    void *font;
    float color[3];
} Call;

static inline Call read_call(lua_State *L) {
    Call call;
    call.x = (float)luaL_checknumber(L, 2);
    call.y = (float)luaL_checknumber(L, 3);
    call.text = luaL_checklstring(L, 4, &call.length);
    call.font = lua_touserdata(L, 5);
    for (int i = 0; i < 3; i++) {
        lua_rawgeti(L, 6, i + 1);
        call.color[i] = (float)lua_tonumber(L, -1);
    }
    return call;
}

/* Pushes a userdata whose one method is renderText. */
static inline int push_renderer(lua_State *L, lua_CFunction render_text) {
    lua_newuserdatauv(L, 1, 0);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushcfunction(L, render_text);
    lua_setfield(L, -2, "renderText");
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    return 1;
}

static inline int push_module(lua_State *L, lua_CFunction load_font, lua_CFunction renderer,
                              lua_CFunction flush) {
    const luaL_Reg functions[] = {
        {"loadFont", load_font}, {"renderer", renderer}, {"flush", flush}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
