/* A window's drawing methods. */
#pragma once

#include "bind/core/box.h"
#include "gl/gl.h"

/* Adds all of that path's to the table on top of the stack. */
void add_drawing_methods(lua_State *L, PathChoice path);

/* For the new window on top of the stack: replaces the methods that its hardware cannot serve with ones that
 * raise. */
void patch_missing_methods(lua_State *L, const Backend *backend);

/* Registers the types of the objects that the methods make. */
void open_drawing(lua_State *L);
