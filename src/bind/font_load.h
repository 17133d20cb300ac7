/* loadFont and systemFont. */
#pragma once

#include "bind/font.h"

int load_font(lua_State *L);
int load_system_font(lua_State *L);
