/* win:renderText, as each path's function table has it, and win:preload. */
#include "bind/color.h"
#include "bind/content.h"
#include "bind/font.h"
#include "bind/text.h"
#include "bind/window.h"
#include "draw/motion.h"

enum { ARG_WINDOW = 1, ARG_X, ARG_Y, ARG_TEXT, ARG_FONT, ARG_STYLE };

/* Fetches the C objects, so no Lua code may run between this and their use. `style` is already read. */
static TextRequest request_at(lua_State *L, int index, const Style *style, NumberText *number) {
    TextRequest request = {.layouter = check_module(L)->layouter, .paint = &style->paint};
    if (box_test(L, index, &text_type)) {
        request.retained = &((TextObject *)box_check(L, index, &text_type))->text;
        request.content = request.retained->content;
        request.font = request.retained->font;
    } else {
        request.content = check_content(L, index, number);
        request.font = check_font_or_default(L, index + 1);
        request.style = layout_style_of(style);
    }
    return request;
}

/* A Text starts from its own style. Returns where the style argument is. */
static int read_retained_style(lua_State *L, int index, Style *style) {
    const TextObject *object = box_check(L, index, &text_type);
    LayoutStyle own = object->text.style;
    *style = (Style){.layout = own, .paint = object->paint};
    if (box_test(L, index + 1, &font_type))
        raise_message(L, "a Text has its own font: pass a color or a style after it");
    read_color_or_style(L, &check_module(L)->keys, index + 1, style);
    if (!same_bytes(&own, &style->layout, sizeof own))
        raise_message(L, "a Text is laid out already: give its size, width and other layout keys to newText "
                         "or text:setStyle");
    return index + 1;
}

static int read_style(lua_State *L, int index, Style *style) {
    if (box_test(L, index, &text_type))
        return read_retained_style(L, index, style);
    check_style(L, &check_module(L)->keys, index + 2, style);
    return index + 2;
}

static float motion_number(lua_State *L, int index, const char *name, float absent) {
    return lua_isnil(L, index) ? absent : check_finite(L, index, name);
}

static Motion call_animate(lua_State *L, int function, uint32_t character, float time) {
    lua_pushvalue(L, function);
    lua_pushinteger(L, (lua_Integer)character + 1);
    lua_pushnumber(L, time);
    lua_call(L, 2, 6);
    Motion motion = {motion_number(L, -6, "animate's x", 0),
                     motion_number(L, -5, "animate's y", 0),
                     motion_number(L, -4, "animate's scale", 1),
                     motion_number(L, -3, "animate's rotation", 0),
                     clamp_float(motion_number(L, -1, "animate's opacity", 1), 0, 1),
                     .has_color = !lua_isnil(L, -2)};
    if (motion.has_color)
        motion.color = check_color(L, -2, "animate's color");
    lua_pop(L, 6);
    return motion;
}

/* The registry keeps one array between calls, so that animating makes no garbage. It is out of the registry
 * while in use, since the callback may draw animated text itself. */
static const char spare_motions_key = 0;

static Motion *push_motions(lua_State *L, uint32_t count) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &spare_motions_key) != LUA_TUSERDATA ||
        lua_rawlen(L, -1) < count * sizeof(Motion)) {
        lua_pop(L, 1);
        lua_newuserdatauv(L, (count + 64) * sizeof(Motion), 0);
    }
    lua_pushboolean(L, false);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &spare_motions_key);
    return lua_touserdata(L, -1);
}

/* The function is on top of the stack. The motions last until Lua code next runs. */
static const Motion *collect_motions(lua_State *L, const Style *style, uint32_t *count) {
    int function = lua_gettop(L);
    NumberText number;
    TextRequest request = request_at(L, ARG_TEXT, style, &number);
    Error error;
    if (!request_characters(&request, count, &error))
        raise_error(L, &error);
    if (style->paint.reveal < (float)*count)
        *count = (uint32_t)ceilf(style->paint.reveal);
    Motion *motions = push_motions(L, *count);
    for (uint32_t i = 0; i < *count; i++)
        motions[i] = call_animate(L, function, i, style->paint.time);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &spare_motions_key);
    return motions;
}

static bool push_animate(lua_State *L, int style_index, const Style *style) {
    if (style->given & KEY_BIT(animate))
        return lua_getfield(L, style_index, "animate") == LUA_TFUNCTION;
    return style_index == ARG_FONT && lua_getiuservalue(L, ARG_TEXT, 1) == LUA_TFUNCTION;
}

static NEVER_INLINE int render_styled_text(lua_State *L, float x, float y) {
    Style style;
    int style_index = read_style(L, ARG_TEXT, &style);
    const Motion *motions = NULL;
    uint32_t motion_count = 0;
    WindowObject *object = check_window(L, ARG_WINDOW);
    if (isnan(style.paint.time))
        style.paint.time = (float)window_object_time(object);
    if (style.given & KEY_BIT(animate) || style_index == ARG_FONT) {
        lua_settop(L, ARG_STYLE);
        if (push_animate(L, style_index, &style))
            motions = collect_motions(L, &style, &motion_count);
        object = check_window(L, ARG_WINDOW);
    }
    NumberText number;
    TextRequest request = request_at(L, ARG_TEXT, &style, &number);
    request.motions = motions;
    request.motion_count = motion_count;
    Error error;
    if (!draw_text(object->renderer, x, y, &request, &error))
        raise_error(L, &error);
    return 0;
}

/* A string, a font and a colour on a window of the function's own path run no Lua code and skip the rest. */
ALWAYS_INLINE int render_text(lua_State *L, const BoxType *own_type) {
    const Box *box = box_test(L, ARG_WINDOW, own_type);
    WindowObject *object = box ? box->object : NULL;
    if (UNLIKELY(!object || object->may_have_resized))
        object = check_window(L, ARG_WINDOW);
    float x = check_finite(L, ARG_X, "x"), y = check_finite(L, ARG_Y, "y");
    int style_type = lua_type(L, ARG_STYLE);
    Color color = COLOR_WHITE;
    if (lua_type(L, ARG_TEXT) == LUA_TUSERDATA ||
        (style_type > LUA_TNIL && !read_color_unless_style(L, ARG_STYLE, style_type, "color", &color)))
        return render_styled_text(L, x, y);

    NumberText number;
    Content content = check_content(L, ARG_TEXT, &number);
    Font *font = check_font_or_default(L, ARG_FONT);
    Error error;
    if (UNLIKELY(!draw_label(object->renderer, check_module(L)->layouter, x, y, content.text, content.length,
                             font, color, &error)))
        raise_error(L, &error);
    return 0;
}

static int render_text_on_geometry(lua_State *L) {
    return render_text(L, &geometry_window_type);
}

static int render_text_on_immediate(lua_State *L) {
    return render_text(L, &immediate_window_type);
}

static int preload(lua_State *L) {
    Style style;
    read_style(L, 2, &style);
    Renderer *renderer = check_window(L, 1)->renderer;
    NumberText number;
    TextRequest request = request_at(L, 2, &style, &number);
    Error error;
    if (!preload_text(renderer, &request, &error))
        raise_error(L, &error);
    return 0;
}

const luaL_Reg geometry_text_methods[] = {
    {"renderText", render_text_on_geometry}, {"preload", preload}, {NULL, NULL}};
const luaL_Reg immediate_text_methods[] = {
    {"renderText", render_text_on_immediate}, {"preload", preload}, {NULL, NULL}};
