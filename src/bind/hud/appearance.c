/* What a kind of widget asks of the core: to run its hooks again, and to show text or a gauge for it. */
#include "bind/draw/draw_shapes.h"
#include "bind/font/font.h"
#include "bind/hud/functions.h"
#include "bind/hud/widget.h"
#include "bind/text/content.h"
#include "bind/text/text.h"
#include "hud/caption.h"
#include "hud/gauge.h"

static Node *check_node(lua_State *L) {
    return &check_widget(L, 1)->node;
}

static int redraw(lua_State *L) {
    node_repaint(check_node(L), ALL_PHASES);
    return 0;
}

static int relayout(lua_State *L) {
    node_mark(check_node(L), NEED_MEASURE | NEED_ANSWERS);
    return redraw(L);
}

static int restyle(lua_State *L) {
    node_mark(check_node(L), NEED_STYLE);
    return 0;
}

static int restyle_all(lua_State *L) {
    node_mark_all(check_node(L), 0, NEED_STYLE);
    return 0;
}

static int wake(lua_State *L) {
    node_mark(check_node(L), NEED_UPDATE);
    return 0;
}

static int change_state(lua_State *L) {
    node_mark(check_node(L), NEED_STATE);
    return 0;
}

static int set_offset(lua_State *L) {
    Point shift = {check_finite(L, 2, "x"), check_finite(L, 3, "y")};
    Node *node = check_node(L);
    if (shift.x != node->shift.x || shift.y != node->shift.y)
        node_moved(node);
    node->shift = shift;
    return 0;
}

static int set_fade(lua_State *L) {
    float fade = clamp_float(check_finite(L, 2, "opacity"), 0, 1);
    Node *node = check_node(L);
    if (fade != node->fade)
        node_moved(node);
    node->fade = fade;
    return 0;
}

static int set_gutters(lua_State *L) {
    float x = check_finite(L, 2, "x"), y = check_finite(L, 3, "y");
    Node *node = check_node(L);
    float *gutter = node->style.gutter;
    if (x != gutter[AXIS_X] || y != gutter[AXIS_Y])
        node_box_changed(node);
    gutter[AXIS_X] = x;
    gutter[AXIS_Y] = y;
    return 0;
}

static int set_child_margin(lua_State *L) {
    float margin = check_finite(L, 2, "margin");
    Node *node = check_node(L);
    node->child_margin = margin;
    for (Node *child = node->first; child; child = child->next)
        node_inherit(child);
    return 0;
}

static int set_rounding(lua_State *L) {
    bool rounds = lua_toboolean(L, 2);
    Node *node = check_node(L);
    if (rounds != node->rounds)
        node_box_changed(node);
    node->rounds = rounds;
    return 0;
}

/* A widget can leave out a hook that would draw nothing. */
static int set_drawn(lua_State *L) {
    static const char *const hooks[] = {"draw", "drawOver", NULL};
    PaintPhase phase = check_choice(L, 2, "hook", hooks) ? PHASE_OVER : PHASE_UNDER;
    bool is_drawn = lua_toboolean(L, 3);
    node_set_phase(check_node(L), phase, is_drawn);
    return 0;
}

/* Takes the top widget, and one to be drawn again over everything at a point, or nil. */
static int set_ghost(lua_State *L) {
    lua_settop(L, 4);
    Hud *hud = &check_hud(L, 1)->hud;
    const Node *ghost = lua_isnil(L, 2) ? NULL : &check_widget(L, 2)->node;
    hud->ghost_id = ghost && ghost->hud == hud ? ghost->id : 0;
    hud->ghost_at = ghost ? (Point){check_finite(L, 3, "x"), check_finite(L, 4, "y")} : (Point){0, 0};
    hud->steps_are_stale = true;
    return 0;
}

static int set_text_style(lua_State *L) {
    lua_settop(L, 4);
    float vertical_fraction = check_finite(L, 4, "valign");
    Style style;
    check_style(L, &check_module(L)->keys, 3, &style);
    Font *font = check_font_or_default(L, 2);
    Node *node = check_node(L);
    Error error;
    if (!caption_set_style(node, font, &style.layout, &style.paint, vertical_fraction, &error))
        raise_error(L, &error);
    if (node->has_live_text != style.paint.has_animate)
        node_moved(node);
    node->has_live_text = style.paint.has_animate;
    node_mark(node, NEED_TEXT);
    return 0;
}

static int set_text(lua_State *L) {
    NumberText number;
    lua_settop(L, 2);
    check_content(L, 2, &number);
    Widget *widget = check_widget(L, 1);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, RECORD_CONTENT);
    widget->has_own_content = true;
    node_mark(&widget->node, NEED_TEXT);
    return 0;
}

