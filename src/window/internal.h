/* What the files of src/window share. The functions here are called with the video's lock held, or by a host
 * as it pumps SDL's events. */
#pragma once

#include "base/vec.h"
#include "window/input.h"
#include "window/native_context.h"
#include "window/queue.h"
#include "window/video.h"

#include <SDL.h>

/* What the window has been told of a key. */
typedef struct {
    bool is_down;
    SDL_Keycode keycode;
} KeyState;

/* An open controller, and what the window has been told of it. */
typedef struct {
    SDL_GameController *sdl;
    SDL_JoystickID id;
    bool is_down[SDL_CONTROLLER_BUTTON_MAX], is_off_center[SDL_CONTROLLER_AXIS_MAX];
} Controller;

typedef struct {
    Vec(Controller) open;
    bool has_started, has_changed;
} Controllers;

typedef struct {
    SDL_GLContext sdl;
    NativeContext native;
} ContextHandles;

/* The context that was current before a window's own. */
typedef struct {
    NativeContext native;
    SDL_Window *sdl_window; /* these two are NULL unless our SDL made it current */
    SDL_GLContext sdl_context;
    bool is_ours; /* another window's, and not a host's */
} SavedContext;

/* The part of SDL's settings for new contexts that can be read back. */
typedef struct {
    int major, minor, profile, flags, shares;
} ContextSettings;

struct Window {
    SDL_Window *sdl;
    Uint32 id;
    ContextHandles context;
    SavedContext set_aside;

    WindowSize size;
    float desktop_scale; /* SDL's units to a logical pixel */
    bool headless, is_hidden, vsync;
    double next_frame; /* on the real clock */

    bool quit_requested;
    bool text_input, has_switched_text_input, is_text_area_applied;
    SDL_Rect text_area;
    Mouse mouse;
    KeyState keys[SDL_NUM_SCANCODES];
    char *clipboard;
    Controllers controllers;
    EventQueue events;
};

static inline bool has_keyboard(const Window *window) {
    return SDL_GetKeyboardFocus() == window->sdl;
}

/* From logical pixels to the units in which SDL measures a window. */
static inline int sdl_units(const Window *window, int logical) {
    return (int)SDL_lroundf((float)logical * window->desktop_scale);
}

static inline void request_quit(Window *window) {
    if (!window->quit_requested)
        queue_add(&window->events, EVENT_QUIT);
    window->quit_requested = true;
}

/* The name under which an SDL window of ours holds its Window. */
#define WINDOW_DATA "bonsai"

/* context.c */

/* Leaves the thread with no context. If the current one is not this window's, window_leave makes it current
 * again. */
void context_set_aside(Window *window);
/* SDL reads these settings as it makes a window or a context. Returns those to restore afterwards. */
ContextSettings context_ask_for(bool core);
void context_apply_settings(ContextSettings settings);
void context_delete(Window *window);

/* input.c */

void input_start(Window *window);
void input_stop(Window *window);
void input_pump(Window *window);

/* translate.c */

/* 0 for an event that belongs to no window. */
Uint32 window_id_of(const SDL_Event *sdl);

/* Queues what an SDL event means to this window, if anything. */
void translate_event(Window *window, const SDL_Event *sdl);

/* controllers.c */

/* Opens the controllers that were plugged in and closes those that were pulled out. */
void controllers_update(Window *window);
void controllers_on_button(Window *window, const SDL_ControllerButtonEvent *sdl);
void controllers_on_axis(Window *window, const SDL_ControllerAxisEvent *sdl);
/* Tells the window that every stick and trigger is at rest. */
void controllers_center(Window *window);
void controllers_stop(Controllers *controllers);
