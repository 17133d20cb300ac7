#include "window/video.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

static SDL_mutex *mutex;
static int user_count;
static bool is_shared, is_kept;

void video_lock(void) {
    static SDL_SpinLock creation;
    SDL_AtomicLock(&creation);
    if (!mutex)
        mutex = SDL_CreateMutex();
    SDL_AtomicUnlock(&creation);
    SDL_LockMutex(mutex);
}

void video_unlock(void) {
    SDL_UnlockMutex(mutex);
}

/* The user's environment and a host's own hints win over ours. */
static bool suggest(const char *hint, const char *value) {
    return !SDL_GetHint(hint) && SDL_SetHintWithPriority(hint, value, SDL_HINT_DEFAULT);
}

static void set_hints(void) {
    suggest(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    suggest(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    suggest(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    suggest(SDL_HINT_IME_SHOW_UI, "1"); /* Windows hides the candidate list without it */
    suggest(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    suggest(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    suggest(SDL_HINT_WINDOWS_DPI_SCALING, "1"); /* which makes the process aware of each monitor's DPI */
    /* sdl2-compat would give a Russian or Greek layout's keys Latin names, where SDL 2 does not. */
    suggest("SDL_KEYCODE_OPTIONS", "french_numbers");
    /* sdl2-compat turns this on for programs that know nothing of high DPI, above any lower priority. */
    const char *unscaled = "SDL_VIDEO_WAYLAND_SCALE_TO_DISPLAY";
    if (!getenv(unscaled))
        SDL_SetHintWithPriority(unscaled, "0", SDL_HINT_OVERRIDE);
}

/* NULL leaves the choice to SDL. SDL 2 prefers X11, which on a Wayland desktop is blurred and has no scale.
 * Searching for a display that is not there is slow, and libwayland complains on stderr. */
static const char *preferred_drivers(bool headless) {
#if defined(_WIN32) || defined(__APPLE__)
    (void)headless;
    return NULL;
#else
    if (getenv("WAYLAND_DISPLAY"))
        return "wayland,x11,offscreen";
    if (getenv("DISPLAY"))
        return "x11,offscreen";
    if (headless)
        return "offscreen";
    return getenv("XDG_RUNTIME_DIR") ? NULL : "kmsdrm,offscreen";
#endif
}

static int init_video(void) {
#ifdef _WIN32
    /* A host may have another copy of SDL, and only one of them can have SDL's usual class of window. */
    bool has_own_class = SDL_RegisterApp("bonsai", CS_BYTEALIGNCLIENT | CS_OWNDC, NULL) == 0;
    int status = SDL_InitSubSystem(SDL_INIT_VIDEO);
    if (has_own_class)
        SDL_UnregisterApp(); /* the driver holds its own reference */
    return status;
#else
    return SDL_InitSubSystem(SDL_INIT_VIDEO);
#endif
}

/* SDL runs one video driver at a time, so a headless window takes the display's if there is one. */
bool video_start(bool headless, Error *error) {
    if (user_count == 0)
        is_shared = SDL_WasInit(SDL_INIT_EVENTS);
    bool is_first = !SDL_WasInit(SDL_INIT_VIDEO);
    if (is_first)
        set_hints();
    const char *drivers = is_first ? preferred_drivers(headless) : NULL;
    bool has_chosen = drivers && suggest(SDL_HINT_VIDEODRIVER, drivers);
    int status = init_video();
    if (has_chosen)
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (status != 0)
        return FAIL(error, "cannot start SDL's video: %s", SDL_GetError());
    user_count++;

    if (!headless && video_is_offscreen() && !SDL_GetHint(SDL_HINT_VIDEODRIVER)) {
        video_stop();
        return FAIL(error, "there is no display to open a window on; to draw without one, pass "
                           "headless = true or set BONSAI_HEADLESS=1");
    }
    return true;
}

void video_stop(void) {
    user_count--;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void video_keep(void) {
    if (is_kept || init_video() != 0)
        return;
    SDL_GL_LoadLibrary(NULL);
    user_count++;
    is_kept = true;
}

bool video_is_shared(void) {
    return is_shared;
}

bool video_is_offscreen(void) {
    return strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0;
}

/* Desktops publish their scale as the resource Xft.dpi, which SDL 2 cannot tell from a monitor's own DPI. */
float video_desktop_scale(void) {
    void *xlib = strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 ? SDL_LoadObject("libX11.so.6") : NULL;
    if (!xlib)
        return 1;
    void *(*open_display)(const char *) = SDL_LoadFunction(xlib, "XOpenDisplay");
    char *(*get_default)(void *, const char *, const char *) = SDL_LoadFunction(xlib, "XGetDefault");
    int (*close_display)(void *) = SDL_LoadFunction(xlib, "XCloseDisplay");
    void *display = open_display(NULL);
    const char *dpi = display ? get_default(display, "Xft", "dpi") : NULL;
    float scale = dpi ? (float)strtol(dpi, NULL, 10) / 96 : 1;
    if (display)
        close_display(display);
    SDL_UnloadObject(xlib);
    return SDL_clamp(scale, 1.0f, 8.0f);
}
