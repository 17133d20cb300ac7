/* Arguments that are text: a string, a number or markup. */
#pragma once

#include "bind/args.h"
#include "text/style.h"

/* Where a number is spelled out, as tostring would, so that drawing one makes no garbage. */
typedef struct {
    char digits[48];
} NumberText;

/* The content lasts while the argument and `number` do. Runs no Lua code. */
Content check_content(lua_State *L, int index, NumberText *number);
