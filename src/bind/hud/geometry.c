/* Where widgets are, what is under the mouse, scrolling, and where the focus can go. */
#include "bind/hud/functions.h"
#include "bind/hud/widget.h"
#include "hud/focus.h"

static int push_point(lua_State *L, Point point) {
    lua_pushnumber(L, point.x);
    lua_pushnumber(L, point.y);
    return 2;
}

static int push_box(lua_State *L, Point at, Point size) {
    return push_point(L, at) + push_point(L, size);
}

static Point size_of(const Node *node) {
    return (Point){node->box.size[AXIS_X], node->box.size[AXIS_Y]};
}

/* A point that may be infinite, as a mouse's is under a transform that flattens the HUD. */
static Point read_point(lua_State *L, int index) {
    return (Point){(float)luaL_checknumber(L, index), (float)luaL_checknumber(L, index + 1)};
}

static Node *check_node(lua_State *L, int index) {
    return &check_widget(L, index)->node;
}

static int get_size(lua_State *L) {
    return push_point(L, size_of(check_node(L, 1)));
}

static int get_position(lua_State *L) {
    const Node *node = check_node(L, 1);
    return push_point(L, (Point){node->box.at[AXIS_X], node->box.at[AXIS_Y]});
}

static int get_bounds(lua_State *L) {
    const Node *node = check_node(L, 1);
    Point at = node_origin(node);
    for (const Node *level = node->parent; level; level = level->parent) {
        Point origin = node_origin(level);
        at = (Point){at.x + origin.x, at.y + origin.y};
    }
    return push_box(L, at, size_of(node));
}

/* Its box in the HUD after every scale, and with `true` only the part that clips leave. */
static int get_seen_box(lua_State *L) {
    bool is_clipped = lua_toboolean(L, 2);
    const Node *node = check_node(L, 1);
    Rect rect = node_area(node);
    for (; node; node = node->parent) {
        if (is_clipped && (node_clips(node) || !node->parent))
            rect = rect_intersection(rect, node_area(node));
        rect = map_rect(node_mapping(node), rect);
    }
    return push_box(L, (Point){rect.left, rect.top}, (Point){rect.right - rect.left, rect.bottom - rect.top});
}

static int get_margins(lua_State *L) {
    const Node *node = check_node(L, 1);
    const float(*margin)[2] = node->style.margin;
    bool is_mirrored = node->parent && node->parent->is_mirrored;
    return push_box(L, (Point){margin[AXIS_X][is_mirrored], margin[AXIS_Y][0]},
                    (Point){margin[AXIS_X][!is_mirrored], margin[AXIS_Y][1]});
}

static int own_to_units(lua_State *L) {
    Point point = read_point(L, 2);
    return push_point(L, map_point(node_mapping_to(check_node(L, 1), NULL), point));
}

static int units_to_own(lua_State *L) {
    Point point = read_point(L, 2);
    return push_point(L, unmap_point(node_mapping_to(check_node(L, 1), NULL), point));
}

static int target_to_units(lua_State *L) {
    Point point = read_point(L, 2);
    return push_point(L, transform_point(&check_hud(L, 1)->hud.to_units, point));
}

static int units_to_target(lua_State *L) {
    Point point = read_point(L, 2);
    Transform inverse;
    return push_point(L, transform_invert(&check_hud(L, 1)->hud.to_units, &inverse)
                             ? transform_point(&inverse, point)
                             : (Point){0, 0});
}

/* Makes the table at `list` hold the widgets that were picked, and no more. */
static void fill_list(lua_State *L, int list, int record, const HudObject *object) {
    int count = 0;
    luaL_checktype(L, list, LUA_TTABLE);
    for (size_t i = 0; i < object->picked.count; i++) {
        push_widget(L, record, hud_node(&object->hud, object->picked.items[i]));
        lua_rawseti(L, list, ++count);
    }
    for (int extra = (int)lua_rawlen(L, list); extra > count; extra--) {
        lua_pushnil(L);
        lua_rawseti(L, list, extra);
    }
}

/* Fills a list with what is under a point, from front to back, and returns the one that stops the mouse. */
static int pick(lua_State *L) {
    Point point = read_point(L, 2);
    lua_settop(L, 4);
    HudObject *object = check_hud(L, 1);
    Node *stopper;
    Error error;
    if (!pick_nodes(object->hud.top, point, &object->picked, &stopper, &error))
        raise_error(L, &error);
    fill_list(L, 4, 5, object);
    push_widget(L, 5, stopper);
    return 1;
}

