#include "bind/core/reader.h"

#include "base/limits.h"
#include "bind/core/args.h"

#include <stdlib.h>
#include <string.h>

/* Its address is the reader's key in the registry. */
static const char reader_key;

static int set_reader(lua_State *L) {
    lua_settop(L, 1);
    if (!lua_isnil(L, 1) && !lua_isfunction(L, 1))
        raise_type(L, 1, "reader", "a function or nil");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &reader_key);
    return 0;
}

const luaL_Reg reader_functions[] = {{"setReader", set_reader}, {NULL, NULL}};

/* Of the string on top of the stack. */
static bool copy_string(lua_State *L, const char *path, Bytes *bytes, Error *error) {
    size_t size;
    const char *data = lua_tolstring(L, -1, &size);
    if (size > MAX_FILE_BYTES)
        return FAIL(error, "cannot read '%s': it is larger than the limit of %d MiB", path,
                    MAX_FILE_BYTES >> 20);
    uint8_t *copy = malloc(size + 1);
    if (!copy)
        return FAIL_MEMORY(error);
    *bytes = (Bytes){memcpy(copy, data, size + 1), size};
    return true;
}

/* Runs under lua_pcall, as even pushing the path can raise. An error's value is turned into text here too. */
static int call_reader(lua_State *L) {
    const char *path = lua_touserdata(L, 1);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &reader_key) == LUA_TNIL)
        return 1;
    lua_pushstring(L, path);
    if (lua_pcall(L, 1, 1, 0) == 0)
        return 1;
    luaL_tolstring(L, -1, NULL);
    return lua_error(L);
}

static bool read_through_script(void *context, const char *path, Bytes *bytes, Error *error) {
    lua_State *L = context;
    *bytes = (Bytes){0};
    if (!lua_checkstack(L, 2))
        return FAIL_MEMORY(error);
    lua_pushcfunction(L, call_reader);
    lua_pushlightuserdata(L, (void *)path);
    bool ok = lua_pcall(L, 1, 1, 0) == 0, is_string = lua_type(L, -1) == LUA_TSTRING;
    if (!ok)
        error_set(error, "cannot read '%s': the reader failed: %s", path,
                  is_string ? lua_tostring(L, -1) : luaL_typename(L, -1));
    else if (is_string)
        ok = copy_string(L, path, bytes, error);
    else if (lua_toboolean(L, -1))
        ok = FAIL(error, "cannot read '%s': the reader must return a string or nil, got %s", path,
                  luaL_typename(L, -1));
    lua_pop(L, 1);
    return ok;
}

FileReader script_reader(lua_State *L) {
    bool is_set = lua_rawgetp(L, LUA_REGISTRYINDEX, &reader_key) != LUA_TNIL;
    lua_pop(L, 1);
    return (FileReader){is_set ? read_through_script : NULL, L};
}

static bool read_file(lua_State *L, const char *path, Bytes *bytes, Error *error) {
    if (!script_reader(L).read)
        return file_read(path, bytes, error);
    return read_through_script(L, path, bytes, error) &&
           (bytes->data || FAIL(error, "cannot read '%s': the reader has no such file", path));
}

Bytes check_file(lua_State *L, const char *path, int options) {
    bool has_data = options && push_option(L, options, "data");
    if (has_data && lua_type(L, -1) != LUA_TSTRING)
        raise_type(L, -1, "data", "a string of the file's bytes");
    Bytes bytes;
    Error error;
    if (!(has_data ? copy_string(L, path, &bytes, &error) : read_file(L, path, &bytes, &error)))
        raise_error(L, &error);
    lua_pop(L, has_data);
    return bytes;
}
