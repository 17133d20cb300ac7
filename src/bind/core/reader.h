/* Where the files that scripts load come from: a string, the function given to setReader, or the disk. */
#pragma once

#include "base/reader.h"
#include "bind/core/box.h"

extern const luaL_Reg reader_functions[];

/* The bytes of `data` in the table at index `options` (0 for none), or else of the file at `path`. The caller
 * frees `data` in the result. This runs the script's code and raises, so the caller owns nothing yet. */
Bytes check_file(lua_State *L, const char *path, int options);

/* For code that finds more files as it goes. Its `read` is NULL if the script has no reader, and never
 * raises. */
FileReader script_reader(lua_State *L);
