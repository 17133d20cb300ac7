/* win:renderText, as each path's function table has it, and win:preload. */
#include "bind/core/color.h"
#include "bind/font/font.h"
#include "bind/text/content.h"
#include "bind/text/text.h"
#include "bind/window/window.h"
#include "gl/gl.h"
#include "render/recording/recording.h"
#include "render/text/text.h"

enum { ARG_WINDOW = 1, ARG_X, ARG_Y, ARG_TEXT, ARG_FONT, ARG_STYLE };

/* Fetches the C objects, so no Lua code may run between this and their use. `style` is already read. */
ALWAYS_INLINE TextRequest request_at(lua_State *L, const Module *module, int index, bool is_retained,
                                     Style *style, NumberText *number) {
    if (is_retained) {
        Text *text = &((TextObject *)box_check(L, index, &text_type))->text;
        return (TextRequest){module->layouter, text->content, text->font, .retained = text,
                             .paint = &style->paint};
    }
    Content content = check_content(L, index, number);
    return (TextRequest){module->layouter, content, check_font_or_default(L, index + 1),
                         finish_layout_style(module, style), .paint = &style->paint};
}

/* A Text starts from its own style. */
static void read_retained_style(lua_State *L, const Module *module, int index, const TextObject *object,
                                Style *style) {
    LayoutStyle own = object->text.style;
    style->layout = own;
    style->paint = object->paint;
    style->given = NO_KEYS;
    if (box_test(L, index, &font_type))
        raise_message(L, "a Text has its own font: pass a color or a style after it");
    read_color_or_style(L, &module->keys, index, style);
    if (has_any_key(style->given & KEY_SET(LAYOUT_KEYS)) && !same_bytes(&own, &style->layout, sizeof own))
        raise_message(L, "a Text is laid out already: give its size, width and other layout keys to newText "
                         "or text:setStyle");
}

/* Reads the style of the text at `index`, and tells whether that is a Text. */
static inline bool read_style(lua_State *L, const Module *module, int index, Style *style) {
    const Box *box = box_test(L, index, &text_type);
    if (box && !box->object)
        box_raise(L, index, &text_type);
    if (box)
        read_retained_style(L, module, index + 1, box->object, style);
    else
        check_style(L, &module->keys, index + 2, style);
    return box;
}

static float motion_number(lua_State *L, int index, const char *name, float absent) {
    return lua_isnil(L, index) ? absent : check_finite(L, index, name);
}

static CharacterMotion call_animate(lua_State *L, int function, uint32_t character, float time) {
    lua_pushvalue(L, function);
    lua_pushinteger(L, (lua_Integer)character + 1);
    lua_pushnumber(L, time);
    lua_call(L, 2, 6);
    CharacterMotion motion = {motion_number(L, -6, "animate's x", 0),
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

/* A larger array is left to the collector. */
enum { MOST_SPARE_MOTIONS = 1 << 16 };

static CharacterMotion *push_motions(lua_State *L, uint32_t count) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &spare_motions_key) != LUA_TUSERDATA ||
        lua_rawlen(L, -1) < count * sizeof(CharacterMotion)) {
        lua_pop(L, 1);
        lua_newuserdatauv(L, (count + 64) * sizeof(CharacterMotion), 0);
    }
    lua_pushboolean(L, false);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &spare_motions_key);
    return lua_touserdata(L, -1);
}

/* The function is on top of the stack. The motions last until Lua code next runs. */
static const CharacterMotion *collect_motions(lua_State *L, bool is_retained, Style *style, uint32_t *count) {
    int function = lua_gettop(L);
    NumberText number;
    TextRequest request = request_at(L, check_module(L), ARG_TEXT, is_retained, style, &number);
    Error error;
    if (!request_characters(&request, count, &error))
        raise_error(L, &error);
    if (style->paint.reveal < (float)*count)
        *count = (uint32_t)ceilf(style->paint.reveal);
    CharacterMotion *motions = push_motions(L, *count);
    for (uint32_t i = 0; i < *count; i++)
        motions[i] = call_animate(L, function, i, style->paint.time);
    if (*count <= MOST_SPARE_MOTIONS) {
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &spare_motions_key);
    }
    return motions;
}

