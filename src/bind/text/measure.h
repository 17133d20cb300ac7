/* Measuring, for fonts and for Texts. */
#pragma once

#include "bind/core/module.h"

/* font:measure, font:bounds, font:leastWidth and font:overflow. */
extern const luaL_Reg font_measuring_methods[];

/* Pushes the width and the height. */
int push_size(lua_State *L, const Layout *layout);

/* Pushes the layout's box and the ink bounds. */
int push_bounds(lua_State *L, const Layout *layout, const Content *content, const Font *font, const Ink *ink);

/* Pushes "cut", "broken", "spills" or nil. */
int push_overflow(lua_State *L, const Layout *layout);

int push_least_width(lua_State *L, const Content *content, Font *font, const LayoutStyle *style);

/* Pushes { x =, y =, width =, height = }. */
void push_rect(lua_State *L, Rect rect);
