/* Arguments that are text: a string, a number or markup. */
#pragma once

#include "bind/core/args.h"
#include "text/style.h"

/* Where a number is spelled out, as tostring would, so that drawing one makes no garbage. */
typedef struct {
    char digits[48];
} NumberText;

/* Its object is a Markup that follows its box. Its user value lists what its links and events stand for, if
 * it has any. */
extern const BoxType markup_type;

/* Reads a number or markup, and raises at anything else, a string past the limit included. */
Content check_other_content(lua_State *L, int index, NumberText *number);

/* The content lasts while the argument and `number` do. Runs no Lua code. */
ALWAYS_INLINE Content check_content_of_type(lua_State *L, int index, int type, NumberText *number) {
    if (LIKELY(type == LUA_TSTRING)) {
        size_t length;
        const char *text = value_to_string(L, index, &length);
        if (LIKELY(length <= MAX_TEXT_BYTES))
            return (Content){.text = text, .length = (uint32_t)length};
    }
    return check_other_content(L, index, number);
}

ALWAYS_INLINE Content check_content(lua_State *L, int index, NumberText *number) {
    return check_content_of_type(L, index, value_type(L, index), number);
}
