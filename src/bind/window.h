#pragma once

#include "bind/module.h"
#include "draw/renderer.h"
#include "window/window.h"

/* A window, or a host's context that is drawn on like one. */
typedef struct {
    Renderer *renderer;
    Window *window; /* NULL for a host's context */
    bool may_have_resized;
    float host_scale;
    double host_start; /* on the monotonic clock */
    Error reason;      /* why it is on its path */
} WindowObject;

/* A window's type tells its path, so one comparison shows that a path's own function may go on. */
extern const BoxType geometry_window_type, immediate_window_type;

/* The live object of a window on either path, whose size is up to date. Runs no Lua code. */
WindowObject *check_window(lua_State *L, int index);

/* The same, with its GL context current. */
WindowObject *check_current_window(lua_State *L, int index);

/* Seconds on the window's frame clock. */
double window_object_time(const WindowObject *object);

/* The SDL window of a live window argument. Raises for an attached context, which has none. */
Window *check_sdl_window(lua_State *L, int index);

/* The methods that need only the SDL window, on either path: the loop, input, the clock. */
extern const luaL_Reg window_system_methods[];

/* The rest of a window's methods. Only the first two lists differ between the paths. */
extern const luaL_Reg geometry_text_methods[], immediate_text_methods[];
extern const luaL_Reg frame_methods[], stack_methods[], shape_methods[], canvas_methods[];

/* Registers the types that canvas_methods make. */
void open_canvases(lua_State *L);
