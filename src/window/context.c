/* A window's GL context. It stays current between calls, unless a host's was current before it. */
#include "base/os.h"
#include "window/clock.h"
#include "window/internal.h"

/* The context that a window of ours made current last, in this thread. Any other is a host's. */
static _Thread_local ContextHandles ours;

void context_set_aside(Window *window) {
    NativeContext current = native_context_current();
    if (current.context && current.context != window->context.native.context) {
        bool is_ours = current.context == ours.native.context;
        /* If a host has switched contexts without SDL, SDL still reports the last one of ours. */
        bool is_known_to_sdl = is_ours || SDL_GL_GetCurrentContext() != ours.sdl;
        window->set_aside = (SavedContext){current, is_known_to_sdl ? SDL_GL_GetCurrentWindow() : NULL,
                                           is_known_to_sdl ? SDL_GL_GetCurrentContext() : NULL, is_ours};
        native_context_release(&current);
    }
    /* SDL does not make a context current if it thinks that it already is, so SDL is told as well. */
    SDL_GL_MakeCurrent(NULL, NULL);
    ours = (ContextHandles){0};
}

/* Records that the window's context is current. Another window of ours need not get its own back, since it
 * makes it current before it draws. */
static void note_entry(Window *window) {
    ours = window->context;
    if (window->set_aside.is_ours)
        window->set_aside = (SavedContext){0};
}

bool window_enter(Window *window, Error *error) {
    if (ours.sdl == window->context.sdl && native_context_is_current(&window->context.native))
        return true;
    video_lock();
    context_set_aside(window);
    bool is_current = SDL_GL_MakeCurrent(window->sdl, window->context.sdl) == 0 ||
                      FAIL(error, "cannot use the window's OpenGL context: %s", SDL_GetError());
    video_unlock();
    if (is_current)
        note_entry(window);
    else
        window_leave(window);
    return is_current;
}

void window_leave(Window *window) {
    SavedContext saved = window->set_aside;
    if (!saved.native.context)
        return;
    video_lock();
    SDL_GL_MakeCurrent(saved.sdl_window, saved.sdl_context);
    NativeContext current = native_context_current();
    if (current.context != saved.native.context || current.draw != saved.native.draw) {
        if (current.context)
            native_context_release(&current);
        native_context_make_current(&saved.native);
    }
    video_unlock();
    ours = saved.is_ours ? (ContextHandles){saved.sdl_context, saved.native} : (ContextHandles){0};
    window->set_aside = (SavedContext){0};
}

ContextSettings context_ask_for(bool core) {
    ContextSettings before;
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, &before.major);
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, &before.minor);
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, &before.profile);
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_FLAGS, &before.flags);
    SDL_GL_GetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, &before.shares);
    context_apply_settings(core ? (ContextSettings){3, 2, SDL_GL_CONTEXT_PROFILE_CORE,
                                                    SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, false}
                                : (ContextSettings){1, 1, 0, 0, false});
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
    if (!video_is_shared())
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    return before;
}

void context_apply_settings(ContextSettings settings) {
    /* A host's depth, stencil and samples cannot be read back, so our windows share them. */
    if (!video_is_shared())
        SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, settings.major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, settings.minor);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, settings.profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, settings.flags);
    SDL_GL_SetAttribute(SDL_GL_SHARE_WITH_CURRENT_CONTEXT, settings.shares);
}

void context_delete(Window *window) {
    if (window->context.sdl)
        SDL_GL_DeleteContext(window->context.sdl);
    window->context = (ContextHandles){0};
}

static void prepare_new_context(Window *window) {
    NativeContext native = native_context_current();
    window->context.native = native;
    note_entry(window);
    /* SDL and the host share this EGL display, and SDL would terminate it with our last window. */
    if (native.egl_api && native.display == window->set_aside.native.display)
        video_keep();
    /* Mesa misses a resize that comes before the first swap, as a tiling window manager's does. */
    if (!window->headless)
        SDL_GL_SwapWindow(window->sdl);
    SDL_GL_SetSwapInterval(window->vsync);
}

bool window_create_context(Window *window, bool core, Error *error) {
    video_lock();
    context_set_aside(window);
    context_delete(window);
    ContextSettings settings = context_ask_for(core);
    window->context.sdl = SDL_GL_CreateContext(window->sdl);
    if (window->context.sdl)
        prepare_new_context(window);
    else
        error_set(error, "the driver gives no %s context (%s)", core ? "OpenGL 3.2 core" : "OpenGL",
                  SDL_GetError());
    context_apply_settings(settings);
    video_unlock();
    return window->context.sdl;
}

static int refresh_rate_of(const Window *window) {
    enum { USUAL_RATE = 60 };
    SDL_DisplayMode mode;
    video_lock();
    bool is_known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode) == 0;
    video_unlock();
    return is_known && mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_RATE;
}

/* A swap does not wait for a minimised window, a virtual display or a driver with vsync forced off. SDL
 * rounds the rate, at times down, so this allows one frame a second more and never holds up a swap that does
 * wait. */
static void keep_pace(Window *window) {
    double period = 1.0 / (refresh_rate_of(window) + 1), now = clock_now();
    window->next_frame = SDL_max(window->next_frame + period, now - period);
    if (window->next_frame > now)
        os_sleep(window->next_frame - now);
}

void window_swap(Window *window) {
    SDL_GL_SwapWindow(window->sdl);
    if (window->vsync)
        keep_pace(window);
}
