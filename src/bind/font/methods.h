/* The parts of the font bindings. */
#pragma once

#include "bind/font/font.h"
#include "font/coverage.h"

extern const luaL_Reg font_load_functions[]; /* load.c */
extern const luaL_Reg font_bake_methods[];   /* bake.c */
extern const luaL_Reg font_query_methods[];  /* query.c */
extern const luaL_Reg font_shape_methods[];  /* glyph_shape.c */

/* Owns a Source while the font's other options are read. */
extern const BoxType source_type;
/* Owns a GlyphMesh while a script's copy of it is made. */
extern const BoxType glyph_mesh_type;
/* Owns a Baker while a script's progress function runs. */
extern const BoxType baker_type;

/* Reads a string of one grapheme cluster into `codepoints`, which has room for MAX_CLUSTER_LENGTH. */
Cluster check_cluster(lua_State *L, int index, uint32_t *codepoints);
/* font_source_for, raising its errors. */
Source *check_source_for(lua_State *L, Font *font, Cluster cluster, hb_language_t language);
