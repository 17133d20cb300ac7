/* What each file of this folder adds to a window's table of methods. */
#pragma once

#include "bind/core/box.h"
#include "render/backend.h"

/* The methods that only add to the draw list or read the renderer, which are the same on both paths. */
extern const luaL_Reg frame_methods[], stack_methods[], shape_methods[], image_drawing_methods[],
    shader_choice_methods[], recording_methods[];

extern const luaL_Reg geometry_text_methods[], immediate_text_methods[];

/* The methods that differ. Each reads its arguments and then calls the functions of `path`. */
int present_on(lua_State *L, const BackendPath *path);
int flush_on(lua_State *L, const BackendPath *path);
int read_pixels_on(lua_State *L, const BackendPath *path);
int screenshot_on(lua_State *L, const BackendPath *path);
int new_canvas_on(lua_State *L, const BackendPath *path);
int set_canvas_on(lua_State *L, const BackendPath *path);
int new_shader_on(lua_State *L, const BackendPath *path);
int draw_recording_on(lua_State *L, const BackendPath *path);

void open_canvases(lua_State *L);
void open_recordings(lua_State *L);
