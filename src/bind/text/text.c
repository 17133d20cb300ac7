#include "bind/text/text.h"

#include "bind/font/font.h"
#include "bind/text/content.h"

static void release_text(void *object) {
    text_free(&((TextObject *)object)->text);
    free(object);
}

const BoxType text_type = {"bonsai.Text", "text", release_text};

static void set_text(lua_State *L, Text *text, const Content *content, Font *font, const LayoutStyle *style) {
    Error error;
    if (!text_set(text, check_module(L)->layouter, content, font, style, &error))
        raise_error(L, &error);
}

/* Reads a style, and pushes its `animate` function or nil. */
static void check_text_style(lua_State *L, int index, Style *style) {
    check_style(L, &check_module(L)->keys, index, style);
    if (style->paint.has_animate)
        lua_getfield(L, index, "animate");
    else
        lua_pushnil(L);
}

/* Gives the Text at `text` the links of the content at `content`. */
static void take_links(lua_State *L, int text, int content) {
    if (lua_isuserdata(L, content))
        lua_getiuservalue(L, content, 1);
    else
        lua_pushnil(L);
    lua_setiuservalue(L, text, TEXT_LINKS);
}

static int new_text(lua_State *L) {
    lua_settop(L, 3);
    Box *box = box_push(L, &text_type, TEXT_LINKS);
    Style style;
    check_text_style(L, 3, &style);
    lua_setiuservalue(L, 4, TEXT_ANIMATE);

    Font *font = check_font_or_default(L, 2);
    NumberText number;
    Content content = check_content(L, 1, &number);
    Error error;
    TextObject *object = box->object = allocate(1, sizeof *object, &error);
    if (!object)
        raise_error(L, &error);
    object->paint = style.paint;
    set_text(L, &object->text, &content, font, &style.layout);
    take_links(L, 4, 1);
    charge_collector(L, sizeof *object + content_size(&content) + object->text.layout_memory.capacity);
    return 1;
}

static int set_content(lua_State *L) {
    Text *text = check_text(L);
    NumberText number;
    Content content = check_content(L, 2, &number);
    set_text(L, text, &content, text->font, &text->style);
    take_links(L, 1, 2);
    return 0;
}

static int set_font(lua_State *L) {
    Text *text = check_text(L);
    set_text(L, text, &text->content, check_font_or_default(L, 2), &text->style);
    return 0;
}

static int set_style(lua_State *L) {
    lua_settop(L, 2);
    Style style;
    check_text_style(L, 2, &style);
    TextObject *object = box_check(L, 1, &text_type);
    set_text(L, &object->text, &object->text.content, object->text.font, &style.layout);
    object->paint = style.paint;
    lua_setiuservalue(L, 1, TEXT_ANIMATE);
    return 0;
}

static int list_breaks(lua_State *L) {
    static const char *const kinds[] = {"character", "word", "line", "sentence", NULL};
    BreakKind kind = (BreakKind)check_choice(L, 2, "kind", kinds);
    LayoutStyle style = check_module(L)->text_defaults;
    lua_settop(L, 3);
    if (!lua_isnil(L, 3))
        check_language(L, 3, style.language);
    NumberText number;
    /* Only making a table can run a finaliser; filling one cannot. */
    lua_newtable(L);
    Content content = check_content(L, 1, &number);
    uint32_t count;
    Error error;
    const uint32_t *offsets =
        layout_breaks(check_module(L)->layouter, &content, kind, style.language, &count, &error);
    if (!offsets)
        raise_error(L, &error);
    for (uint32_t i = 0; i <= count; i++) {
        lua_pushinteger(L, offsets[i] + 1);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

const luaL_Reg text_functions[] = {{"newText", new_text}, {"breaks", list_breaks}, {NULL, NULL}};

const luaL_Reg text_setting_methods[] = {
    {"set", set_content}, {"setFont", set_font}, {"setStyle", set_style}, {NULL, NULL}};
