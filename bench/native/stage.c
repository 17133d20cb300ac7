/* A window for the engines in this folder, opened the way that bonsai opens its own. */
#include "window/window.h"

#include <GL/gl.h>
#include <SDL_image.h>
#include <lauxlib.h>
#include <lua.h>

static Window *window;

static int open_stage(lua_State *L) {
    WindowOptions options = {
        .title = "bench", .width = (int)luaL_checkinteger(L, 1), .height = (int)luaL_checkinteger(L, 2)};
    Error error;
    if (!(window = window_open(&options, &error)) ||
        !window_create_context(window, lua_toboolean(L, 3), &error))
        return luaL_error(L, "%s", error.message);
    glClearColor(0.2f, 0.25f, 0.3f, 1);
    return 0;
}

static int clear(lua_State *L) {
    (void)L;
    glClear(GL_COLOR_BUFFER_BIT);
    return 0;
}

static int present(lua_State *L) {
    (void)L;
    window_swap(window);
    return 0;
}

static int screenshot(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    WindowSize size = window_size(window);
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, size.width, size.height, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; picture && y < size.height; y++)
        glReadPixels(0, size.height - 1 - y, size.width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (char *)picture->pixels + (ptrdiff_t)y * picture->pitch);
    bool saved = picture && IMG_SavePNG(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved ? 0 : luaL_error(L, "cannot save %s: %s", path, SDL_GetError());
}

EXPORTED int luaopen_bench_native_stage(lua_State *L) {
    static const luaL_Reg functions[] = {{"open", open_stage},
                                         {"clear", clear},
                                         {"present", present},
                                         {"screenshot", screenshot},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
