#include "bind/core/color.h"

#include "bind/core/module.h"

#include <math.h>

/* Animation overshoots a little; a value past this was meant as a byte. */
#define MOST_OVERSHOOT 2.0

static _Noreturn void raise_channel(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER)
        raise_message(L, "'%s' must be {r, g, b [, a]} with numbers from 0 to 1, and has a %s in it", name,
                      luaL_typename(L, index));
    raise_message(L, "'%s' takes channels from 0 to 1, got %.12g: divide by 255, or write \"#rrggbb\"", name,
                  lua_tonumber(L, index));
}

static void check_color_keys(lua_State *L, int index, const char *name) {
    luaL_checkstack(L, 2, NULL);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING)
            raise_message(L,
                          "'%s' has the key '%.40s' beside its numbers: a style is written {color = {r, g, "
                          "b}, %.40s = ...}",
                          name, lua_tostring(L, -2), lua_tostring(L, -2));
        if (!lua_isinteger(L, -2) || (lua_Unsigned)lua_tointeger(L, -2) - 1 >= 4)
            raise_message(L, "'%s' must be {r, g, b [, a]}, and has more in it than that", name);
    }
}

Color check_color_list(lua_State *L, int index, const char *name) {
    check_color_keys(L, index, name);
    uint8_t bytes[] = {0, 0, 0, 255};
    for (int i = 0; i < 4; i++) {
        int type = lua_rawgeti(L, index, i + 1);
        double channel = i == 3 && type == LUA_TNIL ? 1 : type == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (!(fabs(channel) < MOST_OVERSHOOT))
            raise_channel(L, -1, name);
        bytes[i] = (uint8_t)channel_byte(fmin(fmax(channel, 0), 1));
        lua_pop(L, 1);
    }
    return (Color){bytes[0], bytes[1], bytes[2], bytes[3]};
}

Color check_color(lua_State *L, int index, const char *name) {
    int top = lua_gettop(L);
    Color color = take_color(L, index, name);
    lua_settop(L, top);
    return color;
}

Color check_scalar_color(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) == LUA_TNUMBER) {
        int is_integer;
        lua_Integer value = lua_tointegerx(L, index, &is_integer);
        if (!is_integer || value < 0 || value > 0xFFFFFF)
            raise_message(
                L, "'%s' as a number must be 0xRRGGBB, got %.12g: for alpha, use bonsai.rgba(0xRRGGBBAA)",
                name, lua_tonumber(L, index));
        return (Color){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value, 255};
    }
    if (lua_type(L, index) != LUA_TSTRING)
        raise_type(L, index, name, "a color: {r, g, b [, a]}, \"#rrggbb\" or 0xRRGGBB");
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    Color color;
    if (!color_parse(text, length, &color))
        raise_message(L, "'%s' must be \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\", got \"%.40s\"", name, text);
    return color;
}

static int push_color(lua_State *L, Color color) {
    const uint8_t channels[] = {color.r, color.g, color.b, color.a};
    lua_createtable(L, 4, 0);
    for (int i = 0; i < 4; i++) {
        lua_pushnumber(L, channels[i] / 255.0);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int unpack_rgba(lua_State *L) {
    lua_Integer value = check_integer_in(L, 1, "rgba", 0, 0xFFFFFFFF);
    return push_color(
        L, (Color){(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value});
}

static int unpack_color(lua_State *L) {
    return push_color(L, check_color(L, 1, "color"));
}

void open_colors(lua_State *L) {
    static const luaL_Reg functions[] = {{"rgba", unpack_rgba}, {"color", unpack_color}, {NULL, NULL}};
    add_functions(L, functions);
}
