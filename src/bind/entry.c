/* What `require "bonsai.core"` runs. It calls the other bindings, and none of them calls it. */
#include "bind/core/module.h"

/* Each registers its types and adds its functions to the module's table, which is on top of the stack. */
void open_colors(lua_State *L);
void open_routes(lua_State *L);
void open_system(lua_State *L);
void open_images(lua_State *L);
void open_fonts(lua_State *L);
void open_encodings(lua_State *L);
void open_numbers(lua_State *L);
void open_characters(lua_State *L);
void open_sorting(lua_State *L);
void open_hyphenation(lua_State *L);
void open_texts(lua_State *L);
void open_markup(lua_State *L);
void open_windows(lua_State *L);
void open_hud(lua_State *L);

/* Runs with the module as its upvalue, which add_functions hands on. */
static int open_functions(lua_State *L) {
    lua_newtable(L);
    open_routes(L); /* first, since it decides how values are read */
    open_colors(L);
    open_system(L);
    open_images(L);
    open_fonts(L);
    open_encodings(L);
    open_numbers(L);
    open_characters(L);
    open_sorting(L);
    open_hyphenation(L);
    open_texts(L);
    open_markup(L);
    open_windows(L);
    open_hud(L);
    return 1;
}

EXPORTED int luaopen_bonsai_core(lua_State *L);

int luaopen_bonsai_core(lua_State *L) {
    luaL_checkversion(L);
    module_push(L);
    lua_pushcclosure(L, open_functions, 1);
    lua_call(L, 0, 1);
    return 1;
}
