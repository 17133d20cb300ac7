#pragma once

#include "bind/core/module.h"
#include "gl/gl.h"
#include "render/renderer.h"
#include "window/clock.h"
#include "window/window.h"

/* A window, or a host's context that is drawn on like one. */
typedef struct {
    Renderer *renderer;
    const Box *module; /* the window's user value, which is quicker to reach than the upvalue */
    Window *window;    /* NULL for a host's context */
    bool may_have_resized;
    FrameClock clock;
    struct {
        float scale;
        HostTarget target;
        bool has_presented;
        bool is_between_frames; /* its next frame starts with the script's next call */
    } host;
    size_t atlas_budget;
    Error reason; /* why it is on its path */
} WindowObject;

/* A window's user values. */
enum { WINDOW_MODULE = 1, WINDOW_SERVICES };

void window_object_free(void *pointer);

/* What the window or the host's viewport measures now. */
Surface window_object_surface(const WindowObject *object);

/* Each path has its own type, so a path's function checks its window with one comparison. */
extern const BoxType geometry_window_type, immediate_window_type;

/* The box of a window on either path. */
static inline const Box *check_window_box(lua_State *L, int index) {
    const Box *box = box_at(L, index);
    if (UNLIKELY(!box || (box->type != &geometry_window_type && box->type != &immediate_window_type)))
        box_raise(L, index, &geometry_window_type);
    return box;
}

/* Moves the clock on, if a host's frame has ended and no call has started the next. */
void window_object_start_frame(WindowObject *object);

/* The same, and takes the size that the window or the host's viewport has now. */
void window_object_follow_size(WindowObject *object);

static inline WindowObject *live_window_in(lua_State *L, const Box *box) {
    if (UNLIKELY(!box->object))
        raise_message(L, "the window is closed");
    return box->object;
}

/* For a method that does not draw. A host may call it while its viewport is not yet the HUD's. */
static inline WindowObject *check_live_window(lua_State *L, int index) {
    return live_window_in(L, check_window_box(L, index));
}

/* The window's object, with its size up to date. Raises if it is closed, and runs no Lua code. */
static inline WindowObject *window_in(lua_State *L, const Box *box) {
    WindowObject *object = live_window_in(L, box);
    if (UNLIKELY(object->may_have_resized))
        window_object_follow_size(object);
    return object;
}

static inline WindowObject *check_window(lua_State *L, int index) {
    return window_in(L, check_window_box(L, index));
}

/* The same, with its GL context current. Leave it before returning or raising. */
WindowObject *check_current_window(lua_State *L, int index);

/* If a host's context was current before check_current_window, it gets it back. */
void window_object_leave(const WindowObject *object);

/* A host may never call present, and then each of its flushes counts as a frame. */
static inline bool window_object_flush_is_frame(const WindowObject *object) {
    return !object->window && !object->host.has_presented;
}

/* Is called after each flush, and leaves the context. With `is_presented`, a window shows its frame and
 * starts the next. */
void window_object_end_frame(WindowObject *object, bool is_presented);

/* Seconds on the window's frame clock. */
static inline double window_object_time(const WindowObject *object) {
    return object->clock.time;
}

/* The SDL window of a live window argument. Raises for an attached context, which has none. */
Window *check_sdl_window(lua_State *L, int index);

/* Raises if a window of this size would have too many pixels. */
void check_window_area(lua_State *L, int width, int height);
