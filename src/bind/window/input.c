/* The window's methods that draw nothing: the loop, input, the frame clock and the window system. */
#include "base/limits.h"
#include "bind/window/events.h"

#include <math.h>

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
    Event event; /* a copy, since making its table may run a finaliser that closes the window */
    if (is_closed(L) || !window_next_event(check_sdl_window(L, 1), &event))
        return 0;
    push_event(L, &event);
    return 1;
}

/* The iterator is a light function with the window as its state, so a loop allocates nothing. */
static int events(lua_State *L) {
    window_pump(check_sdl_window(L, 1));
    lua_pushcfunction(L, next_event);
    lua_pushvalue(L, 1);
    return 2;
}

static int push_key_down(lua_State *L, bool by_place) {
    const Window *window = check_sdl_window(L, 1);
    bool down;
    Error error;
    if (!window_key_down(window, check_c_string(L, 2, "key"), by_place, &down, &error))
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

static int set_text_input(lua_State *L) {
    Window *window = check_sdl_window(L, 1);
    window_set_text_input(window, check_boolean(L, 2, "enabled"));
    return 0;
}

static int check_pixel(lua_State *L, int index, const char *name) {
    return (int)lroundf(fminf(fmaxf(check_finite(L, index, name), -MAX_IMAGE_SIDE), MAX_IMAGE_SIDE));
}

static int set_text_area(lua_State *L) {
    Window *window = check_sdl_window(L, 1);
    window_set_text_area(window, check_pixel(L, 2, "x"), check_pixel(L, 3, "y"), check_pixel(L, 4, "width"),
                         check_pixel(L, 5, "height"));
    return 0;
}

static int clipboard(lua_State *L) {
    lua_pushstring(L, window_clipboard(check_sdl_window(L, 1)));
    return 1;
}

static int set_clipboard(lua_State *L) {
    check_sdl_window(L, 1);
    Error error;
    if (!window_set_clipboard(check_c_string(L, 2, "text"), &error))
        raise_error(L, &error);
    return 0;
}

static int delta_time(lua_State *L) {
    lua_pushnumber(L, window_delta_time(check_sdl_window(L, 1)));
    return 1;
}

static int set_time_step(lua_State *L) {
    Window *window = check_sdl_window(L, 1);
    if (!lua_isnoneornil(L, 2))
        check_number_in(L, 2, "seconds", 0, MAX_COORDINATE);
    window_set_time_step(window, luaL_optnumber(L, 2, -1));
    return 0;
}

static int set_title(lua_State *L) {
    Window *window = check_sdl_window(L, 1);
    window_set_title(window, check_c_string(L, 2, "title"));
    return 0;
}

static int set_size(lua_State *L) {
    Window *window = check_sdl_window(L, 1);
    int width = (int)check_integer_in(L, 2, "width", 1, MAX_IMAGE_SIDE);
    int height = (int)check_integer_in(L, 3, "height", 1, MAX_IMAGE_SIDE);
    check_window_area(L, width, height);
    Error error;
    if (!window_set_size(window, width, height, &error))
        raise_error(L, &error);
    return 0;
}

static int set_fullscreen(lua_State *L) {
    Window *window = check_sdl_window(L, 1);
    Error error;
    if (!window_set_fullscreen(window, check_boolean(L, 2, "fullscreen"), &error))
        raise_error(L, &error);
    return 0;
}

const luaL_Reg window_system_methods[] = {
    {"isOpen", is_open},
    {"quit", quit},
    {"events", events},
    {"isKeyDown", is_key_down},
    {"isScancodeDown", is_scancode_down},
    {"mouse", mouse},
    {"isMouseDown", is_mouse_down},
    {"hasFocus", has_focus},
    {"setTextInput", set_text_input},
    {"setTextArea", set_text_area},
    {"clipboard", clipboard},
    {"setClipboard", set_clipboard},
    {"deltaTime", delta_time},
    {"setTimeStep", set_time_step},
    {"setTitle", set_title},
    {"setSize", set_size},
    {"setFullscreen", set_fullscreen},
    {NULL, NULL},
};
