/* The keys of the option tables that are read on every drawing call. Lua keeps one copy of each short
 * string, so with that copy anchored a key is known by its address alone. */
#pragma once

#include "bind/core/args.h"
#include "text/style_keys.h"

/* The keys that no text style has. */
// clang-format off
#define OTHER_KEYS(X)                                                                                        \
    X(x) X(y) X(blur) X(radius) X(from) X(to) X(horizontal) X(border) X(source) X(flipX) X(flipY) X(filter)  \
    X(slice) X(cap) X(font) X(icon) X(style) X(link) X(event) X(ruby) X(dots) X(nobr) X(indent) X(isolate)  \
    X(pause) X(speed)
// clang-format on

#define ALL_KEYS(X) INK_KEYS(X, SKIP_ROW) LAYOUT_KEYS(X, SKIP_ROW) PAINT_KEYS(X, SKIP_ROW) OTHER_KEYS(X)

#define KEY_CONSTANT(name, ...) KEY_##name,
typedef enum { ALL_KEYS(KEY_CONSTANT) KEY_COUNT } Key;

typedef unsigned __int128 KeySet;
#define KEY_BIT(name) ((KeySet)1 << KEY_##name)
#define NO_KEYS ((KeySet){0})
#define OR_KEY_BIT(name, ...) | KEY_BIT(name)
/* The keys of one of the lists in text/style_keys.h. */
#define KEY_SET(LIST) (NO_KEYS LIST(OR_KEY_BIT, SKIP_ROW))

ALWAYS_INLINE bool has_key(KeySet set, Key key) {
    return set >> key & 1;
}

ALWAYS_INLINE bool has_any_key(KeySet set) {
    return set;
}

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
