/* A Lua library that stands in for what Xvfb lacks: an input method, a window manager's close button and a
 * game controller. It also keeps a second Lua state. */
#include <SDL.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdbool.h>

static Uint32 focused_window(void) {
    return SDL_GetWindowID(SDL_GetKeyboardFocus());
}

/* sdl2-compat cannot push a composition, so it goes to the SDL 3 beneath. False if there is none. */
static bool compose_in_sdl3(const char *text, Sint32 start, Sint32 length) {
    SDL_version version;
    SDL_GetVersion(&version);
    if (version.minor < 30 || version.patch < 50) /* its own numbering */
        return false;
    union {
        struct {
            Uint32 type, reserved;
            Uint64 timestamp;
            Uint32 window;
            const char *text;
            Sint32 start, length;
        } edit;
        char padding[128];
    } event = {.edit = {SDL_TEXTEDITING, 0, 0, focused_window(), text, start, length}};
    bool (*push)(void *) = SDL_LoadFunction(SDL_LoadObject("libSDL3.so.0"), "SDL_PushEvent");
    push(&event);
    return true;
}

/* As in SDL, a text too long for the plain event goes in the extended one. */
static int compose(lua_State *L) {
    const char *text = luaL_checkstring(L, 1);
    Sint32 start = (Sint32)luaL_checkinteger(L, 2), length = (Sint32)luaL_checkinteger(L, 3);
    lua_pushvalue(L, 1);
    luaL_ref(L, LUA_REGISTRYINDEX); /* SDL 3 does not copy it */
    if (compose_in_sdl3(text, start, length))
        return 0;
    SDL_Event event = {.edit = {SDL_TEXTEDITING, 0, focused_window(), "", start, length}};
    if (SDL_strlcpy(event.edit.text, text, sizeof event.edit.text) >= sizeof event.edit.text)
        event.editExt = (SDL_TextEditingExtEvent){SDL_TEXTEDITING_EXT, 0,     focused_window(),
                                                  SDL_strdup(text),    start, length};
    SDL_PushEvent(&event);
    return 0;
}

static int turn_wheel(lua_State *L) {
    for (lua_Integer count = luaL_checkinteger(L, 1); count > 0; count--)
        SDL_PushEvent(&(SDL_Event){
            .wheel = {.type = SDL_MOUSEWHEEL, .windowID = focused_window(), .y = 1, .preciseY = 1}});
    return 0;
}

static int hint(lua_State *L) {
    lua_pushstring(L, SDL_GetHint(luaL_checkstring(L, 1)));
    return 1;
}

static int press_close_button(lua_State *L) {
    (void)L;
    SDL_PushEvent(&(SDL_Event){
        .window = {.type = SDL_WINDOWEVENT, .windowID = focused_window(), .event = SDL_WINDOWEVENT_CLOSE}});
    return 0;
}

static int plug_in(lua_State *L) {
    lua_pushinteger(L, SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                 SDL_CONTROLLER_BUTTON_MAX, 0));
    return 1;
}

static int id_of(lua_State *L) {
    lua_pushinteger(L, SDL_JoystickGetDeviceInstanceID((int)luaL_checkinteger(L, 1)));
    return 1;
}

static int clipboard(lua_State *L) {
    char *text = SDL_GetClipboardText();
    lua_pushstring(L, text);
    SDL_free(text);
    return 1;
}

static int pull_out(lua_State *L) {
    SDL_JoystickDetachVirtual((int)luaL_checkinteger(L, 1));
    return 0;
}

static SDL_Joystick *check_joystick(lua_State *L) {
    return SDL_JoystickFromInstanceID((SDL_JoystickID)luaL_checkinteger(L, 1));
}

static int set_button(lua_State *L) {
    SDL_JoystickSetVirtualButton(check_joystick(L),
                                 SDL_GameControllerGetButtonFromString(luaL_checkstring(L, 2)),
                                 (Uint8)lua_toboolean(L, 3));
    return 0;
}

static int set_axis(lua_State *L) {
    SDL_JoystickSetVirtualAxis(check_joystick(L), SDL_GameControllerGetAxisFromString(luaL_checkstring(L, 2)),
                               (Sint16)luaL_checkinteger(L, 3));
    return 0;
}

static lua_State *other;

static int run_in_other_state(lua_State *L) {
    if (!other) {
        other = luaL_newstate();
        luaL_openlibs(other);
        (void)luaL_dostring(other, "if jit then require 'spec.support.luajit.init' end");
    }
    if (luaL_dostring(other, luaL_checkstring(L, 1)))
        return luaL_error(L, "%s", lua_tostring(other, -1));
    lua_pushstring(L, lua_gettop(other) ? lua_tostring(other, -1) : NULL);
    lua_settop(other, 0);
    return 1;
}

static int close_other_state(lua_State *L) {
    (void)L;
    lua_close(other);
    other = NULL;
    return 0;
}

int luaopen_devices(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"compose", compose},
        {"turnWheel", turn_wheel},
        {"hint", hint},
        {"pressCloseButton", press_close_button},
        {"plugIn", plug_in},
        {"idOf", id_of},
        {"clipboard", clipboard},
        {"pullOut", pull_out},
        {"setButton", set_button},
        {"setAxis", set_axis},
        {"runInOtherState", run_in_other_state},
        {"closeOtherState", close_other_state},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
