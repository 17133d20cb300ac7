#include "bind/text/content.h"

#include "text/layout/retained.h"
#include "text/markup/rich.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

static void release_markup(void *object) {
    content_release(&((Markup *)object)->content);
}

const BoxType markup_type = {"bonsai.Markup", "markup", release_markup};

static Content spell_integer(lua_Integer value, NumberText *number) {
    char *end = number->digits + sizeof number->digits, *at = end;
    lua_Unsigned rest = value < 0 ? 0 - (lua_Unsigned)value : (lua_Unsigned)value;
    do
        *--at = (char)('0' + rest % 10);
    while (rest /= 10);
    if (value < 0)
        *--at = '-';
    return (Content){.text = at, .length = (uint32_t)(end - at)};
}

static Content spell_float(lua_Number value, NumberText *number) {
    char *digits = number->digits;
    int length = lua_number2str(digits, sizeof number->digits, value);
    if (!digits[strspn(digits, "-0123456789")]) {
        digits[length++] = lua_getlocaledecpoint();
        digits[length++] = '0';
    }
    return (Content){.text = digits, .length = (uint32_t)length};
}

Content check_other_content(lua_State *L, int index, NumberText *number) {
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER)
        return lua_isinteger(L, index) ? spell_integer(lua_tointeger(L, index), number)
                                       : spell_float(lua_tonumber(L, index), number);
    if (type == LUA_TSTRING)
        raise_message(L, "'text' is longer than the limit of %d MiB: draw it in parts", MAX_TEXT_BYTES >> 20);
    const Box *box = box_test(L, index, &markup_type);
    if (!box)
        raise_type(L, index, "text", "a string, a number or markup");
    if (!box->object)
        box_raise(L, index, &markup_type);
    return ((const Markup *)box->object)->content;
}