/* A Text like the widget's caption as it was last laid out, where that is drawn, and its serial number. The
 * Text is left out if argument 2 is that number. */
static int copy_text(lua_State *L) {
    enum { RECORD = 3, COPY };
    lua_settop(L, 2);
    const Node *node = check_node(L);
    if (!node->caption || !node->caption->text.font)
        return 0;
    bool is_known = (uint64_t)lua_tointeger(L, 2) == node->caption->text.serial;
    Box *box = is_known ? (lua_pushnil(L), NULL) : box_push(L, &text_type, TEXT_LINKS);
    const Caption *caption = node->caption;
    if (!caption)
        return 0;
    if (box) {
        const Text *text = &caption->text;
        Error error;
        TextObject *copy = box->object = allocate(1, sizeof *copy, &error);
        if (!copy || !text_set(&copy->text, check_module(L)->layouter, &text->content, text->font,
                               &text->style, &error))
            raise_error(L, &error);
        copy->paint = caption->paint;
        if (text->content.span_count && lua_rawgeti(L, RECORD, RECORD_CONTENT) == LUA_TUSERDATA) {
            lua_getiuservalue(L, -1, 1);
            lua_setiuservalue(L, COPY, TEXT_LINKS);
        }
        lua_settop(L, COPY);
    }
    lua_pushnumber(L, caption->at.x);
    lua_pushnumber(L, caption->at.y);
    lua_pushinteger(L, (lua_Integer)caption->text.serial);
    return 4;
}

static bool read_gauge_paint(lua_State *L, const char *key, ShapePaint *paint) {
    lua_getfield(L, 2, key);
    bool is_given = lua_toboolean(L, -1);
    if (is_given)
        *paint = check_rect_paint(L, lua_gettop(L));
    return is_given;
}

static GaugeStyle check_gauge_style(lua_State *L) {
    static const char *const keys[] = {"fill", "trail", "inset", "direction", "hold", "drain", NULL};
    static const char *const headings[] = {"right", "left", "up", "down", NULL};
    check_option_keys(L, 2, "a gauge", keys);
    GaugeStyle style = {.heading = (Heading)choice_option(L, 2, "direction", headings, TOWARD_RIGHT),
                        .inset = number_option(L, 2, "inset", 0, MAX_COORDINATE, 0),
                        .hold = number_option(L, 2, "hold", 0, MAX_COORDINATE, 0.4f),
                        .drain = number_option(L, 2, "drain", 0.001, MAX_COORDINATE, 0.8f)};
    style.has_fill = read_gauge_paint(L, "fill", &style.fill);
    style.has_trail = read_gauge_paint(L, "trail", &style.trail) && style.has_fill;
    return style;
}

static int set_gauge(lua_State *L) {
    bool is_given = lua_toboolean(L, 2);
    GaugeStyle style = is_given ? check_gauge_style(L) : (GaugeStyle){0};
    Error error;
    if (!gauge_set(check_node(L), is_given ? &style : NULL, &error))
        raise_error(L, &error);
    return 0;
}

static int get_gauge(lua_State *L) {
    const Gauge *gauge = check_node(L)->gauge;
    lua_pushnumber(L, gauge ? gauge->filled : 0);
    lua_pushnumber(L, gauge ? gauge->trailing : 0);
    return 2;
}

/* The seconds spent in its hooks while its HUD was profiled, and how often it was laid out and drawn. */
static int get_cost(lua_State *L) {
    const Widget *widget = check_widget(L, 1);
    lua_pushnumber(L, widget->seconds);
    lua_pushinteger(L, widget->node.placement_count);
    lua_pushinteger(L, widget->draw_count);
    return 3;
}

static int set_profiling(lua_State *L) {
    bool is_on = lua_toboolean(L, 2);
    check_hud(L, 1)->is_profiling = is_on;
    return 0;
}

const luaL_Reg appearance_functions[] = {{"redraw", redraw},
                                         {"relayout", relayout},
                                         {"restyle", restyle},
                                         {"restyleAll", restyle_all},
                                         {"wake", wake},
                                         {"changeState", change_state},
                                         {"setOffset", set_offset},
                                         {"setFade", set_fade},
                                         {"setGutters", set_gutters},
                                         {"setChildMargin", set_child_margin},
                                         {"setRounding", set_rounding},
                                         {"setDrawn", set_drawn},
                                         {"setGhost", set_ghost},
                                         {"setTextStyle", set_text_style},
                                         {"setText", set_text},
                                         {"copyText", copy_text},
                                         {"setGauge", set_gauge},
                                         {"gauge", get_gauge},
                                         {"cost", get_cost},
                                         {"setProfiling", set_profiling},
                                         {NULL, NULL}};
