/* An SDL window and its GL context. */
#pragma once

#include "base/error.h"

typedef struct Window Window;

typedef struct {
    const char *title;
    int width, height;
    bool resizable, fullscreen, vsync, headless;
} WindowOptions;

typedef struct {
    int width, height;             /* logical pixels */
    int pixel_width, pixel_height; /* device pixels */
} WindowSize;

/* The window has no GL context yet. */
Window *window_open(const WindowOptions *options, Error *error);
void window_close(Window *window);

/* Replaces the window's context with a current one: GL 3.2 core or later if `core`, else whatever legacy GL
 * the driver has. After a failure the other kind may still be tried. */
bool window_create_context(Window *window, bool core, Error *error);

/* Cheap when the context is current already. */
bool window_make_current(Window *window, Error *error);

/* Whether the window's own pixels cannot be relied on: a headless window that a real display hides. */
bool window_is_hidden(const Window *window);

/* Cheap: it changes only when events are read or the window is told to change. */
WindowSize window_size(const Window *window);

/* Shows the frame and advances the frame clock. */
void window_swap(Window *window);

/* Seconds from the window's opening to the start of this frame. */
double window_time(const Window *window);

/* Seconds from the start of the last frame to the start of this one. */
double window_delta_time(const Window *window);

/* Makes every frame last exactly `seconds` on the frame clock; a negative step goes back to real time. */
void window_set_time_step(Window *window, double seconds);

void window_set_title(Window *window, const char *title);
bool window_set_size(Window *window, int width, int height, Error *error);

/* Takes the whole desktop, in its own video mode. A headless window stays as it is. */
bool window_set_fullscreen(Window *window, bool fullscreen, Error *error);
