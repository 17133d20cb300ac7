/* Reading and changing a widget's properties. */
#pragma once

#include "bind/hud/widget.h"

/* Calls the functions that the widget's properties follow, and stores what has changed. For one that is out
 * of view, only those that could bring it back are called. */
void poll_sources(lua_State *L, int record, Widget *widget, bool is_culled);

/* Gives a new widget's node the kind's defaults. */
void apply_defaults(lua_State *L, int record, Widget *widget);

/* A widget's __index and __newindex. */
int read_member(lua_State *L);
int assign_property(lua_State *L);

extern const luaL_Reg property_functions[];
