#include "bind/core/args.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

void raise_type(lua_State *L, int index, const char *name, const char *expected) {
    const char *found = lua_isnone(L, index) ? "nothing" : luaL_typename(L, index);
    if (lua_isuserdata(L, index) && luaL_getmetafield(L, index, "__name") == LUA_TSTRING)
        found = lua_tostring(L, -1);
    raise_message(L, "'%s' must be %s, got %s", name, expected, found);
}

void raise_range(lua_State *L, int index, const char *name, double low, double high) {
    if (!lua_isnumber(L, index))
        raise_type(L, index, name, "a number");
    double value = lua_tonumber(L, index);
    if (isnan(value))
        raise_message(L, "'%s' must be a number, got NaN", name);
    raise_message(L, "'%s' must be from %.12g to %.12g, got %.12g", name, low, high, value);
}

float check_font_size(lua_State *L, int index, const char *name) {
    return check_number_in(L, index, name, 0.01, MAX_FONT_SIZE);
}

lua_Integer check_integer_in(lua_State *L, int index, const char *name, lua_Integer low, lua_Integer high) {
    check_number_in(L, index, name, (double)low, (double)high);
    int is_integer;
    lua_Integer value = lua_tointegerx(L, index, &is_integer);
    if (!is_integer)
        raise_message(L, "'%s' must be a whole number, got %.12g", name, lua_tonumber(L, index));
    return value;
}

bool check_boolean(lua_State *L, int index, const char *name) {
    if (!lua_isboolean(L, index))
        raise_type(L, index, name, "true or false");
    return lua_toboolean(L, index);
}

const char *check_c_string(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TSTRING)
        raise_type(L, index, name, "a string");
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    if (strlen(text) != length)
        raise_message(L, "'%s' must not contain a NUL byte", name);
    return text;
}

const char *check_text_bytes(lua_State *L, int index, const char *name, int32_t *size) {
    if (lua_type(L, index) != LUA_TSTRING)
        raise_type(L, index, name, "a string");
    size_t length;
    const char *bytes = lua_tolstring(L, index, &length);
    if (length > MAX_TEXT_BYTES)
        raise_message(L, "'%s' is longer than the limit of %d MiB", name, MAX_TEXT_BYTES >> 20);
    *size = (int32_t)length;
    return bytes;
}

static int position_among(lua_State *L, int index, const char *const *names) {
    if (lua_type(L, index) != LUA_TSTRING)
        return -1;
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    for (int i = 0; names[i]; i++)
        if (names[i][0] == text[0] && strcmp(names[i], text) == 0 && strlen(text) == length)
            return i;
    return -1;
}

static const char *push_list(lua_State *L, const char *const *names) {
    luaL_Buffer list;
    luaL_buffinit(L, &list);
    for (int i = 0; names[i]; i++) {
        luaL_addstring(&list, i ? ", " : "");
        luaL_addstring(&list, names[i]);
    }
    luaL_pushresult(&list);
    return lua_tostring(L, -1);
}

int check_choice(lua_State *L, int index, const char *name, const char *const *choices) {
    int position = position_among(L, index, choices);
    if (position < 0) {
        const char *given = check_c_string(L, index, name);
        raise_message(L, "'%s' must be one of %s, got \"%.80s\"", name, push_list(L, choices), given);
    }
    return position;
}

void raise_unknown_key(lua_State *L, int index, const char *name, const char *const *keys) {
    const char *given = lua_isstring(L, index) ? luaL_tolstring(L, index, NULL) : luaL_typename(L, index);
    raise_message(L, "unknown key '%.80s' in %s (its keys are %s)", given, name, push_list(L, keys));
}

void check_option_keys(lua_State *L, int index, const char *name, const char *const *keys) {
    if (!lua_istable(L, index))
        raise_type(L, index, name, "a table");
    index = lua_absindex(L, index);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        if (position_among(L, -2, keys) < 0 && !is_own_base(L, index))
            raise_unknown_key(L, -2, name, keys);
}

bool push_option(lua_State *L, int table, const char *key) {
    if (lua_getfield(L, table, key) != LUA_TNIL)
        return true;
    lua_pop(L, 1);
    return false;
}

float number_option(lua_State *L, int table, const char *key, double low, double high, float absent) {
    if (!push_option(L, table, key))
        return absent;
    float value = check_number_in(L, -1, key, low, high);
    lua_pop(L, 1);
    return value;
}

lua_Integer integer_option(lua_State *L, int table, const char *key, lua_Integer low, lua_Integer high,
                           lua_Integer absent) {
    if (!push_option(L, table, key))
        return absent;
    lua_Integer value = check_integer_in(L, -1, key, low, high);
    lua_pop(L, 1);
    return value;
}

bool boolean_option(lua_State *L, int table, const char *key, bool absent) {
    if (!push_option(L, table, key))
        return absent;
    bool value = check_boolean(L, -1, key);
    lua_pop(L, 1);
    return value;
}

int choice_option(lua_State *L, int table, const char *key, const char *const *choices, int absent) {
    if (!push_option(L, table, key))
        return absent;
    int value = check_choice(L, -1, key, choices);
    lua_pop(L, 1);
    return value;
}

void set_number(lua_State *L, const char *key, lua_Number value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, key);
}

void set_integer(lua_State *L, const char *key, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, key);
}

void set_boolean(lua_State *L, const char *key, bool value) {
    lua_pushboolean(L, value);
    lua_setfield(L, -2, key);
}

void set_string(lua_State *L, const char *key, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}
