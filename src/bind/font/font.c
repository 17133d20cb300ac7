#include "bind/font/methods.h"

#include "bind/core/reader.h"

static void release_font(void *font) {
    font_release(font);
}

const BoxType font_type = {"bonsai.Font", "font", release_font};

Font *default_font(lua_State *L) {
    Module *module = check_module(L);
    Error error;
    if (!module->default_font && !(module->default_font = font_open_default(module->fonts, &error)))
        raise_error(L, &error);
    return module->default_font;
}

static int get_size(lua_State *L) {
    const Font *font = box_check(L, 1, &font_type);
    lua_pushnumber(L, font->size);
    return 1;
}

static int with_size(lua_State *L) {
    float size = check_font_size(L, 2, "size");
    Box *box = box_push(L, &font_type, 0);
    Error error;
    box->object = font_at_size(box_check(L, 1, &font_type), size, &error);
    if (!box->object)
        raise_error(L, &error);
    return 1;
}

void open_fonts(lua_State *L) {
    static const luaL_Reg methods[] = {{"size", get_size}, {"withSize", with_size}, {NULL, NULL}};
    box_register(L, &glyph_mesh_type, NULL);
    box_register(L, &baker_type, NULL);
    box_register(L, &source_type, NULL);
    box_register(L, &font_type, methods);
    add_functions(L, font_bake_methods);
    add_functions(L, font_query_methods);
    add_functions(L, font_shape_methods);
    lua_pop(L, 4);
    add_functions(L, font_load_functions);
    add_functions(L, reader_functions);
}
