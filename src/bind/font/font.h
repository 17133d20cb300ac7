#pragma once

#include "bind/core/module.h"

/* Its object is a Font. */
extern const BoxType font_type;

/* Starts fontconfig on first use. The module keeps the reference. */
Font *default_font(lua_State *L);

/* The font of an argument that may be nil for the default. Runs no Lua code. */
ALWAYS_INLINE Font *check_font_or_default(lua_State *L, int index) {
    Box *box = box_test(L, index, &font_type);
    if (LIKELY(box && box->object))
        return box->object;
    if (!lua_isnoneornil(L, index))
        box_raise(L, index, &font_type);
    return default_font(L);
}