/* Fills a list with the visible widgets of a subtree that have `autofocus`. */
static int list_autofocus(lua_State *L) {
    lua_settop(L, 2);
    HudObject *object = check_hud(L, 1);
    Error error;
    object->picked.count = 0;
    if (!collect_needs(check_node(L, 1), HAS_AUTOFOCUS, false, &object->picked, &error))
        raise_error(L, &error);
    fill_list(L, 2, 3, object);
    return 0;
}

static int push_node(lua_State *L, const Node *node) {
    check_widget(L, 1);
    push_widget(L, lua_gettop(L), node);
    return 1;
}

/* Takes a scope, the widget to start from or nil, and an action. */
static int find_focus(lua_State *L) {
    static const char *const moves[] = {"right", "left", "up", "down", "next", "previous", NULL};
    enum { MOVE_NEXT = 4, MOVE_PREVIOUS };
    int move = check_choice(L, 3, "direction", moves);
    Node *from = lua_isnil(L, 2) ? NULL : check_node(L, 2), *scope = check_node(L, 1);
    if (move >= MOVE_NEXT)
        return push_node(L, focus_in_order(scope, from, move == MOVE_PREVIOUS));
    return push_node(L, from ? focus_toward(scope, from, (Heading)move) : NULL);
}

static int find_nearest(lua_State *L) {
    Point at = read_point(L, 2), size = read_point(L, 4);
    return push_node(L, focus_nearest(check_node(L, 1), (Rect){at.x, at.y, at.x + size.x, at.y + size.y}));
}

static int push_flag(lua_State *L, bool flag) {
    lua_pushboolean(L, flag);
    return 1;
}

static int accepts_focus(lua_State *L) {
    return push_flag(L, focus_accepts(check_node(L, 1)));
}

static int is_reachable(lua_State *L) {
    return push_flag(L, focus_can_reach(check_node(L, 1)));
}

static int is_focusable(lua_State *L) {
    return push_flag(L, node_is_focusable(check_node(L, 1)));
}

static int is_shown(lua_State *L) {
    return push_flag(L, node_is_shown(check_node(L, 1)));
}

/* Whether it appeared in the change that `advance` has last reported. */
static int has_just_appeared(lua_State *L) {
    const Node *node = check_node(L, 1);
    return push_flag(L, node->hud && node->shown_in + 1 == node->hud->change_count);
}

static int is_disabled(lua_State *L) {
    return push_flag(L, check_node(L, 1)->is_disabled);
}

static int is_mirrored(lua_State *L) {
    return push_flag(L, check_node(L, 1)->is_mirrored);
}

static int is_within(lua_State *L) {
    const Node *ancestor = check_node(L, 2);
    return push_flag(L, node_is_within(check_node(L, 1), ancestor));
}

static HudAxis check_axis(lua_State *L) {
    static const char *const axes[] = {"x", "y", NULL};
    return (HudAxis)check_choice(L, 2, "axis", axes);
}

static int get_scroll_range(lua_State *L) {
    HudAxis axis = check_axis(L);
    const Node *node = check_node(L, 1);
    return push_point(L, (Point){node->scroll[axis], scroll_range(node, axis)});
}

static int set_scroll(lua_State *L) {
    HudAxis axis = check_axis(L);
    float offset = (float)luaL_checknumber(L, 3);
    scroll_to(check_node(L, 1), axis, offset);
    return 0;
}

const luaL_Reg geometry_functions[] = {{"dimensions", get_size},
                                       {"position", get_position},
                                       {"bounds", get_bounds},
                                       {"seenBox", get_seen_box},
                                       {"margins", get_margins},
                                       {"ownToUnits", own_to_units},
                                       {"unitsToOwn", units_to_own},
                                       {"targetToUnits", target_to_units},
                                       {"unitsToTarget", units_to_target},
                                       {"pick", pick},
                                       {"listAutofocus", list_autofocus},
                                       {"findFocus", find_focus},
                                       {"findNearest", find_nearest},
                                       {"acceptsFocus", accepts_focus},
                                       {"isReachable", is_reachable},
                                       {"isFocusable", is_focusable},
                                       {"isShown", is_shown},
                                       {"hasJustAppeared", has_just_appeared},
                                       {"isDisabled", is_disabled},
                                       {"isMirrored", is_mirrored},
                                       {"isWithin", is_within},
                                       {"scrollRange", get_scroll_range},
                                       {"setScroll", set_scroll},
                                       {NULL, NULL}};
