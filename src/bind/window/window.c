/* The object behind a script's window: its size, its clock and its GL context. */
#include "bind/window/window.h"

void window_object_free(void *pointer) {
    WindowObject *object = pointer;
    /* A window's GL objects go with its context. A host's are deleted only if that is still current. */
    if (object->renderer)
        renderer_destroy(object->renderer, !object->window && gl_is_current(object->renderer->backend));
    window_close(object->window);
    free(object);
}

const BoxType geometry_window_type = {"bonsai.GeometryWindow", "window", window_object_free};
const BoxType immediate_window_type = {"bonsai.ImmediateWindow", "window", window_object_free};

Surface window_object_surface(const WindowObject *object) {
    Surface surface = {.scale = object->host.scale};
    if (object->window) {
        WindowSize size = window_size(object->window);
        surface = (Surface){size.pixel_width, size.pixel_height, size.scale};
    } else {
        gl_host_viewport(&surface.width, &surface.height);
    }
    return (Surface){max_int(surface.width, 1), max_int(surface.height, 1),
                     surface.scale > 0 ? surface.scale : 1};
}

void window_object_start_frame(WindowObject *object) {
    if (object->host.is_between_frames)
        frame_clock_advance(&object->clock);
    object->host.is_between_frames = false;
}

NEVER_INLINE void window_object_follow_size(WindowObject *object) {
    object->may_have_resized = false;
    window_object_start_frame(object);
    renderer_resize(object->renderer, window_object_surface(object));
}

WindowObject *check_current_window(lua_State *L, int index) {
    WindowObject *object = check_window(L, index);
    Error error;
    if (object->window && !window_enter(object->window, &error))
        raise_error(L, &error);
    if (!object->window && !gl_is_current(object->renderer->backend))
        raise_message(L, "the OpenGL context that bonsai.attach was called with is not the current one");
    return object;
}

void window_object_leave(const WindowObject *object) {
    if (object->window)
        window_leave(object->window);
}

void window_object_end_frame(WindowObject *object, bool is_presented) {
    object->may_have_resized = true;
    if (!object->window) {
        object->host.has_presented |= is_presented;
        object->host.is_between_frames = is_presented || window_object_flush_is_frame(object);
    } else if (is_presented) {
        window_swap(object->window);
        frame_clock_advance(&object->clock);
    }
    window_object_leave(object);
}

Window *check_sdl_window(lua_State *L, int index) {
    WindowObject *object = check_window(L, index);
    if (!object->window)
        raise_message(L, "an attached context has no window of ours: its input and its loop are the host's");
    object->may_have_resized = true;
    return object->window;
}

void check_window_area(lua_State *L, int width, int height) {
    if ((size_t)width * (size_t)height > MAX_IMAGE_PIXELS)
        raise_message(L, "a window of %d by %d is past the limit of %d pixels", width, height,
                      MAX_IMAGE_PIXELS);
}
