/* bonsai.sortOrder. */
#include "text/unicode/sorting.h"

#include "bind/text/content.h"
#include "bind/text/markup.h"
#include "bind/text/private_box.h"

#include <limits.h>

enum { VALUES = 1, OPTIONS };

static void release_sorter(void *sorter) {
    sorter_free(sorter);
    free(sorter);
}

static const BoxType sorter_type = {"bonsai.Sorter", "sorter", release_sorter};

/* Adds the value on top of the stack. */
static bool add_to_sorter(lua_State *L, Sorter *sorter, Error *error) {
    int type = lua_type(L, -1);
    if (type == LUA_TNUMBER)
        return sorter_add_number(sorter, lua_tonumber(L, -1), error);
    if (type != LUA_TSTRING && !box_test(L, -1, &markup_type))
        return sorter_add_blank(sorter, error);
    NumberText unused;
    Content content = check_content_of_type(L, -1, type, &unused);
    return sorter_add_text(sorter, content.text, content.length, error);
}

/* Appends to the list on top of the stack, which has `*length` items. */
static void append_indices(lua_State *L, const SortEntry *entries, size_t count, int *length) {
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(L, (lua_Integer)entries[i].index + 1);
        lua_rawseti(L, -2, ++*length);
    }
}

static int sort_order(lua_State *L) {
    static const char *const keys[] = {"descending", NULL};
    if (!lua_istable(L, VALUES) || lua_rawlen(L, VALUES) > INT_MAX)
        raise_type(L, VALUES, "values", "a list");
    bool is_descending = false;
    if (!lua_isnoneornil(L, OPTIONS)) {
        check_option_keys(L, OPTIONS, "options", keys);
        is_descending = boolean_option(L, OPTIONS, "descending", false);
    }
    int count = (int)lua_rawlen(L, VALUES), length = 0;
    Error error;
    Box *box = box_push(L, &sorter_type, 0);
    Sorter *sorter = box->object = allocate(1, sizeof *sorter, &error);
    bool is_going = sorter && sorter_start(sorter, is_descending, &error);
    for (int i = 0; i < count && is_going; i++) {
        lua_rawgeti(L, VALUES, i + 1);
        is_going = add_to_sorter(L, sorter, &error);
        lua_pop(L, 1);
    }
    if (!is_going || !sorter_sort(sorter, &error))
        raise_error(L, &error);
    lua_createtable(L, count, 0);
    append_indices(L, sorter->numbers.items, sorter->numbers.count, &length);
    append_indices(L, sorter->texts.items, sorter->texts.count, &length);
    append_indices(L, sorter->blanks.items, sorter->blanks.count, &length);
    box_close(box);
    return 1;
}

void open_sorting(lua_State *L) {
    static const luaL_Reg functions[] = {{"sortOrder", sort_order}, {NULL, NULL}};
    add_functions(L, functions);
    register_plain_type(L, &sorter_type);
}
