/* Reads the call's arguments and draws nothing: what Lua itself costs. */
#include "call.h"

static int render_text(lua_State *L) {
    read_call(L);
    return 0;
}

static int renderer(lua_State *L) {
    return push_renderer(L, render_text);
}

static int load_font(lua_State *L) {
    lua_newuserdatauv(L, 1, 0);
    return 1;
}

static int flush(lua_State *L) {
    (void)L;
    return 0;
}

int luaopen_bench_native_floor(lua_State *L) {
    return push_module(L, load_font, renderer, flush);
}
