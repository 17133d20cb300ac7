/* How Lua 5.4 lays out its stack and objects in memory. Its headers do not publish this, so lua_layout.c
 * holds every field that is used here to the C API's answers before anything relies on it. It is read only
 * through values.h. */
#pragma once

#include "base/compiler.h"
#include "bind/core/lua_api.h"

#include <stdbool.h>
#include <stddef.h>

/* A tag's low bits are the value's type, as lua_type gives it. An empty place in a table has the type nil. */
enum {
    TAG_TYPE_BITS = 0x0F,
    TAG_INTEGER = 0x03,
    TAG_FLOAT = 0x13,
    TAG_SHORT_STRING = 0x44,
    TAG_LONG_STRING = 0x54,
    TAG_TABLE = 0x45,
    TAG_USERDATA = 0x47,
};

typedef union {
    void *object;
    lua_Integer integer;
    lua_Number number;
} MAY_ALIAS LuaPayload;

/* Lua keeps other things in the padding, so a value is written field by field. */
typedef struct {
    LuaPayload as;
    uint8_t tag;
    uint8_t key_tag; /* only in a table's node */
} MAY_ALIAS LuaValue;

typedef struct {
    LuaValue value;
    LuaPayload key;
} MAY_ALIAS LuaNode;

/* Every object starts with the collector's link, a tag and a mark. */
enum { OBJECT_HEADER_SIZE = sizeof(void *) + 2 };

typedef struct {
    uint8_t header[OBJECT_HEADER_SIZE];
    uint8_t flags, node_count_log2;
    unsigned array_limit;
    const LuaValue *array;
    const LuaNode *nodes;
    const LuaNode *last_free_node; /* NULL if it has no nodes of its own */
    const void *metatable;
} MAY_ALIAS LuaTable;

/* The length operator may lower `array_limit`. The array's size is then the next power of two. */
enum { TABLE_LIMIT_IS_LOWERED = 0x80 };

typedef struct {
    uint8_t header[OBJECT_HEADER_SIZE];
    uint8_t unused, short_length;
    unsigned hash;
    size_t long_length;
    char bytes[];
} MAY_ALIAS LuaString;

typedef struct {
    uint8_t header[OBJECT_HEADER_SIZE];
    uint16_t user_value_count;
    size_t size;
    const void *metatable;
    /* The block follows. If there are user values, a link for the collector and those come before it. */
} MAY_ALIAS LuaUserdata;

typedef struct {
    LuaValue *function; /* its arguments follow it on the stack */
} MAY_ALIAS LuaCall;

typedef struct {
    uint8_t header[OBJECT_HEADER_SIZE + 4];
    LuaValue *top; /* the first free place */
    const void *globals;
    const LuaCall *call;
} MAY_ALIAS LuaThread;

static inline LuaThread *thread_of(lua_State *L) {
    return (LuaThread *)L;
}

/* As lua_type. */
static inline int type_in_place(const LuaValue *value) {
    return value->tag & TAG_TYPE_BITS;
}

static inline bool is_filled(const LuaValue *place) {
    return type_in_place(place) != LUA_TNIL;
}

static inline size_t array_size_of(const LuaTable *table) {
    unsigned limit = table->array_limit;
    return UNLIKELY(table->flags & TABLE_LIMIT_IS_LOWERED) && limit > 1
               ? (size_t)2 << (31 - __builtin_clz(limit - 1))
               : limit;
}

static inline void *block_of(LuaUserdata *userdata) {
    size_t count = userdata->user_value_count;
    return (char *)(userdata + 1) + (count ? sizeof(void *) + count * sizeof(LuaValue) : 0);
}

/* Whether the running Lua has this layout. One that a host has changed may not. */
bool lua_has_known_layout(lua_State *L);
