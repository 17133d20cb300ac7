/* Builds each path's table of methods. */
#include "bind/draw/methods.h"

#include "bind/draw/method_lists.h"
#include "bind/window/window.h"

// clang-format off
#define PATH_METHODS(X)                                                                                      \
    X("present", present_on) X("flush", flush_on) X("readPixels", read_pixels_on)                            \
    X("screenshot", screenshot_on) X("newCanvas", new_canvas_on) X("setCanvas", set_canvas_on)               \
    X("newShader", new_shader_on) X("drawRecording", draw_recording_on)
// clang-format on

/* For a method that a script took from one path's table and called on a window of the other, or on something
 * else altogether. */
static NEVER_INLINE int call_own_method(lua_State *L, const char *name) {
    check_window_box(L, 1);
    lua_getfield(L, 1, name);
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

#define DEFINE_FOR(path, name, method)                                                                       \
    static int method##_##path(lua_State *L) {                                                               \
        return box_test(L, 1, &path##_window_type) ? method(L, &path##_path) : call_own_method(L, name);     \
    }
#define DEFINE_FOR_BOTH(name, method) DEFINE_FOR(geometry, name, method) DEFINE_FOR(immediate, name, method)
PATH_METHODS(DEFINE_FOR_BOTH)

#define GEOMETRY_ENTRY(name, method) {name, method##_geometry},
#define IMMEDIATE_ENTRY(name, method) {name, method##_immediate},
static const luaL_Reg geometry_methods[] = {PATH_METHODS(GEOMETRY_ENTRY){NULL, NULL}};
static const luaL_Reg immediate_methods[] = {PATH_METHODS(IMMEDIATE_ENTRY){NULL, NULL}};

void add_drawing_methods(lua_State *L, PathChoice path) {
    static const luaL_Reg *const shared[] = {frame_methods,         stack_methods,         shape_methods,
                                             image_drawing_methods, shader_choice_methods, recording_methods};
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        add_functions(L, shared[i]);
    add_functions(L, path == PATH_GEOMETRY ? geometry_methods : immediate_methods);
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
