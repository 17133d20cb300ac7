/* Making kinds and widgets, and putting widgets in trees. */
#include "bind/hud/functions.h"
#include "bind/hud/node_fields.h"
#include "bind/hud/properties.h"
#include "hud/layout.h"

#include <string.h>

static const BoxType kind_type = {"bonsai.hud.Kind", "kind", NULL};

/* A userdata whose object follows its box. */
static void *push_object(lua_State *L, const BoxType *type, size_t size) {
    Box *box = lua_newuserdatauv(L, sizeof *box + size, 0);
    *box = (Box){type, memset(box + 1, 0, size)};
    if (type->release)
        luaL_setmetatable(L, type->name);
    return box->object;
}

static Property read_property(lua_State *L, int table) {
    static const char *const changes[] = {"none", "draw", "layout", "style", NULL};
    lua_getfield(L, table, "field");
    lua_getfield(L, table, "least");
    lua_getfield(L, table, "most");
    Property property = {
        .field = (uint8_t)node_field_named(lua_tostring(L, -3)),
        .least = luaL_optnumber(L, -2, INFINITY),
        .most = luaL_optnumber(L, -1, -INFINITY),
        .changes = (uint8_t)choice_option(L, table, "changes", changes, CHANGES_STYLE),
        .is_callback = boolean_option(L, table, "isCallback", false),
        .is_switch = boolean_option(L, table, "isSwitch", false),
        .takes_strings = boolean_option(L, table, "takesStrings", false),
        .takes_booleans = boolean_option(L, table, "takesBooleans", false),
    };
    lua_pop(L, 3);
    return property;
}

/* Reads a kind's table, and the list of its properties. */
static int new_kind(lua_State *L) {
    static const char *const layouts[] = {"stack", "row", "column", "grid", "free", NULL};
    static const Container *const containers[] = {&stack_container, &row_container, &column_container,
                                                  &grid_container,  NULL,           NULL};
    enum { LAYOUT_FREE = 4, LAYOUT_LEAF };
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TTABLE);
    int count = (int)lua_rawlen(L, 2), layout = choice_option(L, 1, "layout", layouts, LAYOUT_LEAF);
    WidgetKind *kind = push_object(L, &kind_type, sizeof *kind + ((size_t)count + 1) * sizeof(Property));
    kind->container = containers[layout];
    kind->is_free = layout == LAYOUT_FREE;
    kind->is_live = boolean_option(L, 1, "live", false);
    kind->is_unbounded = boolean_option(L, 1, "unbounded", false);
    kind->draws_over = boolean_option(L, 1, "drawsOver", false);
    kind->property_count = count;
    for (Hook hook = 0; hook < HOOK_COUNT; hook++) {
        kind->has_hook[hook] = lua_getfield(L, 1, hook_names[hook]) == LUA_TFUNCTION;
        lua_pop(L, 1);
    }
    for (int index = 1; index <= count; index++) {
        lua_rawgeti(L, 2, index);
        kind->properties[index] = read_property(L, lua_gettop(L));
        kind->text_property = kind->properties[index].field == FIELD_text ? index : kind->text_property;
        lua_pop(L, 1);
    }
    return 1;
}

static void start_node(Node *node, const WidgetKind *kind) {
    node_init(node);
    node->container = kind->container;
    node->is_free = kind->is_free;
    node->is_live = kind->is_live;
    node->is_unbounded = kind->is_unbounded;
    node->hears_arrange = kind->has_hook[HOOK_ARRANGE];
    node->phases = (uint8_t)(kind->has_hook[HOOK_DRAW] << PHASE_UNDER | kind->draws_over << PHASE_OVER);
    node->needs = kind->has_hook[HOOK_MEASURE] && !kind->container ? HAS_MEASURE : 0;
}

/* Takes a kind's table, its box and its members. Returns the widget and its record, which lacks metamethods.
 */
static int new_widget(lua_State *L) {
    enum { KIND = 1, KIND_BOX, MEMBERS, RECORD };
    lua_settop(L, MEMBERS);
    luaL_checktype(L, KIND, LUA_TTABLE);
    luaL_checktype(L, MEMBERS, LUA_TTABLE);
    const WidgetKind *kind = box_check(L, KIND_BOX, &kind_type);
    lua_createtable(L, RECORD_PROPERTIES - 1, 16);
    for (int item = 1; item < RECORD_PROPERTIES; item++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, RECORD, item);
    }
    Widget *widget = push_object(L, &widget_type, sizeof *widget);
    widget->kind = kind;
    start_node(&widget->node, kind);
    lua_rawseti(L, RECORD, RECORD_NODE);
    static const int items[] = {
        [KIND] = RECORD_KIND, [KIND_BOX] = RECORD_KIND_BOX, [MEMBERS] = RECORD_MEMBERS};
    for (int argument = KIND; argument <= MEMBERS; argument++) {
        lua_pushvalue(L, argument);
        lua_rawseti(L, RECORD, items[argument]);
    }
    apply_defaults(L, RECORD, widget);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, RECORD, RECORD_WIDGET);
    lua_pushvalue(L, RECORD);
    lua_setmetatable(L, -2);
    lua_insert(L, RECORD);
    return 2;
}

