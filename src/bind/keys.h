/* The keys of the option tables that are read on every drawing call. Lua keeps one copy of each short
 * string, so with that copy anchored a key is known by its address alone. */
#pragma once

#include "bind/args.h"

// clang-format off
#define LAYOUT_KEYS(X)                                                                                       \
    X(size) X(width) X(height) X(align) X(valign) X(anchor) X(direction) X(language) X(lineHeight)           \
    X(letterSpacing) X(tabs) X(maxLines) X(ellipsis) X(wrap) X(minSize) X(bold) X(italic)
#define INK_KEYS(X)                                                                                          \
    X(color) X(gradient) X(outline) X(shadow) X(glow) X(highlight) X(underline) X(strike) X(wave) X(shake)   \
    X(rainbow)
#define PAINT_KEYS(X)                                                                                        \
    X(opacity) X(rotation) X(scale) X(z) X(reveal) X(fadeIn) X(time) X(snap) X(vector) X(animate)
#define OTHER_KEYS(X)                                                                                        \
    X(x) X(y) X(blur) X(radius) X(from) X(to) X(horizontal) X(border) X(source) X(flipX) X(flipY) X(filter)  \
    X(slice) X(cap)
// clang-format on

#define KEY_CONSTANT(name) KEY_##name,
typedef enum {
    LAYOUT_KEYS(KEY_CONSTANT) INK_KEYS(KEY_CONSTANT) PAINT_KEYS(KEY_CONSTANT) OTHER_KEYS(KEY_CONSTANT)
        KEY_COUNT
} Key;

typedef uint64_t KeySet;
#define KEY_BIT(name) ((KeySet)1 << KEY_##name)
#define OR_KEY_BIT(name) | KEY_BIT(name)
#define KEY_SET(LIST) (0 LIST(OR_KEY_BIT))

enum { KEY_SLOT_COUNT = 256 };

typedef struct {
    const void *addresses[KEY_SLOT_COUNT];
    uint8_t keys[KEY_SLOT_COUNT];
} KeyTable;

extern const char *const key_names[KEY_COUNT];

/* Fills the table, and pushes a Lua table that anchors its strings for as long as it is kept. */
void key_table_init(lua_State *L, KeyTable *table);

ALWAYS_INLINE size_t key_slot_of(const void *address) {
    return (size_t)(((uint64_t)(uintptr_t)address * 0x9E3779B97F4A7C15u) >> 56);
}

/* KEY_COUNT if the value is none of the keys. */
ALWAYS_INLINE Key key_at(lua_State *L, const KeyTable *table, int index) {
    const void *address = lua_topointer(L, index);
    for (size_t slot = key_slot_of(address); table->addresses[slot]; slot = (slot + 1) % KEY_SLOT_COUNT)
        if (LIKELY(table->addresses[slot] == address))
            return (Key)table->keys[slot];
    return KEY_COUNT;
}

/* Says that the key at `index` is not in `allowed`. */
_Noreturn void raise_key(lua_State *L, int index, const char *name, KeySet allowed);

/* Pushes a plain table with the fields that the table at `index` has or inherits. */
void push_flattened(lua_State *L, int index, KeySet allowed);

/* Walks an option table:
 *
 *     Fields fields = fields_of(L, keys, index, "a shadow", allowed);
 *     while (next_field(&fields))
 *         ...fields.key, with its value on top of the stack, where it must be left...
 */
typedef struct {
    lua_State *L;
    const KeyTable *keys;
    const char *name;
    KeySet allowed, seen;
    int pushed; /* tables that the walk has put on the stack, the last of which it reads */
    Key key;
} Fields;

ALWAYS_INLINE Fields start_fields(lua_State *L, const KeyTable *keys, const char *name, KeySet allowed,
                                  int pushed) {
    if (UNLIKELY(lua_getmetatable(L, -1))) {
        lua_pop(L, 1);
        push_flattened(L, lua_gettop(L), allowed);
        pushed++;
    }
    lua_pushnil(L);
    return (Fields){L, keys, name, allowed, 0, pushed, KEY_COUNT};
}

/* The value at `index` is known to be a table. */
ALWAYS_INLINE Fields fields_of(lua_State *L, const KeyTable *keys, int index, const char *name,
                               KeySet allowed) {
    lua_pushvalue(L, index);
    return start_fields(L, keys, name, allowed, 1);
}

ALWAYS_INLINE Fields fields_on_top(lua_State *L, const KeyTable *keys, const char *name, KeySet allowed) {
    if (UNLIKELY(!lua_istable(L, -1)))
        raise_type(L, -1, name, "a table");
    return start_fields(L, keys, name, allowed, 0);
}

ALWAYS_INLINE bool next_field(Fields *fields) {
    lua_State *L = fields->L;
    if (fields->seen)
        lua_pop(L, 1);
    if (!lua_next(L, -2)) {
        if (fields->pushed)
            lua_pop(L, fields->pushed);
        return false;
    }
    fields->key = key_at(L, fields->keys, -2);
    KeySet bit = (KeySet)1 << fields->key;
    if (UNLIKELY(!(fields->allowed & bit)))
        raise_key(L, -2, fields->name, fields->allowed);
    fields->seen |= bit;
    return true;
}
