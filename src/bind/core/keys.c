#include "bind/core/keys.h"

#define KEY_NAME(name, ...) #name,
const char *const key_names[KEY_COUNT] = {ALL_KEYS(KEY_NAME)};

void key_table_init(lua_State *L, KeyTable *table) {
    lua_createtable(L, KEY_COUNT, 0);
    for (int key = 0; key < KEY_COUNT; key++) {
        lua_pushstring(L, key_names[key]);
        const void *address = lua_topointer(L, -1);
        lua_rawseti(L, -2, key + 1);
        size_t slot = key_slot_of(address);
        while (table->slots[slot].address)
            slot = (slot + 1) % KEY_SLOT_COUNT;
        table->slots[slot] = (KeySlot){address, (Key)key, set_of_key((Key)key)};
    }
}

void raise_key(lua_State *L, int index, const char *name, KeySet allowed) {
    const char *names[KEY_COUNT + 1] = {0};
    for (int key = 0, count = 0; key < KEY_COUNT; key++)
        if (has_key(allowed, (Key)key))
            names[count++] = key_names[key];
    raise_unknown_key(L, index, name, names);
}
