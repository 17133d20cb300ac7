/* The clipboard and the input method. A window of ours has SDL's; an attached context has the functions that
 * its host gave, which may raise or close the window, so nothing is used after calling one. */
#include "base/limits.h"
#include "bind/window/methods.h"
#include "window/input.h"

#include <math.h>

/* Where the table of services keeps the text that was copied last. */
enum { OWN_CLIPBOARD = 1 };

void push_host_services(lua_State *L, int options) {
    static const char *const names[] = {"clipboard", "setClipboard", "setTextInput", "setTextArea"};
    lua_newtable(L);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (lua_getfield(L, options, names[i]) != LUA_TNIL && !lua_isfunction(L, -1))
            raise_type(L, -1, names[i], "a function");
        lua_setfield(L, -2, names[i]);
    }
}

/* Calls the host's function, if it gave one, with the method's first `count` arguments. */
static int call_host(lua_State *L, const char *name, int count) {
    lua_getiuservalue(L, 1, WINDOW_SERVICES);
    if (lua_getfield(L, -1, name) == LUA_TNIL)
        return 0;
    for (int i = 0; i < count; i++)
        lua_pushvalue(L, 2 + i);
    lua_call(L, count, 0);
    return 0;
}

static int set_text_input(lua_State *L) {
    Window *window = check_live_window(L, 1)->window;
    bool enabled = check_boolean(L, 2, "enabled");
    if (!window)
        return call_host(L, "setTextInput", 1);
    window_set_text_input(window, enabled);
    return 0;
}

static int check_pixel(lua_State *L, int index, const char *name) {
    return (int)lroundf(fminf(fmaxf(check_finite(L, index, name), -MAX_IMAGE_SIDE), MAX_IMAGE_SIDE));
}

static int set_text_area(lua_State *L) {
    static const char *const names[] = {"x", "y", "width", "height"};
    Window *window = check_live_window(L, 1)->window;
    int area[COUNT_OF(names)];
    for (int i = 0; i < (int)COUNT_OF(names); i++) {
        area[i] = check_pixel(L, 2 + i, names[i]);
        lua_pushinteger(L, area[i]);
        lua_replace(L, 2 + i);
    }
    if (!window)
        return call_host(L, "setTextArea", COUNT_OF(names));
    window_set_text_area(window, area[0], area[1], area[2], area[3]);
    return 0;
}

static int push_host_clipboard(lua_State *L) {
    lua_getiuservalue(L, 1, WINDOW_SERVICES);
    if (lua_getfield(L, -1, "clipboard") == LUA_TNIL)
        lua_rawgeti(L, -2, OWN_CLIPBOARD);
    else
        lua_call(L, 0, 1);
    if (lua_isnil(L, -1))
        lua_pushliteral(L, "");
    else if (lua_type(L, -1) != LUA_TSTRING)
        raise_message(L, "the host's 'clipboard' must return a string or nil, got %s", luaL_typename(L, -1));
    return 1;
}

static int clipboard(lua_State *L) {
    Window *window = check_live_window(L, 1)->window;
    if (!window)
        return push_host_clipboard(L);
    lua_pushstring(L, window_clipboard(window));
    return 1;
}

static int set_clipboard(lua_State *L) {
    const Window *window = check_live_window(L, 1)->window;
    const char *text = check_c_string(L, 2, "text");
    if (!window) {
        lua_getiuservalue(L, 1, WINDOW_SERVICES);
        lua_pushvalue(L, 2);
        lua_rawseti(L, -2, OWN_CLIPBOARD);
        return call_host(L, "setClipboard", 1);
    }
    Error error;
    if (!window_set_clipboard(text, &error))
        raise_error(L, &error);
    return 0;
}

const luaL_Reg window_service_methods[] = {
    {"setTextInput", set_text_input},
    {"setTextArea", set_text_area},
    {"clipboard", clipboard},
    {"setClipboard", set_clipboard},
    {NULL, NULL},
};
