#pragma once

#include "bind/core/module.h"

/* What bonsai.setLanguage does. An empty tag stands for none. */
void set_default_language(Module *module, const LanguageTag language);

/* Adds its functions to the module's table, which is on top of the stack. */
void open_text_defaults(lua_State *L);
