#include "bind/font/methods.h"

#include "bind/core/reader.h"

void open_fonts(lua_State *L) {
    box_register(L, &glyph_mesh_type, NULL);
    box_register(L, &baker_type, NULL);
    box_register(L, &source_type, NULL);
    box_register(L, &font_type, font_query_methods);
    add_functions(L, font_bake_methods);
    add_functions(L, font_shape_methods);
    lua_pop(L, 4);
    add_functions(L, font_load_functions);
    add_functions(L, reader_functions);
}
