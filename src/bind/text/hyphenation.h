#pragma once

#include "bind/core/box.h"
#include "text/unicode/hyphenation.h"

/* The result lasts as long as the Lua state. */
const Hyphenation *check_hyphenation(lua_State *L, int index);
