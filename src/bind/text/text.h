#pragma once

#include "bind/text/style.h"
#include "text/layout/retained.h"

typedef struct {
    Text text;
    TextPaint paint; /* what drawing starts from */
} TextObject;

/* Its object is a TextObject. */
extern const BoxType text_type;

/* The userdata's user values: its style's `animate` function and its markup's links, or nil. */
enum { TEXT_ANIMATE = 1, TEXT_LINKS };

/* The text that a method was called on. */
static inline Text *check_text(lua_State *L) {
    return &((TextObject *)box_check(L, 1, &text_type))->text;
}

extern const luaL_Reg text_functions[], text_setting_methods[], text_inspecting_methods[],
    text_caret_methods[];
