/* What a window tells its script. */
#pragma once

#include <stdbool.h>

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

typedef struct {
    EventType type;
    Modifiers modifiers;
    int control;    /* the scancode, the MouseButton, or the controller's button or axis */
    int controller; /* its id */
    char *text;     /* typed or being composed, or a new controller's name; NULL if memory ran out */
    union {
        struct {
            int keycode;
            bool is_repeat;
        } key;
        struct {
            int caret, selection_end; /* byte offsets in `text` */
        } composition;
        struct {
            int x, y;
            float dx, dy; /* the move, or the wheel's notches */
            int clicks;
        } mouse;
        struct {
            int width, height;
        } size;
        float axis_value;
        bool is_focused;
    };
} Event;
