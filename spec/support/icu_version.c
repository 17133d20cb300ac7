/* Gives Lua the version of Unicode that ICU has, such as "15.0". */
#include <lauxlib.h>
#include <unicode/uchar.h>

int luaopen_icu_version(lua_State *L);

int luaopen_icu_version(lua_State *L) {
    UVersionInfo version;
    u_getUnicodeVersion(version);
    lua_pushfstring(L, "%d.%d", version[0], version[1]);
    return 1;
}
