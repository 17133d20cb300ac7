/* A pointer is followed only once it, or the fields on both sides of it, have matched the C API's answers. */
#include "bind/core/lua_layout.h"

static const LuaValue *top_value(lua_State *L) {
    return thread_of(L)->top - 1;
}

static bool stack_matches(lua_State *L) {
    const LuaThread *thread = thread_of(L);
    lua_Debug running;
    if (!lua_getstack(L, 0, &running) || !is_call_of(&running, thread->call))
        return false;
    uintptr_t top = (uintptr_t)thread->top;
    lua_pushnil(L);
    return (uintptr_t)thread->top == top + sizeof(LuaValue) &&
           thread->call->function + lua_gettop(L) == top_value(L) && top_value(L)->tag == LUA_TNIL;
}

static bool is_integer(const LuaValue *value, lua_Integer integer) {
    return value->tag == TAG_INTEGER && value->as.integer == integer;
}

static bool numbers_match(lua_State *L) {
    lua_pushinteger(L, LUA_MININTEGER + 7);
    lua_pushnumber(L, 0.1);
    return is_integer(top_value(L) - 1, LUA_MININTEGER + 7) && top_value(L)->tag == TAG_FLOAT &&
           top_value(L)->as.number == lua_tonumber(L, -1);
}

/* The object on top of the stack, if it has the tag. */
static void *top_object(lua_State *L, uint8_t tag) {
    return top_value(L)->tag == tag ? top_value(L)->as.object : NULL;
}

static bool strings_match(lua_State *L) {
    static const char zeros[300];
    const char *bytes = lua_pushlstring(L, zeros, 5);
    const LuaString *string = top_object(L, TAG_SHORT_STRING);
    if (!string || string != lua_topointer(L, -1) || string->bytes != bytes || string->short_length != 5)
        return false;
    bytes = lua_pushlstring(L, zeros, sizeof zeros);
    string = top_object(L, TAG_LONG_STRING);
    return string && string->bytes == bytes && string->long_length == sizeof zeros;
}

static bool userdata_matches(lua_State *L, int user_value_count) {
    const void *block = lua_newuserdatauv(L, 100, user_value_count);
    LuaUserdata *userdata = top_object(L, TAG_USERDATA);
    return userdata && userdata->user_value_count == user_value_count && userdata->size == 100 &&
           block_of(userdata) == block;
}

/* Pushes a table that is its own metatable. NULL if its sizes are not where they should be. */
static const LuaTable *push_table(lua_State *L, int array_size, int node_count) {
    lua_createtable(L, array_size, node_count);
    const LuaTable *table = top_object(L, TAG_TABLE);
    if (table != lua_topointer(L, -1) || table->metatable)
        return NULL;
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
    bool matches = table->metatable == table && array_size_of(table) == (size_t)array_size &&
                   !table->array == !array_size && !table->last_free_node == !node_count &&
                   (1 << table->node_count_log2) == (node_count ? node_count : 1);
    return matches ? table : NULL;
}

static bool arrays_match(lua_State *L) {
    const LuaTable *table = push_table(L, 8, 0);
    if (!table)
        return false;
    for (int i = 0; i < 7; i++) {
        lua_pushinteger(L, 100 + i);
        lua_rawseti(L, -2, i + 1);
    }
    /* Taking the length lowers the limit. */
    return lua_rawlen(L, -1) == 7 && array_size_of(table) == 8 && is_integer(&table->array[6], 106) &&
           !is_filled(&table->array[7]);
}

static bool nodes_match(lua_State *L) {
    const LuaTable *table = push_table(L, 0, 2);
    if (!table)
        return false;
    lua_pushinteger(L, 1);
    lua_setfield(L, -2, "x");
    lua_pushinteger(L, 2);
    lua_setfield(L, -2, "y");
    lua_pushnil(L);
    for (const LuaNode *node = table->nodes; lua_next(L, -2); node++, lua_pop(L, 1))
        if (node->value.key_tag != TAG_SHORT_STRING || node->key.object != lua_topointer(L, -2) ||
            !is_integer(&node->value, lua_tointeger(L, -1)))
            return false;
    return true;
}

bool lua_has_known_layout(lua_State *L) {
    int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    bool matches = IS_LUA_5_4 && stack_matches(L) && numbers_match(L) && strings_match(L) &&
                   userdata_matches(L, 0) && userdata_matches(L, 3) && arrays_match(L) && nodes_match(L);
    lua_settop(L, top);
    return matches;
}
