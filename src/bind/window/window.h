#pragma once

#include "bind/core/module.h"
#include "render/renderer.h"
#include "window/window.h"

/* A window, or a host's context that is drawn on like one. */
typedef struct {
    Renderer *renderer;
    const Box *module; /* the window's user value; nearer to hand than the upvalue */
    Window *window;    /* NULL for a host's context */
    bool may_have_resized;
    float host_scale;
    double host_start, host_time; /* when it was attached, and how long before this frame that was */
    Error reason;                 /* why it is on its path */
} WindowObject;

/* A window's type tells its path, so one comparison shows that a path's own function may go on. */
extern const BoxType geometry_window_type, immediate_window_type;

/* The box of a window on either path. */
ALWAYS_INLINE const Box *check_window_box(lua_State *L, int index) {
    const Box *box = box_at(L, index);
    if (UNLIKELY(!box || (box->type != &geometry_window_type && box->type != &immediate_window_type)))
        box_raise(L, index, &geometry_window_type);
    return box;
}

void window_object_follow_size(WindowObject *object);

/* Its live object, whose size is up to date. Runs no Lua code. */
ALWAYS_INLINE WindowObject *window_in(lua_State *L, const Box *box) {
    WindowObject *object = box->object;
    if (UNLIKELY(!object))
        raise_message(L, "the window is closed");
    if (UNLIKELY(object->may_have_resized))
        window_object_follow_size(object);
    return object;
}

ALWAYS_INLINE WindowObject *check_window(lua_State *L, int index) {
    return window_in(L, check_window_box(L, index));
}

/* The same, with its GL context current. */
WindowObject *check_current_window(lua_State *L, int index);

/* Seconds on the window's frame clock. */
double window_object_time(const WindowObject *object);

/* The SDL window of a live window argument. Raises for an attached context, which has none. */
Window *check_sdl_window(lua_State *L, int index);

/* Raises if a window of this size would have too many pixels. */
void check_window_area(lua_State *L, int width, int height);

/* The methods that need only the SDL window, on either path: the loop, input, the clock. */
extern const luaL_Reg window_system_methods[];

/* The rest of a window's methods. Only the first two lists differ between the paths. */
extern const luaL_Reg geometry_text_methods[], immediate_text_methods[];
extern const luaL_Reg frame_methods[], stack_methods[], shape_methods[], image_drawing_methods[],
    canvas_methods[];

/* Registers the types that canvas_methods make. */
void open_canvases(lua_State *L);
