/* Gathers the methods of a Text, and a font's methods that measure one. */
#include "bind/font/font.h"
#include "bind/text/defaults.h"
#include "bind/text/measure.h"
#include "bind/text/text.h"

void open_texts(lua_State *L) {
    add_functions(L, text_functions);
    open_text_defaults(L);
    box_register(L, &text_type, text_setting_methods);
    add_functions(L, text_inspecting_methods);
    add_functions(L, text_caret_methods);
    luaL_getmetatable(L, font_type.name);
    lua_getfield(L, -1, "__index");
    add_functions(L, font_measuring_methods);
    lua_pop(L, 3);
}
