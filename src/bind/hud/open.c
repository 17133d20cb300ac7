#include "bind/hud/functions.h"
#include "bind/hud/properties.h"

void open_hud(lua_State *L);

/* The toolkit's native half is no part of the public module, so it is put straight among the loaded ones. */
void open_hud(lua_State *L) {
    const luaL_Reg *lists[] = {tree_functions,      property_functions,  hud_frame_functions,
                               hud_paint_functions, geometry_functions,  appearance_functions,
                               poll_functions,      input_name_functions};
    box_register(L, &widget_type, NULL);
    box_register(L, &hud_type, NULL);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, "_LOADED");
    lua_newtable(L);
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        add_functions(L, lists[i]);
    lua_setfield(L, -2, "bonsai.core.hud");
    lua_pop(L, 3);
}
