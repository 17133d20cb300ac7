/* Pango's layout of each label, with one PangoLayout for all. Pango has no way to draw with OpenGL, so this
 * draws nothing, and its figure leaves out work that the other engines do. */
#include "call.h"

#include <pango/pangocairo.h>

static int load_font(lua_State *L) {
    PangoFontDescription *description = pango_font_description_new();
    pango_font_description_set_family(description, luaL_checkstring(L, 1));
    pango_font_description_set_absolute_size(description, luaL_checknumber(L, 2) * PANGO_SCALE);
    PangoLayout *layout = pango_layout_new(pango_font_map_create_context(pango_cairo_font_map_get_default()));
    pango_layout_set_font_description(layout, description);
    lua_pushlightuserdata(L, layout);
    return 1;
}

static int render_text(lua_State *L) {
    Call call = read_call(L);
    pango_layout_set_text(call.font, call.text, (int)call.length);
    /* Asking for the lines makes Pango itemise, shape and order the text. */
    return pango_layout_get_lines_readonly(call.font) ? 0 : luaL_error(L, "Pango laid out no line");
}

static int renderer(lua_State *L) {
    return push_renderer(L, render_text);
}

static int flush(lua_State *L) {
    (void)L;
    return 0;
}

int luaopen_bench_native_pango(lua_State *L) {
    return push_module(L, load_font, renderer, flush);
}
