/* The calls of Lua's C API that reading a drawing call's arguments needs. Through the API they cost more than
 * the drawing, so where lua_layout.h describes the running Lua they read its memory. Anywhere else each is
 * the API call that it is named after. No index may be a pseudo-index. */
#pragma once

#include "base/routes.h"
#include "bind/core/lua_layout.h"

ALWAYS_INLINE bool reads_in_place(void) {
    return IS_LUA_5_4 && route_is_open(ROUTE_VALUES_IN_PLACE);
}

/* NULL if the value is absent, or must be read through the API. */
ALWAYS_INLINE const LuaValue *value_in_place(lua_State *L, int index) {
    if (!reads_in_place())
        return NULL;
    const LuaThread *thread = thread_of(L);
    const LuaValue *value = index < 0 ? thread->top + index : thread->call->function + index;
    ASSUME(value);
    return index < 0 || LIKELY(value < thread->top) ? value : NULL;
}

/* NULL unless the value is an object with this tag, and can be read in place. */
ALWAYS_INLINE void *object_in_place(lua_State *L, int index, uint8_t tag) {
    const LuaValue *value = value_in_place(L, index);
    if (UNLIKELY(!value || value->tag != tag))
        return NULL;
    ASSUME(value->as.object);
    return value->as.object;
}

ALWAYS_INLINE bool number_in_place(const LuaValue *value, lua_Number *number) {
    if (value->tag == TAG_FLOAT)
        *number = value->as.number;
    else if (LIKELY(value->tag == TAG_INTEGER))
        *number = (lua_Number)value->as.integer;
    else
        return false;
    return true;
}

/* Like any push, this needs room on the stack. The collector needs no word of it. */
ALWAYS_INLINE void push_in_place(lua_State *L, LuaPayload payload, uint8_t tag) {
    LuaValue *top = thread_of(L)->top++;
    top->as = payload;
    top->tag = tag;
}

ALWAYS_INLINE int value_type(lua_State *L, int index) {
    if (!reads_in_place())
        return lua_type(L, index);
    const LuaValue *value = value_in_place(L, index);
    return value ? type_in_place(value) : LUA_TNONE;
}

/* As lua_tonumberx. */
ALWAYS_INLINE bool value_to_number(lua_State *L, int index, lua_Number *number) {
    const LuaValue *value = value_in_place(L, index);
    if (LIKELY(value && number_in_place(value, number)))
        return true;
    int is_number;
    *number = lua_tonumberx(L, index, &is_number);
    return is_number;
}

/* For a value that is known to be a string. */
ALWAYS_INLINE const char *value_to_string(lua_State *L, int index, size_t *length) {
    const LuaValue *value = value_in_place(L, index);
    if (UNLIKELY(!value)) {
        size_t asked; /* a copy, so that the caller's can stay in a register */
        const char *bytes = lua_tolstring(L, index, &asked);
        *length = asked;
        return bytes;
    }
    const LuaString *string = value->as.object;
    *length = value->tag == TAG_SHORT_STRING ? string->short_length : string->long_length;
    return string->bytes;
}

ALWAYS_INLINE const void *value_to_pointer(lua_State *L, int index) {
    const void *string = object_in_place(L, index, TAG_SHORT_STRING);
    return LIKELY(string) ? string : lua_topointer(L, index);
}

/* NULL unless the value is a full userdata of at least this size. */
ALWAYS_INLINE void *value_to_userdata(lua_State *L, int index, size_t least_size) {
    if (!reads_in_place()) {
        void *block = lua_touserdata(L, index);
        return block && lua_rawlen(L, index) >= least_size ? block : NULL;
    }
    LuaUserdata *userdata = object_in_place(L, index, TAG_USERDATA);
    return userdata && LIKELY(userdata->size >= least_size) ? block_of(userdata) : NULL;
}

ALWAYS_INLINE int stack_top(lua_State *L) {
    return reads_in_place() ? (int)(thread_of(L)->top - thread_of(L)->call->function - 1) : lua_gettop(L);
}

/* As lua_settop, for a top that is no higher than it is now, with nothing to be closed above it. */
ALWAYS_INLINE void stack_lower_top(lua_State *L, int top) {
    if (reads_in_place())
        thread_of(L)->top = thread_of(L)->call->function + top + 1;
    else
        lua_settop(L, top);
}

ALWAYS_INLINE void stack_push_nil(lua_State *L) {
    if (reads_in_place())
        push_in_place(L, (LuaPayload){0}, LUA_TNIL);
    else
        lua_pushnil(L);
}

/* As lua_getmetatable. */
ALWAYS_INLINE bool table_push_metatable(lua_State *L, int index) {
    const LuaTable *table = object_in_place(L, index, TAG_TABLE);
    return (!table || table->metatable) && lua_getmetatable(L, index);
}

/* As lua_rawgeti. */
ALWAYS_INLINE int table_push_item(lua_State *L, int index, lua_Integer place) {
    const LuaTable *table = object_in_place(L, index, TAG_TABLE);
    if (UNLIKELY(!table || (lua_Unsigned)place - 1 >= table->array_limit ||
                 !is_filled(&table->array[place - 1])))
        return lua_rawgeti(L, index, place);
    const LuaValue *item = &table->array[place - 1];
    push_in_place(L, item->as, item->tag);
    return type_in_place(item);
}

/* As lua_next. `cursor` starts at 0, and spares the search for the last key. The table's parts are fetched
 * anew in each step, since a script may change it between steps. */
ALWAYS_INLINE bool table_next(lua_State *L, int index, size_t *cursor) {
    if (!reads_in_place())
        return lua_next(L, index);
    const LuaTable *table = thread_of(L)->call->function[index].as.object;
    size_t array_size = array_size_of(table), node_count = (size_t)1 << table->node_count_log2;
    thread_of(L)->top--;
    while (UNLIKELY(*cursor < array_size)) {
        const LuaValue *item = &table->array[(*cursor)++];
        if (is_filled(item)) {
            push_in_place(L, (LuaPayload){.integer = (lua_Integer)*cursor}, TAG_INTEGER);
            push_in_place(L, item->as, item->tag);
            return true;
        }
    }
    while (*cursor < array_size + node_count) {
        const LuaNode *node = &table->nodes[(*cursor)++ - array_size];
        if (is_filled(&node->value)) {
            push_in_place(L, node->key, node->value.key_tag);
            push_in_place(L, node->value.as, node->value.tag);
            return true;
        }
    }
    return false;
}

/* The places of a table that has only an array, some of which may be empty. NULL for any other value, or if
 * it must be read through the API. */
ALWAYS_INLINE const LuaValue *list_in_place(lua_State *L, int index, size_t *size) {
    const LuaTable *table = object_in_place(L, index, TAG_TABLE);
    if (!table || table->last_free_node)
        return NULL;
    route_note(ROUTE_VALUES_IN_PLACE);
    *size = array_size_of(table);
    return table->array;
}
