/* Reading and changing a widget's properties. */
#pragma once

#include "bind/hud/widget.h"

/* Pops what a property's function has returned, and makes it the value if it is new. */
void store_result(lua_State *L, int record, Widget *widget, int index);

/* Gives a new widget's node the kind's defaults. */
void apply_defaults(lua_State *L, int record, Widget *widget);

/* A widget's __index and __newindex. */
int read_member(lua_State *L);
int assign_property(lua_State *L);

extern const luaL_Reg property_functions[];
