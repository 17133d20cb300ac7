/* Reading arguments, and the option tables of calls that make objects, by their keys' names. Tables that are
 * read in every frame go through fields.h, which knows a key by its address. `name` is what an error calls
 * the value. */
#pragma once

#include "bind/core/box.h"

#include <math.h>
#include <stdint.h>

/* Says that the value is not what was `expected`, such as "a number". */
_Noreturn void raise_type(lua_State *L, int index, const char *name, const char *expected);
_Noreturn void raise_range(lua_State *L, int index, const char *name, double low, double high);

ALWAYS_INLINE float check_number_in(lua_State *L, int index, const char *name, double low, double high) {
    lua_Number value;
    if (UNLIKELY(!value_to_number(L, index, &value) || !(value >= low && value <= high)))
        raise_range(L, index, name, low, high);
    return (float)value;
}

/* Far past anything useful, and small enough that products of a few such numbers stay finite. */
#define MAX_COORDINATE 1e12

ALWAYS_INLINE float check_finite(lua_State *L, int index, const char *name) {
    lua_Number value;
    if (UNLIKELY(!value_to_number(L, index, &value) || !(fabs(value) <= MAX_COORDINATE)))
        raise_range(L, index, name, -MAX_COORDINATE, MAX_COORDINATE);
    return (float)value;
}

float check_font_size(lua_State *L, int index, const char *name);
lua_Integer check_integer_in(lua_State *L, int index, const char *name, lua_Integer low, lua_Integer high);
bool check_boolean(lua_State *L, int index, const char *name);
/* A string with no NUL in it, as paths and names must be. */
const char *check_c_string(lua_State *L, int index, const char *name);
/* A string of at most MAX_TEXT_BYTES. */
const char *check_text_bytes(lua_State *L, int index, const char *name, int32_t *size);
/* The position of the string among `choices`, which end with NULL. */
int check_choice(lua_State *L, int index, const char *name, const char *const *choices);

/* Raises unless the value is a table whose keys are all among `keys`, which end with NULL. */
void check_option_keys(lua_State *L, int index, const char *name, const char *const *keys);
/* Says that the key at `index` is not among `keys`. */
_Noreturn void raise_unknown_key(lua_State *L, int index, const char *name, const char *const *keys);

/* Whether the value on top of the stack is the table itself, as the `__index` of a base of options often is.
 */
static inline bool is_own_base(lua_State *L, int table) {
    return lua_rawequal(L, -1, table);
}

/* Pushes the table's field and returns true, or pushes nothing if it is nil. */
bool push_option(lua_State *L, int table, const char *key);

/* These give `absent` for a nil field, and leave the stack as it was. */
float number_option(lua_State *L, int table, const char *key, double low, double high, float absent);
lua_Integer integer_option(lua_State *L, int table, const char *key, lua_Integer low, lua_Integer high,
                           lua_Integer absent);
bool boolean_option(lua_State *L, int table, const char *key, bool absent);
int choice_option(lua_State *L, int table, const char *key, const char *const *choices, int absent);

/* These set a field of the table on top of the stack. */
void set_number(lua_State *L, const char *key, lua_Number value);
void set_integer(lua_State *L, const char *key, lua_Integer value);
void set_boolean(lua_State *L, const char *key, bool value);
void set_string(lua_State *L, const char *key, const char *value);
