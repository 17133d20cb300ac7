#include "bind/text/hyphenation.h"

#include "bind/core/args.h"
#include "bind/core/module.h"
#include "bind/core/reader.h"
#include "bind/text/private_box.h"

#include <stdlib.h>

enum { PATH = 1, OPTIONS };

static void release_all(void *first) {
    hyphenation_free_all(first);
}

/* One box in the registry owns every file's patterns, and a script's boxes only point at them. */
static const BoxType owner_type = {"bonsai.Hyphenations", "list of hyphenation dictionaries", release_all};

static void release_nothing(void *hyphenation) {
    (void)hyphenation;
}

static const BoxType hyphenation_type = {"bonsai.Hyphenation", "hyphenation dictionary", release_nothing};

const Hyphenation *check_hyphenation(lua_State *L, int index) {
    if (!box_test(L, index, &hyphenation_type))
        raise_type(L, index, "hyphenation", "what bonsai.loadHyphenation returns");
    return box_check(L, index, &hyphenation_type);
}

static int load_hyphenation(lua_State *L) {
    const char *path = check_c_string(L, PATH, "path");
    bool has_options = !lua_isnoneornil(L, OPTIONS);
    if (has_options)
        check_option_keys(L, OPTIONS, "options", (const char *const[]){"data", NULL});
    check_module(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &owner_type);
    Box *owner = lua_touserdata(L, -1), *box = box_push(L, &hyphenation_type, 0);
    int result = lua_gettop(L);
    Bytes file = check_file(L, path, has_options ? OPTIONS : 0);
    Error error;
    Hyphenation *first = owner->object;
    box->object = hyphenation_open(&first, file.data, file.size, &error);
    owner->object = first;
    free(file.data);
    if (!box->object) {
        error_prefix(&error, "cannot load hyphenation '%s'", path);
        raise_error(L, &error);
    }
    lua_settop(L, result);
    return 1;
}

void open_hyphenation(lua_State *L) {
    static const luaL_Reg functions[] = {{"loadHyphenation", load_hyphenation}, {NULL, NULL}};
    add_functions(L, functions);
    register_plain_type(L, &hyphenation_type);
    keep_in_registry(L, &owner_type);
}
