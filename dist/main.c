/* The bonsai command as a program of its own, with Lua inside. Its Lua modules are in the folder lua/ beside
 * it. */
#include "base/os.h"

#include <errno.h>
#include <lauxlib.h>
#include <lualib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

int luaopen_bonsai_core(lua_State *L);

/* The search paths are replaced, so that a Lua which happens to be installed changes nothing. */
static const char launch[] =
    "local folder = (...):match '^(.*)[/\\\\]'\n"
    "package.path = folder .. '/lua/?.lua;' .. folder .. '/lua/?/init.lua;./?.lua;./?/init.lua'\n"
    "package.cpath = package.cpath:match '%./%?%.so' or './?.dll'\n"
    "return require 'bonsai.cli'(require 'bonsai'.utf8Arguments(arg), folder .. '/main.lua')";

static lua_State *running;

/* The command knows Ctrl-C by this message, which Lua's own interpreter raises too. */
static void raise_interrupt(lua_State *L, lua_Debug *where) {
    (void)where;
    lua_sethook(L, NULL, 0, 0);
    luaL_error(L, "interrupted!");
}

/* A second Ctrl-C ends a program that never returns to Lua. */
static void interrupt(int number) {
    signal(number, SIG_DFL);
    lua_sethook(running, raise_interrupt, LUA_MASKCOUNT | LUA_MASKRET, 1);
}

/* Takes main's arguments and the program's path, and returns the exit code. */
static int run(lua_State *L) {
    char **arguments = lua_touserdata(L, 1);
    luaL_openlibs(L);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(L, luaopen_bonsai_core);
    lua_setfield(L, -2, "bonsai.core");

    lua_newtable(L);
    for (int i = 0; arguments[i]; i++) {
        lua_pushstring(L, arguments[i]);
        lua_rawseti(L, -2, i);
    }
    lua_setglobal(L, "arg");

    lua_gc(L, LUA_GCGEN, 0, 0); /* as lua5.4 does */
    if (luaL_loadbuffer(L, launch, strlen(launch), "=bonsai") != LUA_OK)
        return lua_error(L);
    lua_pushstring(L, lua_touserdata(L, 2));
    lua_call(L, 1, 1);
    return 1;
}

int main(int count, char **arguments) {
    (void)count;
    char *path = os_program_path();
    lua_State *L = running = path ? luaL_newstate() : NULL;
    if (!L) {
        fprintf(stderr, "bonsai: cannot start: %s\n", strerror(errno));
        free(path);
        return EXIT_FAILURE;
    }
    signal(SIGINT, interrupt);
    lua_pushcfunction(L, run);
    lua_pushlightuserdata(L, arguments);
    lua_pushlightuserdata(L, path);
    int code = EXIT_FAILURE;
    if (lua_pcall(L, 2, 1, 0) == LUA_OK)
        code = (int)lua_tointeger(L, -1);
    else
        fprintf(stderr, "bonsai: %s\n", lua_tostring(L, -1));
    signal(SIGINT, SIG_DFL);
    lua_close(L);
    free(path);
    return code;
}
