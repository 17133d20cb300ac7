/* Colours as scripts write them. */
#pragma once

#include "base/color.h"
#include "base/geometry.h"
#include "base/hash.h"
#include "bind/core/args.h"

/* For a value that is not a table. */
Color check_scalar_color(lua_State *L, int index, const char *name);

/* Rounds a channel to a byte. Anything that rounds outside 0..255, and NaN, gives more than 255. */
ALWAYS_INLINE uint64_t channel_byte(double channel) {
    /* A little over 255 sends halves up. */
    double sum = channel * 255.00001 + ROUNDER, zero = ROUNDER;
    return load_word((const uint8_t *)&sum) ^ load_word((const uint8_t *)&zero);
}

/* The slow way with the top `count` values of the stack: clamps overshoot, and raises at anything worse. */
Color check_odd_channels(lua_State *L, int count, const char *name);

/* Raises unless the table's keys are those of a list of at most four. */
void check_color_keys(lua_State *L, int index, const char *name);

/* False for a table that is no list. It leaves the elements on the stack. */
ALWAYS_INLINE bool push_color_list(lua_State *L, int index, const char *name, Color *color) {
    lua_Unsigned length = lua_rawlen(L, index);
    if (!length)
        return false;
    int drift = index < 0; /* of an index from the top, with each push */
    int odd_types = lua_rawgeti(L, index, 1) ^ LUA_TNUMBER, count = 3;
    odd_types |= lua_rawgeti(L, index - drift, 2) ^ LUA_TNUMBER;
    odd_types |= lua_rawgeti(L, index - 2 * drift, 3) ^ LUA_TNUMBER;
    double red = lua_tonumber(L, -3), green = lua_tonumber(L, -2), blue = lua_tonumber(L, -1), alpha = 1;
    if (length > 3) {
        odd_types |= lua_rawgeti(L, index - 3 * drift, ++count) ^ LUA_TNUMBER;
        alpha = lua_tonumber(L, -1);
    }
    uint64_t r = channel_byte(red), g = channel_byte(green), b = channel_byte(blue), a = channel_byte(alpha);
    /* A colour as scripts write it has its numbers first and no key after them. */
    lua_pushinteger(L, count);
    if (UNLIKELY(odd_types || lua_next(L, index - (count + 1) * drift))) {
        lua_pop(L, odd_types ? 1 : 2);
        check_color_keys(L, index - count * drift, name);
    }
    *color = UNLIKELY(odd_types || (r | g | b | a) > 255)
                 ? check_odd_channels(L, count, name)
                 : color_of_word((uint32_t)(r | g << 8 | b << 16 | a << 24));
    return true;
}

/* For an argument that is a colour or a style: false, with `color` untouched, for a table that is no list.
 * Runs no Lua code, and may leave values on the stack. `type` is its Lua type. */
ALWAYS_INLINE bool read_color_unless_style(lua_State *L, int index, int type, const char *name,
                                           Color *color) {
    if (LIKELY(type == LUA_TTABLE))
        return push_color_list(L, index, name, color);
    *color = check_scalar_color(L, index, name);
    return true;
}

/* May leave values on the stack, as the body of a walk of fields may. */
ALWAYS_INLINE Color take_color(lua_State *L, int index, const char *name) {
    Color color;
    if (!read_color_unless_style(L, index, lua_type(L, index), name, &color))
        raise_message(L, "'%s' must be a list, {r, g, b [, a]}, with numbers from 0 to 1", name);
    return color;
}

/* Leaves the stack as it was. */
Color check_color(lua_State *L, int index, const char *name);

/* read_color_unless_style for a function's last argument, which is white if it is absent. */
ALWAYS_INLINE bool read_last_color(lua_State *L, int index, Color *color) {
    int type = lua_type(L, index);
    *color = COLOR_WHITE;
    return type <= LUA_TNIL || read_color_unless_style(L, index, type, "color", color);
}
