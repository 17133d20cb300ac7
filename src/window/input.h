/* A window's events, and the state of its keyboard and mouse. */
#pragma once

#include "window/event.h"
#include "window/window.h"

typedef struct {
    int x, y;
    bool down[MOUSE_BUTTON_COUNT];
} Mouse;

/* Takes the oldest unread event, whose text lasts until the next call; false if there is none. */
bool window_next_event(Window *window, Event *event);

void window_request_quit(Window *window);
bool window_quit_requested(const Window *window);

/* Fails if no key or scancode has this name. */
bool window_key_down(const Window *window, const char *name, bool is_scancode, bool *down, Error *error);
Mouse window_mouse(const Window *window);
bool window_has_focus(const Window *window);

/* On at first. While it is off there are no text or compose events, and no input method takes keys. */
void window_set_text_input(Window *window, bool enabled);

/* Tells the input method which area to put its candidate list beside. */
void window_set_text_area(Window *window, int x, int y, int width, int height);

/* Empty if the clipboard holds no text; it lasts until the next call. */
const char *window_clipboard(Window *window);
bool window_set_clipboard(const char *text, Error *error);
