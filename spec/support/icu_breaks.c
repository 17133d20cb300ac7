/* A Lua function (text, kind, locale) that gives ICU's own breaks, as one string of 1-based positions. */
#include <lauxlib.h>
#include <unicode/ubrk.h>

static int icu_breaks(lua_State *L) {
    static const char *const kinds[] = {"character", "word", "line", NULL}; /* in ICU's order */
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    UBreakIteratorType kind = (UBreakIteratorType)luaL_checkoption(L, 2, NULL, kinds);
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *iterator = ubrk_open(kind, luaL_optstring(L, 3, ""), NULL, 0, &status);
    UText *reader = utext_openUTF8(NULL, text, (int64_t)length, &status);
    ubrk_setUText(iterator, reader, &status);
    if (U_FAILURE(status))
        return luaL_error(L, "%s", u_errorName(status));
    lua_pushliteral(L, "1");
    for (int32_t at; (at = ubrk_next(iterator)) != UBRK_DONE; lua_concat(L, 2))
        lua_pushfstring(L, " %d", at + 1);
    ubrk_close(iterator);
    utext_close(reader);
    return 1;
}

int luaopen_icu_breaks(lua_State *L);

int luaopen_icu_breaks(lua_State *L) {
    lua_pushcfunction(L, icu_breaks);
    return 1;
}
