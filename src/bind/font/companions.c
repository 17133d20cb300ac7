#include "bind/font/companions.h"

#include "bind/core/args.h"
#include "font/language.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const family_keys[] = {FAMILY_OPTION_KEYS};

int push_companion_options(lua_State *L, int options) {
    int first = lua_gettop(L) + 1;
    luaL_checkstack(L, LUA_MINSTACK, "reading options");
    for (size_t i = 0; i < COUNT_OF(family_keys); i++)
        lua_getfield(L, options, family_keys[i]);
    lua_getfield(L, options, "fallback");
    return first;
}

static const Font *check_open_font(lua_State *L, int index, const char *what) {
    const Box *box = box_test(L, index, &font_type);
    if (!box || !box->object)
        raise_message(L, "%s must be an open font, got %s", what,
                      box ? "a closed one" : luaL_typename(L, index));
    return box->object;
}

/* `name` is the list's, for errors. */
static void add_list(lua_State *L, int list, const char *name, hb_language_t language, Fallback *storage,
                     size_t *count) {
    size_t length = lua_rawlen(L, list);
    if (length > MAX_FALLBACKS - *count)
        raise_message(L, "'fallback' has more than the limit of %d fonts", MAX_FALLBACKS);
    for (size_t i = 1; i <= length; i++) {
        char what[128];
        snprintf(what, sizeof what, "entry %zu of '%s'", i, name);
        lua_rawgeti(L, list, (lua_Integer)i);
        storage[(*count)++] = (Fallback){check_open_font(L, -1, what), language};
        lua_pop(L, 1);
    }
}

static hb_language_t check_language_key(lua_State *L, const char *key) {
    size_t length = strcspn(key, "-_");
    hb_language_t language =
        length >= 2 && length <= 3 && strlen(key) < 32 ? hb_language_from_string(key, -1) : NULL;
    if (!*likely_tag(language).language)
        raise_message(
            L, "unknown key '%.40s' in 'fallback': use 'system', or a language such as \"ja\" or \"zh-Hant\"",
            key);
    return language;
}

/* Reads the key and the value on top of the stack. */
static void read_named_entry(lua_State *L, FontCompanions *companions, Fallback *storage) {
    const char *key = lua_tostring(L, -2);
    if (strcmp(key, "system") == 0) {
        companions->no_system = !check_boolean(L, -1, "fallback.system");
        return;
    }
    hb_language_t language = check_language_key(L, key);
    char name[64];
    snprintf(name, sizeof name, "fallback.%s", key);
    if (!lua_istable(L, -1))
        raise_type(L, -1, name, "a list of fonts");
    /* A table's keys come in no fixed order, so the lists are kept in the order of their tags. */
    Fallback list[MAX_FALLBACKS];
    size_t start = companions->fallback_count, at = start;
    add_list(L, lua_gettop(L), name, language, storage, &companions->fallback_count);
    size_t length = companions->fallback_count - start;
    while (at && storage[at - 1].language &&
           strcmp(hb_language_to_string(storage[at - 1].language), hb_language_to_string(language)) > 0)
        at--;
    memcpy(list, storage + start, length * sizeof *list);
    memmove(storage + at + length, storage + at, (start - at) * sizeof *list);
    memcpy(storage + at, list, length * sizeof *list);
}

static void read_fallbacks(lua_State *L, int table, FontCompanions *companions, Fallback *storage) {
    if (!lua_toboolean(L, table)) {
        companions->no_system = !lua_isnil(L, table);
        return;
    }
    if (!lua_istable(L, table))
        raise_type(L, table, "fallback", "a list of fonts, or false");
    add_list(L, table, "fallback", HB_LANGUAGE_INVALID, storage, &companions->fallback_count);
    lua_Number length = (lua_Number)companions->fallback_count;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING)
            read_named_entry(L, companions, storage);
        else if (!(lua_tonumber(L, -2) >= 1 && lua_tonumber(L, -2) <= length))
            raise_message(L, "entry %.0f of 'fallback' must be an open font, got nil", length + 1);
}

FontCompanions check_companions(lua_State *L, int first, Fallback storage[MAX_FALLBACKS]) {
    FontCompanions companions = {.fallbacks = storage};
    for (int i = 0; i < (int)COUNT_OF(family_keys); i++) {
        char what[32];
        snprintf(what, sizeof what, "'%s'", family_keys[i]);
        companions.family[i] = lua_isnil(L, first + i) ? NULL : check_open_font(L, first + i, what);
    }
    read_fallbacks(L, first + (int)COUNT_OF(family_keys), &companions, storage);
    return companions;
}
