#pragma once

#include "bind/module.h"
#include "window/window.h"

/* The SDL window of a live window argument. Raises for an attached context, which has none. */
Window *check_sdl_window(lua_State *L, int index);

/* The methods that need only the SDL window, on either path: the loop, input, the clock. */
extern const luaL_Reg window_system_methods[];
