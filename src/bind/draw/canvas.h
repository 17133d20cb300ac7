#pragma once

#include "bind/window/window.h"

/* Its object is a Texture. */
extern const BoxType canvas_type;

/* A live canvas that belongs to this window. */
Texture *check_canvas(lua_State *L, int index, const Resources *owner);
