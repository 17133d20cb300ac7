/* Colours as scripts write them. */
#pragma once

#include "base/color.h"
#include "bind/args.h"

#include <string.h>

/* For a value that is not a table. */
Color check_scalar_color(lua_State *L, int index, const char *name);

typedef float Channels __attribute__((vector_size(16)));
typedef int32_t WholeChannels __attribute__((vector_size(16)));

/* The slow way with the `count` values on top of the stack: clamps overshoot, and raises at anything worse.
 */
Channels check_odd_channels(lua_State *L, int count, const char *name);

/* False for a table that is no list. It leaves the elements on the stack. */
ALWAYS_INLINE bool push_color_list(lua_State *L, int index, const char *name, Color *color, int *pushed) {
    lua_Unsigned length = lua_rawlen(L, index);
    if (!length)
        return false;
    int count = *pushed = length > 3 ? 4 : 3;
    int drift = index < 0; /* of an index from the top, with each push */
    int odd_types = lua_rawgeti(L, index, 1) ^ LUA_TNUMBER;
    odd_types |= lua_rawgeti(L, index - drift, 2) ^ LUA_TNUMBER;
    odd_types |= lua_rawgeti(L, index - 2 * drift, 3) ^ LUA_TNUMBER;
    float alpha = 1;
    if (count == 4) {
        odd_types |= lua_rawgeti(L, index - 3 * drift, 4) ^ LUA_TNUMBER;
        alpha = (float)lua_tonumber(L, -1);
    }
    Channels channels = {(float)lua_tonumber(L, -count), (float)lua_tonumber(L, 1 - count),
                         (float)lua_tonumber(L, 2 - count), alpha};
    typedef int64_t Halves __attribute__((vector_size(16)));
    Halves in_range = (Halves)((channels >= 0) & (channels <= 1));
    if (UNLIKELY(odd_types || (in_range[0] & in_range[1]) != -1))
        channels = check_odd_channels(L, count, name);
    typedef uint8_t FourBytes __attribute__((vector_size(4)));
    FourBytes bytes =
        __builtin_convertvector(__builtin_convertvector(channels * 255 + 0.5f, WholeChannels), FourBytes);
    memcpy(color, &bytes, sizeof bytes);
    return true;
}

/* For an argument that is a colour or a style: false, with `color` untouched, for a table that is no list.
 * `type` is its Lua type. */
ALWAYS_INLINE bool read_color_unless_style(lua_State *L, int index, int type, const char *name,
                                           Color *color) {
    int pushed;
    if (type != LUA_TTABLE)
        *color = check_scalar_color(L, index, name);
    else if (push_color_list(L, index, name, color, &pushed))
        lua_pop(L, pushed);
    else
        return false;
    return true;
}

ALWAYS_INLINE Color check_color(lua_State *L, int index, const char *name) {
    Color color;
    if (!read_color_unless_style(L, index, lua_type(L, index), name, &color))
        raise_message(L, "'%s' must be a list, {r, g, b [, a]}, with numbers from 0 to 1", name);
    return color;
}

/* read_color_unless_style for a function's last argument, which is white if it is absent. Runs no Lua code,
 * and may leave values above the arguments. */
ALWAYS_INLINE bool read_last_color(lua_State *L, int index, Color *color) {
    int type = lua_type(L, index), pushed;
    if (type == LUA_TTABLE)
        return push_color_list(L, index, "color", color, &pushed);
    *color = type <= LUA_TNIL ? COLOR_WHITE : check_scalar_color(L, index, "color");
    return true;
}
