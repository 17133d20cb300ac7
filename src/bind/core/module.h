/* What one Lua state's copy of the module owns. It is the first upvalue of every function of ours. */
#pragma once

#include "bind/core/box.h"
#include "bind/core/keys.h"
#include "font/font.h"
#include "text/layout/layout.h"
#include "text/style.h"

typedef struct {
    FontLibrary *fonts;
    Layouter *layouter;
    Font *default_font;        /* NULL until it is needed */
    LayoutStyle text_defaults; /* what bonsai.setLanguage and bonsai.setPseudoLanguage have set */
    bool has_text_defaults;
    KeyTable keys;
} Module;

/* Raises in a finaliser that runs after the module's own, as the Lua state closes. */
static inline Module *module_in(lua_State *L, const Box *box) {
    if (UNLIKELY(!box->object))
        raise_message(L, "bonsai has shut down");
    return box->object;
}

static inline Module *check_module(lua_State *L) {
    return module_in(L, lua_touserdata(L, lua_upvalueindex(1)));
}

/* Pushes the box of a new module. */
void module_push(lua_State *L);
