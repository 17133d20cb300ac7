/* Measuring, for fonts and for Texts. */
#pragma once

#include "bind/core/module.h"

/* font:measure and font:bounds. */
extern const luaL_Reg font_measuring_methods[];

/* Pushes the width and the height. */
int push_size(lua_State *L, const Layout *layout);

/* Pushes the layout's box and the ink bounds. */
int push_bounds(lua_State *L, const Layout *layout, const Content *content, const Ink *ink);

/* Pushes { x =, y =, width =, height = }. */
void push_rect(lua_State *L, Rect rect);