static bool push_animate(lua_State *L, bool is_retained, const Style *style) {
    if (has_key(style->given, KEY_animate))
        return lua_getfield(L, is_retained ? ARG_FONT : ARG_STYLE, "animate") == LUA_TFUNCTION;
    return is_retained && lua_getiuservalue(L, ARG_TEXT, TEXT_ANIMATE) == LUA_TFUNCTION;
}

/* `style` is already read. That may have run Lua code and closed the window, whose box outlasts that. */
ALWAYS_INLINE int render_any_text(lua_State *L, const Box *window, const Box *module, Point at, Style *style,
                                  bool is_retained, const BackendPath *path) {
    bool has_callback = push_animate(L, is_retained, style);
    const WindowObject *object = window_in(L, window);
    /* A recording takes its time from the clock when it is drawn. */
    if (isnan(style->paint.time) && (has_callback || !is_recording(object->renderer)))
        style->paint.time = (float)window_object_time(object);
    const CharacterMotion *motions = NULL;
    uint32_t motion_count = 0;
    if (has_callback)
        motions = collect_motions(L, is_retained, style, &motion_count);
    NumberText number;
    TextRequest request = request_at(L, module_in(L, module), ARG_TEXT, is_retained, style, &number);
    request.motions = motions;
    request.motion_count = motion_count;
    request.path = path;
    Error error;
    if (!draw_text(window_in(L, window)->renderer, at.x, at.y, &request, &error))
        raise_error(L, &error);
    return 0;
}

static NEVER_INLINE int render_object(lua_State *L, const Box *window, const Box *module, Point at,
                                      const BackendPath *path) {
    Style style;
    bool is_retained = read_style(L, module_in(L, module), ARG_TEXT, &style);
    return render_any_text(L, window, module, at, &style, is_retained, path);
}

/* The text is no userdata, and the style is a table. */
static NEVER_INLINE int render_styled_text(lua_State *L, const Box *window, const Box *module, Point at) {
    Style style;
    check_style_table(L, &module_in(L, module)->keys, ARG_STYLE, &style);
    return render_any_text(L, window, module, at, &style, false, NULL);
}

/* A string, a font and a colour on a window of the function's own path run no Lua code and skip the rest. */
ALWAYS_INLINE int render_text(lua_State *L, const BoxType *own_type, const BackendPath *path) {
    const Box *box = box_test(L, ARG_WINDOW, own_type);
    if (UNLIKELY(!box))
        box = check_window_box(L, ARG_WINDOW);
    const WindowObject *object = window_in(L, box);
    float x = check_finite(L, ARG_X, "x"), y = check_finite(L, ARG_Y, "y");
    int content_type = value_type(L, ARG_TEXT);
    Color color;
    const Module *module = module_in(L, object->module);
    if (content_type == LUA_TUSERDATA || UNLIKELY(module->has_text_defaults))
        return render_object(L, box, object->module, (Point){x, y}, box->type == own_type ? path : NULL);
    if (!read_last_color(L, ARG_STYLE, &color))
        return render_styled_text(L, box, object->module, (Point){x, y});

    NumberText number;
    Content content = check_content_of_type(L, ARG_TEXT, content_type, &number);
    Font *font = check_font_or_default(L, ARG_FONT);
    Error error;
    if (UNLIKELY(!draw_label(object->renderer, module->layouter, (Point){x, y}, content.text, content.length,
                             font, color, &error)))
        raise_error(L, &error);
    return 0;
}

static int render_text_on_geometry(lua_State *L) {
    return render_text(L, &geometry_window_type, &geometry_path);
}

static int render_text_on_immediate(lua_State *L) {
    return render_text(L, &immediate_window_type, &immediate_path);
}

static int preload(lua_State *L) {
    Style style;
    bool is_retained = read_style(L, check_module(L), 2, &style);
    Renderer *renderer = check_window(L, 1)->renderer;
    NumberText number;
    TextRequest request = request_at(L, check_module(L), 2, is_retained, &style, &number);
    Error error;
    if (!preload_text(renderer, &request, &error))
        raise_error(L, &error);
    return 0;
}

const luaL_Reg geometry_text_methods[] = {
    {"renderText", render_text_on_geometry}, {"preload", preload}, {NULL, NULL}};
const luaL_Reg immediate_text_methods[] = {
    {"renderText", render_text_on_immediate}, {"preload", preload}, {NULL, NULL}};
