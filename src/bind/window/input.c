/* A window's loop, events, keyboard and mouse. */
#include "bind/window/events.h"
#include "bind/window/methods.h"

/* A loop may close its window, which ends the loop and is no error. */
static bool is_closed(lua_State *L) {
    const Box *box = box_at(L, 1);
    return box && !box->object;
}

static int is_open(lua_State *L) {
    Window *window = is_closed(L) ? NULL : check_sdl_window(L, 1);
    if (window)
        window_pump(window);
    lua_pushboolean(L, window && !window_quit_requested(window));
    return 1;
}

static int quit(lua_State *L) {
    window_request_quit(check_sdl_window(L, 1));
    return 0;
}

static int next_event(lua_State *L) {
    Event event;
    if (is_closed(L) || !window_next_event(check_sdl_window(L, 1), &event))
        return 0;
    push_event(L, &event);
    return 1;
}

/* One iterator serves all loops, with the window as its state, so a loop allocates nothing. */
static int events(lua_State *L) {
    static const char iterator_key = 0;
    window_pump(check_sdl_window(L, 1));
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &iterator_key) == LUA_TNIL) {
        lua_pushcfunction(L, next_event);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &iterator_key);
    }
    lua_pushvalue(L, 1);
    return 2;
}

static int push_key_down(lua_State *L, bool is_scancode) {
    const Window *window = check_sdl_window(L, 1);
    bool down;
    Error error;
    if (!window_key_down(window, check_c_string(L, 2, "key"), is_scancode, &down, &error))
        raise_error(L, &error);
    lua_pushboolean(L, down);
    return 1;
}

static int is_key_down(lua_State *L) {
    return push_key_down(L, false);
}

static int is_scancode_down(lua_State *L) {
    return push_key_down(L, true);
}

static int mouse(lua_State *L) {
    Mouse state = window_mouse(check_sdl_window(L, 1));
    lua_pushinteger(L, state.x);
    lua_pushinteger(L, state.y);
    return 2;
}

static int is_mouse_down(lua_State *L) {
    Mouse state = window_mouse(check_sdl_window(L, 1));
    int button = lua_isnoneornil(L, 2) ? MOUSE_LEFT : check_choice(L, 2, "button", mouse_button_names);
    lua_pushboolean(L, state.down[button]);
    return 1;
}

static int has_focus(lua_State *L) {
    lua_pushboolean(L, window_has_focus(check_sdl_window(L, 1)));
    return 1;
}

const luaL_Reg window_input_methods[] = {
    {"isOpen", is_open},
    {"quit", quit},
    {"events", events},
    {"isKeyDown", is_key_down},
    {"isScancodeDown", is_scancode_down},
    {"mouse", mouse},
    {"isMouseDown", is_mouse_down},
    {"hasFocus", has_focus},
    {NULL, NULL},
};
