#pragma once

#include "bind/core/box.h"
#include "text/unicode/hyphenation.h"

/* The result lasts as long as the Lua state. */
const Hyphenation *check_hyphenation(lua_State *L, int index);

/* Adds bonsai.loadHyphenation to the module's table, which is on top of the stack. */
void open_hyphenation(lua_State *L);
