/* What each file of this folder adds to a window's table of methods. */
#pragma once

#include "bind/core/box.h"

extern const luaL_Reg geometry_text_methods[], immediate_text_methods[];
extern const luaL_Reg frame_methods[], stack_methods[], shape_methods[], image_drawing_methods[],
    canvas_methods[], recording_methods[];

void open_canvases(lua_State *L);
void open_recordings(lua_State *L);
