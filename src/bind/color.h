/* Colours as scripts write them. */
#pragma once

#include "base/color.h"
#include "bind/args.h"

Color check_color(lua_State *L, int index, const char *name);

/* For an argument that is a colour or a style: false, with `color` untouched, for a table that is no list.
 * `index` is absolute, and `type` is its Lua type. */
bool read_color_unless_style(lua_State *L, int index, int type, const char *name, Color *color);
