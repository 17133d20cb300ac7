/* Colours as scripts write them. */
#pragma once

#include "base/color.h"
#include "base/geometry.h"
#include "base/hash.h"
#include "bind/core/args.h"

/* For a value that is not a table. */
Color check_scalar_color(lua_State *L, int index, const char *name);

/* Rounds a channel to a byte. Anything that rounds outside 0..255, and NaN, gives more than 255. */
static inline uint64_t channel_byte(double channel) {
    /* A little over 255 sends halves up. */
    double sum = channel * 255.00001 + ROUNDER, zero = ROUNDER;
    return load_word((const uint8_t *)&sum) ^ load_word((const uint8_t *)&zero);
}

/* The slow way with a list: clamps overshoot, and raises at anything worse or at a stray key. */
Color check_color_list(lua_State *L, int index, const char *name);

/* False if a channel is out of range. */
ALWAYS_INLINE bool pack_channels(uint64_t r, uint64_t g, uint64_t b, uint64_t a, Color *color) {
    *color = color_of_word((uint32_t)(r | g << 8 | b << 16 | a << 24));
    return (r | g | b | a) <= 255;
}

ALWAYS_INLINE uint64_t channel_in_place(const LuaValue *value) {
    lua_Number channel;
    return number_in_place(value, &channel) ? channel_byte(channel) : UINT64_MAX;
}

/* False for a table that is no list. It may leave values on the stack. */
ALWAYS_INLINE bool push_color_list(lua_State *L, int index, const char *name, Color *color) {
    size_t size;
    const LuaValue *items = list_in_place(L, index, &size);
    if (LIKELY(items && (size == 3 || size == 4) && is_filled(items))) {
        uint64_t alpha = size == 4 && is_filled(items + 3) ? channel_in_place(items + 3) : 255;
        if (UNLIKELY(!pack_channels(channel_in_place(items), channel_in_place(items + 1),
                                    channel_in_place(items + 2), alpha, color)))
            *color = check_color_list(L, lua_absindex(L, index), name);
        return true;
    }
    if (index < 0)
        index += lua_gettop(L) + 1;
    int odd_types = lua_rawgeti(L, index, 1) ^ LUA_TNUMBER;
    if (odd_types == (LUA_TNIL ^ LUA_TNUMBER))
        return false;
    odd_types |= lua_rawgeti(L, index, 2) ^ LUA_TNUMBER;
    odd_types |= lua_rawgeti(L, index, 3) ^ LUA_TNUMBER;
    uint64_t r = channel_byte(lua_tonumber(L, -3)), g = channel_byte(lua_tonumber(L, -2)),
             b = channel_byte(lua_tonumber(L, -1)), a = 255;
    /* Asking for the key after the third number finds an alpha and a stray key alike. */
    lua_pushinteger(L, 3);
    if (LIKELY(!odd_types) && lua_next(L, index)) {
        odd_types =
            lua_type(L, -2) != LUA_TNUMBER || lua_tonumber(L, -2) != 4 || lua_type(L, -1) != LUA_TNUMBER;
        a = channel_byte(lua_tonumber(L, -1));
        lua_pop(L, 1);
        odd_types = odd_types || lua_next(L, index);
    }
    if (UNLIKELY(odd_types || !pack_channels(r, g, b, a, color)))
        *color = check_color_list(L, index, name);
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
    if (!read_color_unless_style(L, index, value_type(L, index), name, &color))
        raise_message(L, "'%s' must be a list, {r, g, b [, a]}, with numbers from 0 to 1", name);
    return color;
}

/* Leaves the stack as it was. */
Color check_color(lua_State *L, int index, const char *name);

/* read_color_unless_style for a function's last argument, which is white if it is absent. */
ALWAYS_INLINE bool read_last_color(lua_State *L, int index, Color *color) {
    int type = value_type(L, index);
    *color = COLOR_WHITE;
    return type <= LUA_TNIL || read_color_unless_style(L, index, type, "color", color);
}
