#include "bind/text/measure.h"

#include "bind/font/font.h"
#include "bind/text/content.h"
#include "bind/text/style.h"
#include "text/layout/bounds.h"

int push_size(lua_State *L, const Layout *layout) {
    lua_pushnumber(L, layout->box.right - layout->box.left);
    lua_pushnumber(L, layout->box.bottom - layout->box.top);
    return 2;
}

void push_rect(lua_State *L, Rect rect) {
    lua_createtable(L, 0, 4);
    set_number(L, "x", rect.left);
    set_number(L, "y", rect.top);
    set_number(L, "width", rect.right - rect.left);
    set_number(L, "height", rect.bottom - rect.top);
}

int push_overflow(lua_State *L, const Layout *layout) {
    uint8_t overflow = layout->overflow;
    lua_pushstring(L, overflow & OVERFLOW_CUT      ? "cut"
                      : overflow & OVERFLOW_BROKEN ? "broken"
                      : overflow                   ? "spills"
                                                   : NULL);
    return 1;
}

int push_least_width(lua_State *L, const Content *content, Font *font, const LayoutStyle *style) {
    float width;
    Error error;
    LayoutStyle finished = *style;
    style_add_defaults(&finished, &check_module(L)->text_defaults);
    if (!layout_least_width(check_module(L)->layouter, content, font, &finished, &width, &error))
        raise_error(L, &error);
    lua_pushnumber(L, width);
    return 1;
}

int push_bounds(lua_State *L, const Layout *layout, const Content *content, const Font *font,
                const Ink *ink) {
    Rect box = layout->box, bounds;
    Error error;
    if (!layout_ink_bounds(layout, content, font, ink, &bounds, &error) ||
        !face_store_had_memory(font_library_faces(check_module(L)->fonts), &error))
        raise_error(L, &error);
    push_rect(L, box);
    push_rect(L, bounds);
    return 2;
}

/* The arguments of a font's measuring methods, which are the font, a text and a style. */
typedef struct {
    Style style;
    Content content;
    NumberText number;
} Measured;

/* Reads no style if there is none and `needs_style` is false. */
ALWAYS_INLINE const Layout *check_layout(lua_State *L, Measured *measured, bool needs_style) {
    const Module *module = check_module(L);
    const LayoutStyle *style = NULL;
    if (needs_style || !lua_isnoneornil(L, 3) || module->has_text_defaults) {
        check_style(L, &module->keys, 3, &measured->style);
        style = finish_layout_style(module, &measured->style);
    }
    Font *font = box_check(L, 1, &font_type);
    measured->content = check_content(L, 2, &measured->number);
    Error error;
    const Layout *layout = layout_text(module->layouter, &measured->content, font, style, true, &error);
    if (!layout)
        raise_error(L, &error);
    return layout;
}

static int measure(lua_State *L) {
    Measured measured;
    return push_size(L, check_layout(L, &measured, false));
}

static int bounds(lua_State *L) {
    Measured measured;
    const Layout *layout = check_layout(L, &measured, true);
    return push_bounds(L, layout, &measured.content, box_check(L, 1, &font_type), &measured.style.paint.ink);
}

static int overflow(lua_State *L) {
    Measured measured;
    return push_overflow(L, check_layout(L, &measured, false));
}

static int least_width(lua_State *L) {
    Measured measured;
    check_style(L, &check_module(L)->keys, 3, &measured.style);
    Font *font = box_check(L, 1, &font_type);
    measured.content = check_content(L, 2, &measured.number);
    return push_least_width(L, &measured.content, font, &measured.style.layout);
}

const luaL_Reg font_measuring_methods[] = {{"measure", measure},
                                           {"bounds", bounds},
                                           {"leastWidth", least_width},
                                           {"overflow", overflow},
                                           {NULL, NULL}};
