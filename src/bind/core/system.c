/* What the command, live reload and frame pacing need from the system, and standard Lua lacks. */
#include "base/os.h"
#include "bind/core/module.h"
#include "window/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SLEEP_SECONDS = 24 * 60 * 60 };

/* Owns a string from malloc while Lua copies it. */
static const BoxType string_type = {"bonsai.SystemString", "string", free};

static int now(lua_State *L) {
    lua_pushnumber(L, clock_now());
    return 1;
}

static int sleep_for(lua_State *L) {
    /* A frame that ran late asks for less than nothing. */
    float seconds = check_number_in(L, 1, "seconds", -MAX_COORDINATE, MAX_SLEEP_SECONDS);
    if (seconds > 0)
        os_sleep(seconds);
    return 0;
}

static int file_stamp(lua_State *L) {
    const char *path = check_c_string(L, 1, "path");
    FileStatus status;
    if (!os_file_status(path, &status))
        raise_message(L, "cannot find '%s': %s", path, strerror(errno));
    lua_pushinteger(L, status.modified);
    lua_pushinteger(L, status.size);
    return 2;
}

static int change_folder(lua_State *L) {
    const char *path = check_c_string(L, 1, "path");
    Box *previous = box_push(L, &string_type, 0);
    if (!(previous->object = os_real_path(".")))
        raise_message(L, "cannot name the working folder: %s", strerror(errno));
    lua_pushstring(L, previous->object);
    if (!os_change_folder(path))
        raise_message(L, "cannot enter '%s': %s", path, strerror(errno));
    return 1;
}

static int utf8_arguments(lua_State *L) {
    if (!lua_istable(L, 1))
        raise_type(L, 1, "arguments", "a table");
    int count = (int)lua_rawlen(L, 1);
    Box *word = box_push(L, &string_type, 0);
    lua_createtable(L, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, 1, i);
        if (!(word->object = os_argument(count + 1 - i, check_c_string(L, -1, "an argument"))))
            raise_message(L, "out of memory");
        lua_pushstring(L, word->object);
        box_close(word);
        lua_rawseti(L, -3, i);
        lua_pop(L, 1);
    }
    return 1;
}

void open_system(lua_State *L) {
    static const luaL_Reg functions[] = {{"now", now},
                                         {"sleep", sleep_for},
                                         {"fileStamp", file_stamp},
                                         {"changeFolder", change_folder},
                                         {"utf8Arguments", utf8_arguments},
                                         {NULL, NULL}};
    box_register(L, &string_type, NULL);
    lua_pop(L, 1);
    add_functions(L, functions);
}
