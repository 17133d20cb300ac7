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
    float scale;                   /* device pixels to a logical one */
} WindowSize;

/* The window has no GL context yet. */
Window *window_open(const WindowOptions *options, Error *error);
void window_close(Window *window);

/* Replaces the window's context, and enters the new one: GL 3.2 core or later if `core`, else whatever legacy
 * GL the driver has. After a failure the other kind may still be tried. */
bool window_create_context(Window *window, bool core, Error *error);

/* Makes the window's context current, which is cheap if it is already. */
bool window_enter(Window *window, Error *error);

/* Ends the GL calls that window_enter began. If a host's context was current before, it gets it back. */
void window_leave(Window *window);

/* Whether the window's own pixels cannot be relied on: a headless window that a real display hides. */
bool window_is_hidden(const Window *window);

/* Cheap: it changes only when events are read or the window is told to change. */
WindowSize window_size(const Window *window);

/* Takes in what the system has sent, for every window, and brings this one's size up to date. */
void window_pump(Window *window);

/* Shows the frame. The window has been entered. */
void window_swap(Window *window);

void window_set_title(Window *window, const char *title);
bool window_set_size(Window *window, int width, int height, Error *error);

/* Takes the whole desktop, in its own video mode. A headless window stays as it is. */
bool window_set_fullscreen(Window *window, bool fullscreen, Error *error);
