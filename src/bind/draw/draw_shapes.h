#pragma once

#include "bind/core/box.h"
#include "render/shapes/shape.h"

/* Reads a colour, or a style of drawRect's that neither moves, turns nor scales it. It may run Lua code. */
ShapePaint check_rect_paint(lua_State *L, int index);
