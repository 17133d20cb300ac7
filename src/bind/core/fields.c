#include "bind/core/fields.h"

/* Past this many bases, or at one that is no table, each key is looked up through Lua, which calls `__index`
 * functions and detects loops. */
enum { MOST_WALKED_BASES = 16 };

bool pass_over_field(Fields fields) {
    lua_State *L = fields.L;
    bool is_in_list = fields.allows_list && lua_isinteger(L, -2) &&
                      (lua_Unsigned)lua_tointeger(L, -2) - 1 < lua_rawlen(L, fields.table);
    if (!is_in_list && !is_own_base(L, fields.table))
        raise_key(L, -2, fields.name, fields.allowed);
    lua_pop(L, 1);
    return is_in_list;
}

/* Replaces the metatable on top of the stack by its `__index`, and starts to walk that. False if it has none.
 */
static bool enter_base(Fields *fields) {
    lua_State *L = fields->L;
    lua_pushliteral(L, "__index");
    int type = lua_rawget(L, -2);
    lua_copy(L, -1, fields->key_index - 1);
    lua_settop(L, fields->key_index - 1);
    lua_pushnil(L);
    fields->bases = type == LUA_TTABLE ? fields->bases + 1 : MOST_WALKED_BASES;
    fields->key = 0;
    return type != LUA_TNIL;
}

static bool ask_for_field(Fields *fields) {
    for (; fields->key < KEY_COUNT; fields->key++) {
        if (has_key(fields->allowed & ~fields->seen, fields->key) &&
            push_option(fields->L, fields->table, key_names[fields->key])) {
            fields->seen |= set_of_key(fields->key);
            return true;
        }
    }
    return false;
}

bool next_inherited_field(Fields *fields) {
    lua_State *L = fields->L;
    bool has_base = true;
    if (!fields->bases) {
        fields->key_index++;
        has_base = enter_base(fields);
    }
    int base = fields->key_index - 1;
    while (has_base) {
        lua_settop(L, fields->key_index);
        if (fields->bases == MOST_WALKED_BASES) {
            if (ask_for_field(fields))
                return true;
            break;
        }
        if (!lua_next(L, base))
            has_base = lua_getmetatable(L, base) && enter_base(fields);
        else if (take_field(fields, fields->allowed & ~fields->seen))
            return true;
    }
    lua_settop(L, base - 1);
    return false;
}
