/* A window's events, and the state of its keyboard and mouse. */
#pragma once

#include "window/window.h"

typedef enum {
    EVENT_KEY_DOWN,
    EVENT_KEY_UP,
    EVENT_TEXT,
    EVENT_COMPOSE,
    EVENT_MOUSE_MOVE,
    EVENT_MOUSE_DOWN,
    EVENT_MOUSE_UP,
    EVENT_WHEEL,
    EVENT_RESIZE,
    EVENT_FOCUS,
    EVENT_QUIT,
    EVENT_CONTROLLER_ADDED,
    EVENT_CONTROLLER_REMOVED,
    EVENT_CONTROLLER_DOWN,
    EVENT_CONTROLLER_UP,
    EVENT_CONTROLLER_AXIS,
} EventType;

typedef enum {
    MOUSE_LEFT,
    MOUSE_MIDDLE,
    MOUSE_RIGHT,
    MOUSE_BACK,
    MOUSE_FORWARD,
    MOUSE_BUTTON_COUNT
} MouseButton;

typedef struct {
    bool shift, ctrl, alt, gui;
} Modifiers;

enum { KEY_NAME_SIZE = 32, EVENT_TEXT_SIZE = 256 };

/* It points at nothing that a window owns, so a copy outlives the window. */
typedef struct {
    EventType type;
    Modifiers modifiers;
    union {
        struct {
            char name[KEY_NAME_SIZE];     /* on the user's layout */
            char scancode[KEY_NAME_SIZE]; /* the key in the same place on a US layout */
            bool is_repeat;
        } key;
        struct {
            char bytes[EVENT_TEXT_SIZE];
            int caret, selection_end; /* byte offsets in a composition */
        } text;
        struct {
            int x, y;
            float dx, dy; /* the move, or the wheel's notches */
            MouseButton button;
            int clicks;
        } mouse;
        struct {
            int id;
            const char *control; /* the name of the button or axis */
            float value;
            char name[EVENT_TEXT_SIZE / 2];
        } controller;
        WindowSize size;
        bool focused;
    };
} Event;

typedef struct {
    int x, y;
    bool down[MOUSE_BUTTON_COUNT];
} Mouse;

/* Takes in what the system has sent, for every window, and brings this one's size up to date. */
void window_pump(Window *window);

/* Takes the oldest unread event; false if there is none. */
bool window_next_event(Window *window, Event *event);

void window_request_quit(Window *window);
bool window_quit_requested(const Window *window);

/* `name` is a key's, or with `by_place` a scancode's. Fails if there is no such name. */
bool window_key_down(const Window *window, const char *name, bool by_place, bool *down, Error *error);
Mouse window_mouse(const Window *window);
bool window_has_focus(const Window *window);

/* On at first. While it is off there are no text or compose events, and no input method takes keys. */
void window_set_text_input(Window *window, bool enabled);

/* Tells the input method which area to put its candidate list beside. */
void window_set_text_area(Window *window, int x, int y, int width, int height);

/* Empty if the clipboard holds no text; it lasts until the next call. */
const char *window_clipboard(Window *window);
bool window_set_clipboard(const char *text, Error *error);
