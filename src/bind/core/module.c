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

void module_push(lua_State *L) {
    box_register(L, &module_type, NULL);
    lua_pop(L, 1);
    Box *box = box_push(L, &module_type, 1);

    Error error;
    Module *module = box->object = allocate(1, sizeof *module, &error);
    if (!module || !(module->fonts = font_library_create(&error)) ||
        !(module->layouter = layouter_create(&error)))
        raise_error(L, &error);
    key_table_init(L, &module->keys);
    lua_setiuservalue(L, -2, 1);
}