static size_t count_nodes(const Node *node) {
    size_t count = 1;
    for (const Node *child = node->first; child; child = child->next)
        count += count_nodes(child);
    return count;
}

/* Takes all the memory that a subtree needs to enter a HUD, so that it cannot end up partly inside. */
static void make_room_in_hud(lua_State *L, Hud *hud, int by_id, const Node *node) {
    size_t count = count_nodes(node);
    Error error;
    if (!hud_reserve(hud, count, &error))
        raise_error(L, &error);
    for (size_t id = lua_rawlen(L, by_id) + 1; id < hud->nodes.count + count; id++) {
        lua_pushboolean(L, false);
        lua_rawseti(L, by_id, (lua_Integer)id);
    }
}

/* In this and the next, the subtree's record is on top of the stack, which has room for all its levels. */
static void enter_hud(lua_State *L, Hud *hud, int by_id, Node *node) {
    hud_enter(hud, node);
    lua_pushvalue(L, by_id);
    lua_rawseti(L, -2, RECORD_BY_ID);
    lua_pushvalue(L, -1);
    lua_rawseti(L, by_id, node->id);
    widget_of(node)->polled_in = widget_of(node)->updated_in = 0;
    for (Node *child = node->first; child; child = child->next) {
        lua_rawgetp(L, -1, child);
        enter_hud(L, hud, by_id, child);
        lua_pop(L, 1);
    }
}

static void leave_hud(lua_State *L, Node *node) {
    if (!node->hud)
        return;
    lua_rawgeti(L, -1, RECORD_BY_ID);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, node->id);
    lua_pop(L, 1);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, RECORD_BY_ID);
    hud_leave(node);
    for (Node *child = node->first; child; child = child->next) {
        lua_rawgetp(L, -1, child);
        leave_hud(L, child);
        lua_pop(L, 1);
    }
}

/* The node's record is on top of the stack. */
static void detach(lua_State *L, Node *node) {
    if (!node->parent)
        return;
    leave_hud(L, node);
    node_unlink(node);
    lua_rawgeti(L, -1, RECORD_PARENT);
    lua_pushnil(L);
    lua_rawsetp(L, -2, node);
    lua_pop(L, 1);
    lua_pushboolean(L, false);
    lua_rawseti(L, -2, RECORD_PARENT);
}

static void make_room_for_a_walk(lua_State *L) {
    luaL_checkstack(L, MAX_HUD_DEPTH + LUA_MINSTACK, NULL);
}

static int detach_widget(lua_State *L) {
    make_room_for_a_walk(L);
    detach(L, &check_widget(L, 1)->node);
    return 0;
}

/* Takes a parent and a child, and returns why the one cannot hold the other, if it cannot. */
static int why_not_hold(lua_State *L) {
    const Node *child = &check_widget(L, 2)->node;
    Error error;
    if (node_can_hold(&check_widget(L, 1)->node, child, &error))
        return 0;
    lua_pushstring(L, error.message);
    return 1;
}

/* Takes a parent, a child, a rank and a position or nil. */
static int insert_widget(lua_State *L) {
    static const char *const ranks[] = {"before", "child", "after", NULL};
    enum { PARENT_RECORD = 5, BY_ID, CHILD_RECORD };
    lua_settop(L, 4);
    make_room_for_a_walk(L);
    Rank rank = (Rank)check_choice(L, 3, "rank", ranks);
    size_t position =
        lua_isnil(L, 4) ? SIZE_MAX : (size_t)check_integer_in(L, 4, "position", 1, INT32_MAX) - 1;
    Node *parent = &check_widget(L, 1)->node;
    lua_rawgeti(L, PARENT_RECORD, RECORD_BY_ID);
    Node *child = &check_widget(L, 2)->node;
    Error error;
    if (!node_can_hold(parent, child, &error))
        raise_message(L, "the widget %s", error.message);
    luaL_argcheck(L, !child->hud || child->parent, 2, "it is the top of a HUD");
    if (parent->hud)
        make_room_in_hud(L, parent->hud, BY_ID, child);
    detach(L, child);
    lua_pushvalue(L, CHILD_RECORD);
    lua_rawsetp(L, PARENT_RECORD, child);
    lua_pushvalue(L, PARENT_RECORD);
    lua_rawseti(L, CHILD_RECORD, RECORD_PARENT);
    node_insert(parent, child, rank, position);
    if (parent->hud)
        enter_hud(L, parent->hud, BY_ID, child);
    return 0;
}

