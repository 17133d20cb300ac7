/* The options of loadFont that name other fonts: its family's faces and its fallbacks. */
#pragma once

#include "bind/font/font.h"

/* For loadFont's list of keys. */
#define FAMILY_OPTION_KEYS "boldFont", "italicFont", "boldItalicFont"

/* Pushes the values of those options and of `fallback`, and returns the index of the first. */
int push_companion_options(lua_State *L, int options);

/* Reads what was pushed. It runs no Lua code, so the fonts stay open until the caller does. */
FontCompanions check_companions(lua_State *L, int first, Fallback storage[MAX_FALLBACKS]);
