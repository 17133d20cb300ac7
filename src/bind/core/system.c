/* What live reload and frame pacing need from the system, and standard Lua lacks. */
#include "bind/core/module.h"
#include "window/clock.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#else
#include <unistd.h>
#endif

enum { MAX_SLEEP_SECONDS = 24 * 60 * 60, NANOSECONDS = 1000000000, LONGEST_PATH = 4096 };

static int now(lua_State *L) {
    lua_pushnumber(L, clock_now());
    return 1;
}

static int sleep_for(lua_State *L) {
    /* A frame that ran late asks for less than nothing. */
    float seconds = check_number_in(L, 1, "seconds", -MAX_COORDINATE, MAX_SLEEP_SECONDS);
    if (seconds > 0)
        clock_sleep(seconds);
    return 0;
}

static long nanoseconds_of(const struct stat *status) {
#if defined(_WIN32)
    return 0;
#elif defined(__APPLE__)
    return status->st_mtimespec.tv_nsec;
#else
    return status->st_mtim.tv_nsec;
#endif
}

static int file_stamp(lua_State *L) {
    const char *path = check_c_string(L, 1, "path");
    struct stat status;
    if (stat(path, &status) != 0)
        raise_message(L, "cannot find '%s': %s", path, strerror(errno));
    lua_pushinteger(L, (lua_Integer)((lua_Unsigned)status.st_mtime * NANOSECONDS + nanoseconds_of(&status)));
    lua_pushinteger(L, status.st_size);
    return 2;
}

static int change_folder(lua_State *L) {
    const char *path = check_c_string(L, 1, "path");
    char previous[LONGEST_PATH];
    if (!getcwd(previous, sizeof previous))
        raise_message(L, "cannot name the working folder: %s", strerror(errno));
    lua_pushstring(L, previous);
    if (chdir(path) != 0)
        raise_message(L, "cannot enter '%s': %s", path, strerror(errno));
    return 1;
}

void open_system(lua_State *L) {
    static const luaL_Reg functions[] = {{"now", now},
                                         {"sleep", sleep_for},
                                         {"fileStamp", file_stamp},
                                         {"changeFolder", change_folder},
                                         {NULL, NULL}};
    add_functions(L, functions);
}