/* Makes a widget the top of a new HUD. Also takes the function of lua/bonsai/hud/poll_loop.lua. */
static int start_hud(lua_State *L) {
    enum { POLL_LOOP = 2, RECORD, BY_ID };
    lua_settop(L, POLL_LOOP);
    Node *top = &check_widget(L, 1)->node;
    lua_pushvalue(L, POLL_LOOP);
    lua_rawseti(L, RECORD, RECORD_POLL_LOOP);
    lua_newtable(L);
    lua_rawseti(L, RECORD, RECORD_FLAT_LIST);
    lua_newtable(L);
    HudObject *object = push_object(L, &hud_type, sizeof *object);
    luaL_argcheck(L, !top->hud && !top->parent, 1, "it is in a tree");
    object->hud = (Hud){.top = top, .zoom = 1, .to_units = IDENTITY_TRANSFORM, .view = EVERYWHERE};
    lua_rawseti(L, RECORD, RECORD_HUD_BOX);
    make_room_for_a_walk(L);
    make_room_in_hud(L, &object->hud, BY_ID, top);
    lua_pushvalue(L, RECORD);
    enter_hud(L, &object->hud, BY_ID, top);
    return 0;
}

static int get_record(lua_State *L) {
    return test_widget(L, 1) ? 1 : 0;
}

static int get_parent(lua_State *L) {
    check_widget(L, 1);
    if (lua_rawgeti(L, -1, RECORD_PARENT) == LUA_TTABLE)
        lua_rawgeti(L, -1, RECORD_WIDGET);
    else
        lua_pushnil(L);
    return 1;
}

/* The record of the top of its HUD, or nil. */
static int get_top(lua_State *L) {
    const Hud *hud = check_widget(L, 1)->node.hud;
    if (!hud)
        return 0;
    lua_rawgeti(L, -1, RECORD_BY_ID);
    lua_rawgeti(L, -1, hud->top->id);
    return 1;
}

/* The script's children, or with `true` its parts too. */
static int list_children(lua_State *L) {
    bool has_parts = lua_toboolean(L, 2);
    lua_settop(L, 1);
    const Node *node = &check_widget(L, 1)->node;
    lua_newtable(L);
    int count = 0;
    for (const Node *child = node->first; child; child = child->next) {
        if (!has_parts && child->rank != RANK_CHILD)
            continue;
        lua_rawgetp(L, 2, child);
        lua_rawgeti(L, -1, RECORD_WIDGET);
        lua_rawseti(L, 3, ++count);
        lua_pop(L, 1);
    }
    return 1;
}

/* "file:line" of the nearest call from outside a folder, which is given as the start of a chunk's source. */
static int find_caller(lua_State *L) {
    size_t length;
    const char *folder = luaL_checklstring(L, 1, &length);
    lua_Debug call;
    for (int level = 1; lua_getstack(L, level, &call) && lua_getinfo(L, "Sl", &call); level++)
        if (call.currentline > 0 && strncmp(call.source, folder, length) != 0) {
            lua_pushfstring(L, "%s:%d", call.short_src, call.currentline);
            return 1;
        }
    return 0;
}

/* The name of a userdata's type, such as "bonsai.Font". */
static int get_type_name(lua_State *L) {
    return lua_type(L, 1) == LUA_TUSERDATA && luaL_getmetafield(L, 1, "__name") == LUA_TSTRING;
}

const luaL_Reg tree_functions[] = {{"newKind", new_kind},
                                   {"newWidget", new_widget},
                                   {"startHud", start_hud},
                                   {"insert", insert_widget},
                                   {"detach", detach_widget},
                                   {"recordOf", get_record},
                                   {"parent", get_parent},
                                   {"top", get_top},
                                   {"children", list_children},
                                   {"caller", find_caller},
                                   {"typeName", get_type_name},
                                   {"index", read_member},
                                   {"assign", assign_property},
                                   {"whyNotHold", why_not_hold},
                                   {NULL, NULL}};
