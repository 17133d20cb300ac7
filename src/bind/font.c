#include "bind/font_load.h"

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

static int get_metrics(lua_State *L) {
    const Font *font = box_check(L, 1, &font_type);
    SourceMetrics ems = font->source->metrics;
    float size = lua_isnoneornil(L, 2) ? font->size : check_font_size(L, 2, "size");
    lua_createtable(L, 0, 10);
    set_number(L, "ascent", ems.ascent * size);
    set_number(L, "descent", ems.descent * size);
    set_number(L, "lineGap", ems.line_gap * size);
    set_number(L, "lineHeight", (ems.ascent + ems.descent + ems.line_gap) * size);
    set_number(L, "capHeight", ems.cap_height * size);
    set_number(L, "xHeight", ems.x_height * size);
    set_number(L, "underlineOffset", ems.underline_offset * size);
    set_number(L, "underlineThickness", ems.underline_thickness * size);
    set_number(L, "strikeOffset", ems.strike_offset * size);
    set_number(L, "strikeThickness", ems.strike_thickness * size);
    return 1;
}

void open_fonts(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"size", get_size}, {"withSize", with_size}, {"metrics", get_metrics}, {NULL, NULL}};
    static const luaL_Reg functions[] = {
        {"loadFont", load_font}, {"systemFont", load_system_font}, {NULL, NULL}};
    box_register(L, &font_type, methods);
    lua_pop(L, 1);
    add_functions(L, functions);
}
