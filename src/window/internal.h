/* What the files of src/window share. */
#pragma once

#include "base/limits.h"
#include "window/input.h"

#include <SDL.h>

typedef struct {
    Event items[MAX_UNREAD_EVENTS];
    size_t first, count;
} EventQueue;

typedef struct {
    SDL_GameController *open[MAX_CONTROLLERS]; /* NULL where there is none */
    bool started, changed;
} Controllers;

struct Window {
    SDL_Window *sdl;
    SDL_GLContext context;
    WindowSize size;
    bool headless, vsync;

    double time, delta_time, time_step;
    double frame_start; /* on the real clock */

    bool quit_requested, text_input;
    Mouse mouse;
    char *clipboard;
    Controllers controllers;
    EventQueue events;
};

/* Asks SDL for the size, and queues a resize event if it has changed. */
void window_update_size(Window *window);

void input_start(Window *window);
void input_stop(Window *window);

/* Queues a blank event for the caller to fill in. A full queue loses its oldest. */
Event *queue_event(Window *window, EventType type);

/* Queues what an SDL event means to this window, if anything. */
void translate_event(Window *window, const SDL_Event *sdl);

/* Opens the controllers that were plugged in and closes those that were pulled out. */
void controllers_update(Window *window);
void controllers_stop(Controllers *controllers);
