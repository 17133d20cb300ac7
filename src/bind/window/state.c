/* A window's size, title and clock. */
#include "base/limits.h"
#include "bind/window/methods.h"

static void push_length(lua_State *L, int pixels, float scale) {
    lua_pushinteger(L, (lua_Integer)snapped((float)pixels / scale));
}

static Surface check_surface(lua_State *L) {
    return window_object_surface(check_live_window(L, 1));
}

static int size(lua_State *L) {
    Surface surface = check_surface(L);
    push_length(L, surface.width, surface.scale);
    push_length(L, surface.height, surface.scale);
    return 2;
}

static int dpi_scale(lua_State *L) {
    lua_pushnumber(L, check_surface(L).scale);
    return 1;
}

static FrameClock *check_clock(lua_State *L) {
    WindowObject *object = check_live_window(L, 1);
    window_object_start_frame(object);
    return &object->clock;
}

static int frame_time(lua_State *L) {
    lua_pushnumber(L, check_clock(L)->time);
    return 1;
}

static int delta_time(lua_State *L) {
    lua_pushnumber(L, check_clock(L)->delta_time);
    return 1;
}

static int set_time_step(lua_State *L) {
    FrameClock *clock = check_clock(L);
    if (!lua_isnoneornil(L, 2))
        check_number_in(L, 2, "seconds", 0, MAX_COORDINATE);
    clock->step = luaL_optnumber(L, 2, -1);
    return 0;
}

static int set_title(lua_State *L) {
    Window *window = check_sdl_window(L, 1);
    window_set_title(window, check_c_string(L, 2, "title"));
    return 0;
}

static int set_size(lua_State *L) {
    Window *window = check_sdl_window(L, 1);
    int width = (int)check_integer_in(L, 2, "width", 1, MAX_IMAGE_SIDE);
    int height = (int)check_integer_in(L, 3, "height", 1, MAX_IMAGE_SIDE);
    check_window_area(L, width, height);
    Error error;
    if (!window_set_size(window, width, height, &error))
        raise_error(L, &error);
    return 0;
}

static int set_fullscreen(lua_State *L) {
    Window *window = check_sdl_window(L, 1);
    Error error;
    if (!window_set_fullscreen(window, check_boolean(L, 2, "fullscreen"), &error))
        raise_error(L, &error);
    return 0;
}

const luaL_Reg window_state_methods[] = {
    {"size", size},
    {"dpiScale", dpi_scale},
    {"time", frame_time},
    {"deltaTime", delta_time},
    {"setTimeStep", set_time_step},
    {"setTitle", set_title},
    {"setSize", set_size},
    {"setFullscreen", set_fullscreen},
    {NULL, NULL},
};
