/* bonsai.setLanguage and bonsai.setPseudoLanguage, which reach all text. */
#include "bind/text/defaults.h"

#include "bind/text/style.h"

static const char *const pseudo_names[] = {PSEUDO_NAMES, NULL};

static void note_defaults(Module *module) {
    module->has_text_defaults = module->text_defaults.language[0] || module->text_defaults.pseudo;
}

void set_default_language(Module *module, const LanguageTag language) {
    memcpy(module->text_defaults.language, language, sizeof(LanguageTag));
    note_defaults(module);
}

static int get_language(lua_State *L) {
    const char *language = check_module(L)->text_defaults.language;
    lua_pushstring(L, language[0] ? language : NULL);
    return 1;
}

static int set_language(lua_State *L) {
    LanguageTag language = {0};
    if (!lua_isnoneornil(L, 1))
        check_language(L, 1, language);
    get_language(L);
    set_default_language(check_module(L), language);
    return 1;
}

static int get_pseudo_language(lua_State *L) {
    uint8_t pseudo = check_module(L)->text_defaults.pseudo;
    lua_pushstring(L, pseudo ? pseudo_names[pseudo - 1] : NULL);
    return 1;
}

static int set_pseudo_language(lua_State *L) {
    int pseudo = lua_isnoneornil(L, 1) ? PSEUDO_NONE : check_choice(L, 1, "kind", pseudo_names) + 1;
    get_pseudo_language(L);
    Module *module = check_module(L);
    module->text_defaults.pseudo = (uint8_t)pseudo;
    note_defaults(module);
    return 1;
}

void open_text_defaults(lua_State *L) {
    static const luaL_Reg functions[] = {{"language", get_language},
                                         {"setLanguage", set_language},
                                         {"pseudoLanguage", get_pseudo_language},
                                         {"setPseudoLanguage", set_pseudo_language},
                                         {NULL, NULL}};
    Module *module = check_module(L);
    layouter_use_defaults(module->layouter, &module->text_defaults);
    add_functions(L, functions);
}
