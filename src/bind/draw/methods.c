/* Builds each path's table of methods. */
#include "bind/draw/methods.h"

#include "bind/draw/method_lists.h"

void add_drawing_methods(lua_State *L, PathChoice path) {
    static const luaL_Reg *const shared[] = {frame_methods,         stack_methods,  shape_methods,
                                             image_drawing_methods, canvas_methods, recording_methods};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        add_functions(L, shared[i]);
    add_functions(L, path == PATH_GEOMETRY ? geometry_text_methods : immediate_text_methods);
}

static int lack_canvases(lua_State *L) {
    raise_message(L, "this hardware has no canvases (framebuffer objects): see win:info().canvases");
}

static int lack_shaders(lua_State *L) {
    raise_message(L, "this hardware has no shaders (GLSL 1.20): see win:info().shaders");
}

/* Replaces the table on top of the stack with a copy. */
static void copy_table(lua_State *L) {
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, -3); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, -5);
    }
    lua_remove(L, -2);
}

void patch_missing_methods(lua_State *L, const Backend *backend) {
    static const luaL_Reg without_canvases[] = {{"newCanvas", lack_canvases}, {NULL, NULL}};
    static const luaL_Reg without_shaders[] = {{"newShader", lack_shaders}, {NULL, NULL}};
    bool has_canvases = backend->has_canvases, has_shaders = backend->has_shaders;
    if (has_canvases && has_shaders)
        return;
    lua_getmetatable(L, -1);
    copy_table(L);
    lua_getfield(L, -1, "__index");
    copy_table(L);
    if (!has_canvases)
        add_functions(L, without_canvases);
    if (!has_shaders)
        add_functions(L, without_shaders);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}

void open_drawing(lua_State *L) {
    open_canvases(L);
    open_recordings(L);
}
