#include "bind/font/font.h"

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
