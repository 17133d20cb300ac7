/* A Text's methods that tell what is in it. */
#include "bind/text/measure.h"
#include "bind/text/text.h"
#include "text/layout/search.h"

static int get_size(lua_State *L) {
    return push_size(L, &check_text(L)->layout);
}

/* A view of the lines from the argument at `index` to the one after it, which default to all. */
static Layout check_lines(lua_State *L, int index, Layout layout) {
    if (lua_isnoneornil(L, index))
        return layout;
    lua_Integer first = check_integer_in(L, index, "first", 1, layout.line_count);
    lua_Integer last = lua_isnoneornil(L, index + 1)
                           ? first
                           : check_integer_in(L, index + 1, "last", first, layout.line_count);
    layout.lines += first - 1;
    layout.line_count = (uint32_t)(last - first + 1);
    layout.box = line_rect(&layout, layout.lines);
    for (uint32_t i = 1; i < layout.line_count; i++) {
        Rect line = line_rect(&layout, &layout.lines[i]), box = layout.box; /* an empty line counts too */
        layout.box = (Rect){min_float(box.left, line.left), min_float(box.top, line.top),
                            max_float(box.right, line.right), max_float(box.bottom, line.bottom)};
    }
    return layout;
}

static int get_bounds(lua_State *L) {
    const TextObject *object = box_check(L, 1, &text_type);
    Layout layout = check_lines(L, 2, object->text.layout);
    return push_bounds(L, &layout, &object->text.content, object->text.font, &object->paint.ink);
}

static int get_least_width(lua_State *L) {
    const Text *text = check_text(L);
    return push_least_width(L, &text->content, text->font, &text->style);
}

static int get_overflow(lua_State *L) {
    return push_overflow(L, &check_text(L)->layout);
}

static int is_animated(lua_State *L) {
    const TextObject *object = box_check(L, 1, &text_type);
    lua_pushboolean(L, object->paint.has_animate ||
                           content_is_animated(&object->text.content, &object->paint.ink));
    return 1;
}

static int get_string(lua_State *L) {
    const Content *content = &check_text(L)->content;
    lua_pushlstring(L, content->text, content->length);
    return 1;
}

static int count_characters(lua_State *L) {
    uint32_t count;
    Error error;
    if (!text_characters(check_text(L), check_module(L)->layouter, &count, &error))
        raise_error(L, &error);
    lua_pushinteger(L, count);
    return 1;
}

/* The layout, fetched again after anything that may have run a finaliser. */
static const Layout *check_unchanged_layout(lua_State *L, uint64_t serial) {
    const Text *text = check_text(L);
    if (text->serial != serial)
        raise_message(L, "the text was changed by a finaliser while it was being read");
    return &text->layout;
}

static int list_lines(lua_State *L) {
    uint64_t serial = check_text(L)->serial;
    uint32_t count = check_text(L)->layout.line_count;
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        Layout layout = *check_unchanged_layout(L, serial);
        Line line = layout.lines[i];
        lua_createtable(L, 0, 8);
        set_integer(L, "first", line.first_byte + 1);
        set_integer(L, "last", line.end_byte);
        Point corner = layout_point(&layout, line.x, layout.is_vertical ? line.y + line.height : line.y);
        set_number(L, "x", corner.x);
        set_number(L, "y", corner.y);
        set_number(L, layout.is_vertical ? "height" : "width", line.width);
        set_number(L, layout.is_vertical ? "width" : "height", line.height);
        set_number(L, "baseline", layout.is_vertical ? layout.center - line.baseline : line.baseline);
        set_string(L, "direction", layout.is_vertical ? "ttb" : line.level & 1 ? "rtl" : "ltr");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static void append_glyphs(lua_State *L, uint64_t serial, Run run, uint32_t line, float baseline) {
    for (uint32_t i = run.first_glyph; i < run.first_glyph + run.glyph_count; i++) {
        const Layout *layout = check_unchanged_layout(L, serial);
        Glyph glyph = layout->glyphs[i];
        Point origin = layout_point(layout, run.x + glyph.x, baseline + glyph.y);
        bool is_turned = layout->is_vertical && run.source && !run.is_upright;
        lua_createtable(L, 0, 6);
        set_integer(L, "id", glyph.id);
        set_integer(L, "index", glyph.cluster + 1);
        set_integer(L, "line", line + 1);
        set_number(L, "x", origin.x);
        set_number(L, "y", origin.y);
        set_number(L, "advance", glyph.advance);
        if (is_turned)
            set_boolean(L, "turned", true);
        if (run.is_annotation)
            set_boolean(L, "annotation", true);
        lua_rawseti(L, -2, i + 1);
    }
}

static int list_glyphs(lua_State *L) {
    uint64_t serial = check_text(L)->serial;
    lua_createtable(L, (int)check_text(L)->layout.glyph_count, 0);
    for (uint32_t i = 0; i < check_unchanged_layout(L, serial)->line_count; i++) {
        Line line = check_text(L)->layout.lines[i];
        for (uint32_t r = line.first_run; r < line.first_run + line.run_count; r++)
            append_glyphs(L, serial, check_unchanged_layout(L, serial)->runs[r], i, line.baseline);
    }
    return 1;
}

/* Adds the string on top of the stack to the list at 2, unless the set at 3 has it, and pops it. */
static void add_once(lua_State *L) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, 3) == LUA_TNIL) {
        lua_pushvalue(L, -2);
        lua_pushboolean(L, true);
        lua_rawset(L, 3);
        lua_pushvalue(L, -2);
        lua_rawseti(L, 2, (lua_Integer)lua_rawlen(L, 2) + 1);
    }
    lua_pop(L, 2);
}

/* Pushes the character that a glyph draws, or for a glyph of ruby the whole reading. */
static void push_character(lua_State *L, const Run *run, uint32_t cluster) {
    Text *text = check_text(L);
    const Content *content = &text->content;
    if (run->is_annotation) {
        const Span *span = &content->spans[run->span];
        lua_pushstring(L, span->ruby ? content_reading(content, span) : "\xE2\x80\xA2");
        return;
    }
    uint32_t count;
    Error error;
    const uint32_t *starts = text_characters(text, check_module(L)->layouter, &count, &error);
    if (!starts)
        raise_error(L, &error);
    starts += last_not_after(starts, sizeof *starts, count, cluster);
    lua_pushlstring(L, content->text + starts[0], starts[count > 0] - starts[0]);
}

static int list_missing(lua_State *L) {
    uint64_t serial = check_text(L)->serial;
    lua_settop(L, 1);
    lua_newtable(L);
    lua_newtable(L);
    for (uint32_t r = 0; r < check_unchanged_layout(L, serial)->run_count; r++) {
        Run run = check_text(L)->layout.runs[r];
        for (uint32_t i = run.first_glyph; run.source && i < run.first_glyph + run.glyph_count; i++) {
            Glyph glyph = check_unchanged_layout(L, serial)->glyphs[i];
            if (!glyph.id) {
                push_character(L, &run, glyph.cluster);
                add_once(L);
            }
        }
    }
    lua_pop(L, 1);
    return 1;
}

const luaL_Reg text_inspecting_methods[] = {{"string", get_string},
                                            {"count", count_characters},
                                            {"size", get_size},
                                            {"bounds", get_bounds},
                                            {"lines", list_lines},
                                            {"glyphs", list_glyphs},
                                            {"leastWidth", get_least_width},
                                            {"overflow", get_overflow},
                                            {"missing", list_missing},
                                            {"isAnimated", is_animated},
                                            {NULL, NULL}};
