#include "bind/core/module.h"

#include <stdlib.h>

static void release_module(void *object) {
    Module *module = object;
    layouter_destroy(module->layouter);
    font_release(module->default_font);
    font_library_release(module->fonts);
    free(module);
}

static const BoxType module_type = {"bonsai.Module", "module", release_module};

/* Runs with the module as its upvalue, which add_functions hands on. */
static int open_functions(lua_State *L) {
    lua_newtable(L);
    open_colors(L);
    open_system(L);
    open_images(L);
    open_fonts(L);
    open_encodings(L);
    open_texts(L);
    open_markup(L);
    open_windows(L);
    return 1;
}

EXPORTED int luaopen_bonsai_core(lua_State *L);

int luaopen_bonsai_core(lua_State *L) {
    luaL_checkversion(L);
    box_register(L, &module_type, NULL);
    Box *box = box_push(L, &module_type, 1);

    Error error;
    Module *module = box->object = allocate(1, sizeof *module, &error);
    if (!module || !(module->fonts = font_library_create(&error)) ||
        !(module->layouter = layouter_create(&error)))
        raise_error(L, &error);
    key_table_init(L, &module->keys);
    lua_setiuservalue(L, -2, 1);

    lua_pushcclosure(L, open_functions, 1);
    lua_call(L, 0, 1);
    return 1;
}
