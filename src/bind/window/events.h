#pragma once

#include "bind/window/window.h"
#include "window/input.h"

/* By MouseButton, and ending with NULL. */
extern const char *const mouse_button_names[];

/* Pushes the event as a table. */
void push_event(lua_State *L, const Event *event);
