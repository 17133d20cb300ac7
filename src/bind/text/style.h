/* Style tables. */
#pragma once

#include "bind/core/fields.h"
#include "bind/core/module.h"
#include "render/text/paint.h"

typedef struct {
    LayoutStyle layout;
    TextPaint paint;
    KeySet given;
} Style;

/* Changes the fields of `style` that the colour, table or nil at `index`, an absolute index, gives.
 * An `animate` function is only checked: it stays in the table. Values may be left on the stack. */
void read_color_or_style(lua_State *L, const KeyTable *keys, int index, Style *style);

/* A whole style from an argument that may also be a colour or nil. */
void check_style(lua_State *L, const KeyTable *keys, int index, Style *style);

/* The same for an argument that is known to be a table and no list. */
void check_style_table(lua_State *L, const KeyTable *keys, int index, Style *style);

/* What to pass to layout_text. */
static inline const LayoutStyle *layout_style_of(const Style *style) {
    return has_any_key(style->given & KEY_SET(LAYOUT_KEYS)) ? &style->layout : NULL;
}

/* What to pass to layout_text, once it has been given the module's defaults. */
static inline const LayoutStyle *finish_layout_style(const Module *module, Style *style) {
    if (LIKELY(!module->has_text_defaults))
        return layout_style_of(style);
    style_add_defaults(&style->layout, &module->text_defaults);
    return &style->layout;
}

/* These read the value on top of the stack, for text, shapes and images alike. */
float check_opacity(lua_State *L);
/* A number, or {x, y}. */
Point check_scale(lua_State *L);
/* A name such as "topright", or {x, y} in fractions of the box. `kind` is NULL where there is no baseline. */
Point check_anchor(lua_State *L, uint8_t *kind);
Outline check_outline(lua_State *L, const KeyTable *keys, const char *name);
void check_gradient(lua_State *L, const KeyTable *keys, Color *from, Color *to, uint8_t *horizontal);
void read_language(lua_State *L, LayoutStyle *style);
void check_language(lua_State *L, int index, LanguageTag tag);
/* Returns false for a field that is not among INK_KEYS. */
bool read_ink_field(const Fields *fields, Ink *ink);
/* A list of exactly `count` numbers. */
void check_numbers(lua_State *L, const char *name, int count, float *numbers);
