#include "window/clock.h"
#include "window/internal.h"

#include <stdlib.h>
#include <string.h>

/* The user's environment and a host's own hints win over ours. */
static bool suggest(const char *hint, const char *value) {
    return !SDL_GetHint(hint) && SDL_SetHintWithPriority(hint, value, SDL_HINT_DEFAULT);
}

static bool driver_is_offscreen(void) {
    return strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0;
}

static bool may_have_display(void) {
#if defined(_WIN32) || defined(__APPLE__)
    return true;
#else
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
#endif
}

/* SDL runs one video driver at a time, so a headless window takes the display's if there is one. */
static bool start_video(bool headless, Error *error) {
    suggest(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    suggest(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    suggest(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    suggest(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    suggest(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    suggest(SDL_HINT_WINDOWS_DPI_SCALING, "1");

    /* Searching for a display that is not there is slow, and libwayland complains on stderr. */
    bool skips_search = !may_have_display() && (headless || !getenv("XDG_RUNTIME_DIR")) &&
                        suggest(SDL_HINT_VIDEODRIVER, headless ? "offscreen" : "kmsdrm,offscreen");
    int status = SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (skips_search)
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (status != 0)
        return FAIL(error, "cannot start SDL's video: %s", SDL_GetError());

    if (!headless && driver_is_offscreen() && !SDL_GetHint(SDL_HINT_VIDEODRIVER)) {
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return FAIL(error, "there is no display to open a window on; to draw without one, pass "
                           "headless = true or set BONSAI_HEADLESS=1");
    }
    return true;
}

/* SDL keeps these for the whole process, and reads them as it makes a window or a context. */
static void ask_for_gl(bool core) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, core ? 3 : 1);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, core ? 2 : 1);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, core ? SDL_GL_CONTEXT_PROFILE_CORE : 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, core ? SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG : 0);
}

static SDL_Window *create_sdl_window(const WindowOptions *options, Error *error) {
    Uint32 flags = SDL_WINDOW_OPENGL;
    if (options->headless)
        flags |= SDL_WINDOW_HIDDEN;
    else
        flags |= SDL_WINDOW_ALLOW_HIGHDPI | (options->resizable ? SDL_WINDOW_RESIZABLE : 0) |
                 (options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    ask_for_gl(false);
    SDL_Window *sdl = SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       options->width, options->height, flags);
    if (!sdl)
        error_set(error,
                  "cannot open an OpenGL window (%s); is an OpenGL driver installed, such as Mesa's "
                  "libgl1-mesa-dri with libegl1?",
                  SDL_GetError());
    return sdl;
}

static WindowSize size_of(SDL_Window *sdl) {
    WindowSize size;
    SDL_GetWindowSize(sdl, &size.width, &size.height);
    SDL_GL_GetDrawableSize(sdl, &size.pixel_width, &size.pixel_height);
    return size;
}

Window *window_open(const WindowOptions *options, Error *error) {
    if (!start_video(options->headless, error))
        return NULL;
    Window *window = allocate(1, sizeof *window, error);
    if (!window || !(window->sdl = create_sdl_window(options, error))) {
        free(window);
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
        return NULL;
    }
    window->size = size_of(window->sdl);
    window->headless = options->headless;
    window->vsync = options->vsync && !options->headless;
    window->time_step = -1;
    window->frame_start = clock_now();
    input_start(window);
    return window;
}

static void delete_context(Window *window) {
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    window->context = NULL;
}

void window_close(Window *window) {
    if (!window)
        return;
    input_stop(window);
    delete_context(window);
    SDL_DestroyWindow(window->sdl);
    free(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

bool window_create_context(Window *window, bool core, Error *error) {
    delete_context(window);
    ask_for_gl(core);
    window->context = SDL_GL_CreateContext(window->sdl);
    if (!window->context)
        return FAIL(error, "the driver gives no %s context (%s)", core ? "OpenGL 3.2 core" : "OpenGL",
                    SDL_GetError());
    /* Mesa misses a resize that comes before the first swap, as a tiling window manager's does. */
    if (!window->headless)
        SDL_GL_SwapWindow(window->sdl);
    SDL_GL_SetSwapInterval(window->vsync); /* a driver that has no say in it still draws */
    return true;
}

bool window_make_current(Window *window, Error *error) {
    return SDL_GL_MakeCurrent(window->sdl, window->context) == 0 ||
           FAIL(error, "cannot use the window's OpenGL context: %s", SDL_GetError());
}

bool window_is_hidden(const Window *window) {
    return window->headless && !driver_is_offscreen();
}

WindowSize window_size(const Window *window) {
    return window->size;
}

void window_update_size(Window *window) {
    WindowSize size = size_of(window->sdl);
    if (memcmp(&size, &window->size, sizeof size) != 0)
        queue_event(window, EVENT_RESIZE)->size = window->size = size;
}

void window_swap(Window *window) {
    SDL_GL_SwapWindow(window->sdl);
    double now = clock_now();
    window->delta_time = window->time_step >= 0 ? window->time_step : now - window->frame_start;
    window->time += window->delta_time;
    window->frame_start = now;
}

double window_time(const Window *window) {
    return window->time;
}

double window_delta_time(const Window *window) {
    return window->delta_time;
}

void window_set_time_step(Window *window, double seconds) {
    window->time_step = seconds;
}

void window_set_title(Window *window, const char *title) {
    SDL_SetWindowTitle(window->sdl, title);
}

/* An offscreen surface cannot change size, so the context moves to a new one. */
static bool replace_surface(Window *window, int width, int height, Error *error) {
    WindowOptions options = {.title = "", .width = width, .height = height, .headless = true};
    SDL_Window *sdl = create_sdl_window(&options, error);
    if (!sdl)
        return false;
    SDL_DestroyWindow(window->sdl);
    window->sdl = sdl;
    return true;
}

bool window_set_size(Window *window, int width, int height, Error *error) {
    if (!driver_is_offscreen())
        SDL_SetWindowSize(window->sdl, width, height);
    else if (!replace_surface(window, width, height, error))
        return false;
    window_update_size(window);
    return true;
}

bool window_set_fullscreen(Window *window, bool fullscreen, Error *error) {
    if (window->headless)
        return true;
    if (SDL_SetWindowFullscreen(window->sdl, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
        return FAIL(error, "cannot %s fullscreen: %s", fullscreen ? "enter" : "leave", SDL_GetError());
    window_update_size(window);
    return true;
}
