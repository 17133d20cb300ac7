/* Which names an action can be bound to. */
#include "bind/core/args.h"
#include "bind/hud/functions.h"
#include "bind/window/events.h"
#include "window/names.h"

#include <string.h>

static bool is_mouse_button_name(const char *name) {
    static const char prefix[] = "mouse ";
    if (strncmp(name, prefix, strlen(prefix)) != 0)
        return false;
    for (const char *const *button = mouse_button_names; *button; button++)
        if (strcmp(name + strlen(prefix), *button) == 0)
            return true;
    return false;
}

/* Takes "keys" or "buttons", and a name in lower case with no modifiers. */
static int is_input_name(lua_State *L) {
    static const char *const lists[] = {"keys", "buttons", NULL};
    bool is_button = check_choice(L, 1, "list", lists);
    const char *name = check_c_string(L, 2, "name");
    lua_pushboolean(L, is_button ? is_controller_button_name(name)
                                 : is_mouse_button_name(name) || find_key_name(name, false, &(KeyName){0}));
    return 1;
}

const luaL_Reg input_name_functions[] = {{"isInputName", is_input_name}, {NULL, NULL}};
