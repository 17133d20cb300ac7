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

/* A set has a bit for each key. Its size is a power of two, and |, & and ~ work on it. */
enum { KEY_SET_WORDS = 2 << (31 - __builtin_clz(KEY_COUNT / 64 | 1)) };
typedef uint64_t KeySet __attribute__((vector_size(KEY_SET_WORDS * 8), aligned(8)));

#define NO_KEYS ((KeySet){0})

ALWAYS_INLINE KeySet set_of_key(Key key) {
    KeySet set = NO_KEYS;
    set[key / 64] = (uint64_t)1 << key % 64;
    return set;
}

#define KEY_BIT(name) set_of_key(KEY_##name)
#define OR_KEY_BIT(name, ...) | KEY_BIT(name)
/* The keys of one of the lists in text/style_keys.h. */
#define KEY_SET(LIST) (NO_KEYS LIST(OR_KEY_BIT, SKIP_ROW))

ALWAYS_INLINE bool has_key(KeySet set, Key key) {
    return set[key / 64] >> key % 64 & 1;
}

/* Word by word, so that the empty words of a constant set cost nothing. */
ALWAYS_INLINE bool share_a_key(KeySet a, KeySet b) {
    uint64_t shared = 0;
    for (int i = 0; i < KEY_SET_WORDS; i++)
        shared |= a[i] & b[i];
    return shared;
}

ALWAYS_INLINE bool has_any_key(KeySet set) {
    return share_a_key(set, set);
}

enum { KEY_SLOT_COUNT = KEY_SET_WORDS * 128 };

/* An empty slot has no address and no bit. */
typedef struct {
    const void *address;
    Key key;
    KeySet bit;
} KeySlot;

typedef struct {
    KeySlot slots[KEY_SLOT_COUNT];
} KeyTable;

extern const char *const key_names[KEY_COUNT];

/* Fills the table, and pushes a Lua table that anchors its strings for as long as it is kept. */
void key_table_init(lua_State *L, KeyTable *table);

ALWAYS_INLINE size_t key_slot_of(const void *address) {
    return (size_t)(((uint64_t)(uintptr_t)address * 0x9E3779B97F4A7C15u) / (UINT64_MAX / KEY_SLOT_COUNT + 1));
}

/* An empty slot if the value is none of the keys. */
ALWAYS_INLINE const KeySlot *key_at(lua_State *L, const KeyTable *table, int index) {
    const void *address = value_to_pointer(L, index);
    size_t slot = key_slot_of(address);
    while (UNLIKELY(table->slots[slot].address != address) && table->slots[slot].address)
        slot = (slot + 1) % KEY_SLOT_COUNT;
    return &table->slots[slot];
}

/* Says that the key at `index` is not in `allowed`. */
_Noreturn void raise_key(lua_State *L, int index, const char *name, KeySet allowed);
