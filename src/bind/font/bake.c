/* font:bake. */
#include "bind/font/methods.h"

#include "bake/bake.h"
#include "base/limits.h"
#include "bind/text/style.h"

enum { FONT = 1, PATH, OPTIONS, PROGRESS, CHARS };
enum { LARGEST_PAGE = 8192, WIDEST_PADDING = 256, PROGRESS_CALLS = 100 };

static void release_baker(void *object) {
    baker_destroy(object);
}

const BoxType baker_type = {"bonsai.Baker", "baking job", release_baker};

static void push_printable_ascii(lua_State *L) {
    char characters['~' - ' ' + 1];
    for (size_t i = 0; i < sizeof characters; i++)
        characters[i] = (char)(' ' + i);
    lua_pushlstring(L, characters, sizeof characters);
}

/* Pushes PROGRESS and CHARS. A size of 0 is the font's. */
static BakeOptions read_options(lua_State *L) {
    static const char *const keys[] = {"chars",   "size",     "pageSize", "padding",
                                       "outline", "language", "progress", NULL};
    BakeOptions options = {0};
    check_option_keys(L, OPTIONS, "bake's options", keys);
    options.size = number_option(L, OPTIONS, "size", 1, MAX_FONT_SIZE, 0);
    options.page_size = (int)integer_option(L, OPTIONS, "pageSize", 1, LARGEST_PAGE, 0);
    options.padding = (int)integer_option(L, OPTIONS, "padding", 0, WIDEST_PADDING, 1);
    if (push_option(L, OPTIONS, "outline"))
        options.outline = check_outline(L, &check_module(L)->keys, "outline");
    if (push_option(L, OPTIONS, "language")) {
        LayoutStyle style;
        read_language(L, &style);
        options.language = hb_language_from_string(style.language, -1);
    }
    lua_settop(L, OPTIONS);
    if (lua_getfield(L, OPTIONS, "progress") != LUA_TNIL && !lua_isfunction(L, PROGRESS))
        raise_type(L, PROGRESS, "progress", "a function");
    if (!push_option(L, OPTIONS, "chars"))
        push_printable_ascii(L);
    int32_t size;
    options.chars = check_text_bytes(L, CHARS, "chars", &size);
    options.chars_size = (size_t)size;
    return options;
}

/* An error closes the job first, which removes its unfinished files at once. */
static void run_to_end(lua_State *L, Box *box) {
    Baker *baker = box->object;
    const BakeReport *report = baker_report(baker);
    for (int told = -1; report->progress < 1;) {
        Error error;
        if (!baker_step(baker, &error)) {
            box_close(box);
            raise_error(L, &error);
        }
        int reached = (int)(report->progress * PROGRESS_CALLS);
        if (reached == told || lua_isnil(L, PROGRESS))
            continue;
        told = reached;
        lua_pushvalue(L, PROGRESS);
        lua_pushnumber(L, report->progress);
        if (lua_pcall(L, 1, 0, 0) != 0) {
            box_close(box);
            lua_error(L);
        }
    }
}

static void push_report(lua_State *L, const BakeReport *report) {
    lua_createtable(L, 0, 4);
    set_integer(L, "glyphs", (lua_Integer)report->glyph_count);
    set_integer(L, "kernings", (lua_Integer)report->kerning_count);
    set_integer(L, "pages", (lua_Integer)report->page_count);
    lua_pushlstring(L, report->missing.items, report->missing.count);
    lua_setfield(L, -2, "missing");
}

static int bake(lua_State *L) {
    box_check(L, FONT, &font_type);
    const char *path = check_c_string(L, PATH, "path");
    lua_settop(L, OPTIONS);
    if (lua_isnil(L, OPTIONS)) {
        lua_newtable(L);
        lua_replace(L, OPTIONS);
    }
    BakeOptions options = read_options(L);
    Box *box = box_push(L, &baker_type, 0);
    Font *font = box_check(L, FONT, &font_type);
    if (options.size == 0)
        options.size = font->size;
    Error error;
    Baker *baker = box->object = baker_create(font, path, &options, &error);
    if (!baker)
        raise_error(L, &error);
    run_to_end(L, box);
    push_report(L, baker_report(baker));
    box_close(box);
    return 1;
}

const luaL_Reg font_bake_methods[] = {{"bake", bake}, {NULL, NULL}};
