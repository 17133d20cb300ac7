/* Walks an option table, and then what it inherits:
 *
 *     Fields fields = fields_on_top(L, keys, "a shadow", allowed);
 *     while (next_field(&fields))
 *         ...fields.key, with its value on top of the stack...
 *
 * The loop's body may leave values on the stack. The walk ends with the stack as it found it. */
#pragma once

#include "bind/core/keys.h"

typedef struct {
    lua_State *L;
    const KeyTable *keys;
    const char *name;
    KeySet allowed, seen;
    int table;
    int key_index;              /* where lua_next's key lies; once `bases` > 0, the base lies below it */
    int bases;                  /* how many have been entered */
    bool allows_list, has_list; /* a list beside its options */
    bool has_started;
    Key key;
    size_t cursor; /* for table_next */
} Fields;

/* The value at `index`, an absolute index, is known to be a table. 0 stands for the top of the stack. */
ALWAYS_INLINE Fields fields_of(lua_State *L, const KeyTable *keys, int index, const char *name,
                               KeySet allowed) {
    int top = stack_top(L);
    stack_push_nil(L);
    return (Fields){L, keys, name, allowed, .table = index ? index : top, .key_index = top + 1};
}

ALWAYS_INLINE Fields fields_on_top(lua_State *L, const KeyTable *keys, const char *name, KeySet allowed) {
    if (UNLIKELY(value_type(L, -1) != LUA_TTABLE))
        raise_type(L, -1, name, "a table");
    return fields_of(L, keys, 0, name, allowed);
}

/* Takes the key and value on top of the stack if the key is among `wanted`. */
ALWAYS_INLINE bool take_field(Fields *fields, KeySet wanted) {
    const KeySlot *slot = key_at(fields->L, fields->keys, -2);
    if (!share_a_key(slot->bit, wanted))
        return false;
    fields->key = slot->key;
    fields->seen |= slot->bit;
    return true;
}

/* For a key that is no option. Raises unless it belongs to the table's list or its value is the table itself.
 * Pops the value, and returns whether it was of the list. */
bool pass_over_field(Fields fields);

bool next_inherited_field(Fields *fields);

/* Works on a copy, so that the caller's walk can stay in registers. */
ALWAYS_INLINE bool inherit_field(Fields *fields) {
    Fields copy = *fields;
    bool has_field = next_inherited_field(&copy);
    fields->seen = copy.seen;
    fields->key_index = copy.key_index;
    fields->bases = copy.bases;
    fields->key = copy.key;
    return has_field;
}

ALWAYS_INLINE bool next_field(Fields *fields) {
    lua_State *L = fields->L;
    if (LIKELY(!fields->bases)) {
        if (fields->has_started)
            stack_lower_top(L, fields->key_index);
        fields->has_started = true;
        for (; table_next(L, fields->table, &fields->cursor); fields->has_list |= pass_over_field(*fields))
            if (LIKELY(take_field(fields, fields->allowed)))
                return true;
        if (!share_a_key(fields->allowed, ~fields->seen) || LIKELY(!table_push_metatable(L, fields->table)))
            return false;
    }
    return inherit_field(fields);
}
