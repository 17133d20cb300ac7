#include "window/internal.h"

#include <math.h>
#include <stdlib.h>

static SDL_Window *create_sdl_window(Window *window, const WindowOptions *options, Error *error) {
    Uint32 flags = SDL_WINDOW_OPENGL;
    if (options->headless)
        flags |= SDL_WINDOW_HIDDEN;
    else
        flags |= SDL_WINDOW_ALLOW_HIGHDPI | (options->resizable ? SDL_WINDOW_RESIZABLE : 0) |
                 (options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    ContextSettings settings = context_ask_for(false);
    SDL_Window *sdl =
        SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         sdl_units(window, options->width), sdl_units(window, options->height), flags);
    if (sdl)
        SDL_SetWindowData(sdl, WINDOW_DATA, window);
    else
        error_set(error,
                  "cannot open an OpenGL window (%s); is an OpenGL driver installed, such as Debian's "
                  "libgl1-mesa-dri with libegl1, or the graphics card's own?",
                  SDL_GetError());
    context_apply_settings(settings);
    return sdl;
}

static int divided(int length, float scale) {
    return SDL_max((int)lroundf((float)length / scale), 1);
}

static WindowSize size_on_display(const Window *window) {
    WindowSize size;
    SDL_GetWindowSize(window->sdl, &size.width, &size.height);
    SDL_GL_GetDrawableSize(window->sdl, &size.pixel_width, &size.pixel_height);
    /* Both widths are rounded, and desktops scale in 120ths, so the exact scale can be found again. */
    float ratio = (float)size.pixel_width / (float)SDL_max(size.width, 1), exact = roundf(ratio * 120) / 120;
    size.scale =
        (exact > 0 && divided(size.pixel_width, exact) == size.width ? exact : ratio) * window->desktop_scale;
    size.width = divided(size.width, window->desktop_scale);
    size.height = divided(size.height, window->desktop_scale);
    return size;
}

static void change_size(Window *window, WindowSize size) {
    WindowSize old = window->size;
    window->size = size;
    if (size.pixel_width == old.pixel_width && size.pixel_height == old.pixel_height &&
        size.scale == old.scale)
        return;
    Event *event = queue_add(&window->events, EVENT_RESIZE);
    event->size.width = size.width;
    event->size.height = size.height;
}

/* A headless window has the size that it was given, whatever a display would make of that. */
static WindowSize headless_size(int width, int height) {
    return (WindowSize){width, height, width, height, 1};
}

static void follow_display(Window *window) {
    if (!window->headless)
        change_size(window, size_on_display(window));
}

static bool open_locked(Window *window, const WindowOptions *options, Error *error) {
    native_context_load();
    /* SDL makes contexts of its own as it starts. */
    context_set_aside(window);
    if (!video_start(options->headless, error))
        return false;
    window->headless = options->headless;
    window->vsync = options->vsync && !options->headless;
    window->is_hidden = options->headless && !video_is_offscreen();
    window->desktop_scale = options->headless ? 1 : video_desktop_scale();
    window->sdl = create_sdl_window(window, options, error);
    if (!window->sdl) {
        video_stop();
        return false;
    }
    window->id = SDL_GetWindowID(window->sdl);
    window->size =
        options->headless ? headless_size(options->width, options->height) : size_on_display(window);
    input_start(window);
    return true;
}

Window *window_open(const WindowOptions *options, Error *error) {
    Window *window = allocate(1, sizeof *window, error);
    if (!window)
        return NULL;
    video_lock();
    bool is_open = open_locked(window, options, error);
    video_unlock();
    window_leave(window);
    if (is_open)
        return window;
    free(window);
    return NULL;
}

void window_close(Window *window) {
    if (!window)
        return;
    video_lock();
    context_set_aside(window);
    context_delete(window);
    SDL_DestroyWindow(window->sdl);
    input_stop(window);
    video_stop();
    window_leave(window);
    video_unlock();
    free(window);
}

bool window_is_hidden(const Window *window) {
    return window->is_hidden;
}

WindowSize window_size(const Window *window) {
    return window->size;
}

void window_pump(Window *window) {
    video_lock();
    input_pump(window);
    follow_display(window);
    video_unlock();
}

void window_set_title(Window *window, const char *title) {
    video_lock();
    SDL_SetWindowTitle(window->sdl, title);
    video_unlock();
}

/* An offscreen surface cannot change size, so the context moves to a new one. */
static bool replace_surface(Window *window, int width, int height, Error *error) {
    WindowOptions options = {.title = "", .width = width, .height = height, .headless = true};
    context_set_aside(window);
    SDL_Window *sdl = create_sdl_window(window, &options, error);
    if (sdl) {
        SDL_DestroyWindow(window->sdl);
        window->sdl = sdl;
        window->id = SDL_GetWindowID(sdl);
    }
    window_leave(window);
    return sdl;
}

bool window_set_size(Window *window, int width, int height, Error *error) {
    video_lock();
    bool is_resized = true;
    if (video_is_offscreen())
        is_resized = replace_surface(window, width, height, error);
    else
        SDL_SetWindowSize(window->sdl, sdl_units(window, width), sdl_units(window, height));
    if (is_resized)
        change_size(window, window->headless ? headless_size(width, height) : size_on_display(window));
    video_unlock();
    return is_resized;
}

bool window_set_fullscreen(Window *window, bool fullscreen, Error *error) {
    if (window->headless)
        return true;
    video_lock();
    bool has_changed =
        SDL_SetWindowFullscreen(window->sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0 ||
        FAIL(error, "cannot %s fullscreen: %s", fullscreen ? "enter" : "leave", SDL_GetError());
    follow_display(window);
    video_unlock();
    return has_changed;
}
