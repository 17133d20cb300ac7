/* There are two routes. The general one goes from widget to widget, and bears any change that a function
 * makes. While the same functions are due frame after frame, they are put in a flat Lua list, and a loop in
 * Lua calls them: a call from Lua costs half of one from C. */
#include "bind/hud/poll.h"

#include "bind/hud/functions.h"
#include "bind/hud/node_fields.h"
#include "bind/hud/properties.h"

/* The items of each entry in the flat list, which lua/bonsai/hud/poll_loop.lua reads too. */
enum { ENTRY_FUNCTION, ENTRY_RESULT, ENTRY_RECORD, ENTRY_PROPERTY, ENTRY_SIZE };

/* A hidden widget follows only `visible`, and one that is out of view only what could bring it back. */
static bool is_due(const Widget *widget, int property, bool is_culled) {
    NodeField field = widget->kind->properties[property].field;
    return widget->node.is_visible ? !is_culled || field_is_always_polled(field) : field == FIELD_visible;
}

static void poll_widget(const HudFrame *frame, int record, Widget *widget, bool is_culled) {
    double start = start_timing(frame->object);
    for (size_t i = 0; i < widget->sources.count; i++) {
        int property = widget->sources.items[i];
        if (!is_due(widget, property, is_culled))
            continue;
        lua_rawgeti(frame->L, record, property_item(property, ITEM_SOURCE));
        lua_call(frame->L, 0, 1);
        store_result(frame->L, record, widget, property);
    }
    end_timing(widget, start);
}

static void poll_widgets(const HudFrame *frame, const SourceList *list) {
    lua_State *L = frame->L;
    HudObject *object = frame->object;
    int record = lua_gettop(L) + 1;
    for (size_t i = 0; i < list->count; i++) {
        SourceEntry entry = list->items[i];
        Node *node = hud_node(&object->hud, entry.id);
        /* Once a callback has changed the tree, the list may name widgets that no longer show. */
        if (!node || widget_of(node)->polled_in == object->frame ||
            (object->hud.sources_are_stale && node->parent && !node_is_shown(node->parent)))
            continue;
        if (!entry.is_culled)
            widget_of(node)->polled_in = object->frame;
        lua_rawgeti(L, frame->by_id, entry.id);
        poll_widget(frame, record, widget_of(node), entry.is_culled);
        lua_settop(L, record - 1);
    }
}

static void append_entry(lua_State *L, int list, int at, int record, int property) {
    lua_rawgeti(L, record, property_item(property, ITEM_SOURCE));
    lua_rawseti(L, list, at + ENTRY_FUNCTION);
    lua_rawgeti(L, record, property_item(property, ITEM_VALUE));
    lua_rawseti(L, list, at + ENTRY_RESULT);
    lua_pushvalue(L, record);
    lua_rawseti(L, list, at + ENTRY_RECORD);
    lua_pushinteger(L, property);
    lua_rawseti(L, list, at + ENTRY_PROPERTY);
}

static void shorten_flat_list(const HudFrame *frame, int list, int length) {
    for (int extra = frame->object->flat_length; extra > length; extra--) {
        lua_pushnil(frame->L);
        lua_rawseti(frame->L, list, extra);
    }
    frame->object->flat_length = length;
}

/* Setting a table's items runs no finaliser, so the HUD stays as it is meanwhile. */
static void fill_flat_list(const HudFrame *frame, int list) {
    lua_State *L = frame->L;
    HudObject *object = frame->object;
    int length = 0;
    for (size_t i = 0; i < object->sources.count; i++) {
        SourceEntry entry = object->sources.items[i];
        const Widget *widget = widget_of(hud_node(&object->hud, entry.id));
        lua_rawgeti(L, frame->by_id, entry.id);
        for (size_t k = 0; k < widget->sources.count; k++)
            if (is_due(widget, widget->sources.items[k], entry.is_culled)) {
                append_entry(L, list, length + 1, lua_gettop(L), widget->sources.items[k]);
                length += ENTRY_SIZE;
            }
        lua_pop(L, 1);
    }
    shorten_flat_list(frame, list, length);
    object->flat_list_is_current = true;
}

/* For the loop. Returns whether that may go on, which it may not once other functions are due. */
static int store_entry(lua_State *L) {
    enum { FUNCTION = 1, RECORD, PROPERTY, RESULT };
    luaL_checktype(L, RECORD, LUA_TTABLE);
    int property = (int)lua_tointeger(L, PROPERTY);
    lua_rawgeti(L, RECORD, RECORD_NODE);
    Widget *widget = box_check(L, RESULT + 1, &widget_type);
    lua_rawgeti(L, RECORD, property_item(property, ITEM_SOURCE));
    /* An earlier function may have replaced this one. */
    if (!lua_rawequal(L, FUNCTION, -1))
        return 0;
    lua_settop(L, RESULT);
    store_result(L, RECORD, widget, property);
    lua_pushboolean(L, widget->node.hud && !widget->node.hud->sources_are_stale);
    return 1;
}

/* The loop and the list are on top of the stack. */
static void poll_flat_list(const HudFrame *frame) {
    if (!frame->object->flat_list_is_current)
        fill_flat_list(frame, lua_gettop(frame->L));
    lua_pushinteger(frame->L, frame->object->flat_length);
    lua_call(frame->L, 2, 0);
}

static void list_sources(const HudFrame *frame, Node *root, SourceList *list) {
    Error error;
    if (!collect_sources(root, list, &error))
        raise_error(frame->L, &error);
}

void poll_hud(const HudFrame *frame) {
    lua_State *L = frame->L;
    HudObject *object = frame->object;
    int top = lua_gettop(L);
    lua_rawgeti(L, frame->by_id, object->hud.top->id);
    lua_rawgeti(L, top + 1, RECORD_POLL_LOOP);
    lua_rawgeti(L, top + 1, RECORD_FLAT_LIST);
    if (object->hud.sources_are_stale) {
        list_sources(frame, object->hud.top, &object->sources);
        object->hud.sources_are_stale = object->flat_list_is_current = false;
        object->listed_in = object->frame;
        shorten_flat_list(frame, lua_gettop(L), 0);
    }
    if (object->frame - object->listed_in > 1 && !object->is_profiling)
        poll_flat_list(frame);
    else
        poll_widgets(frame, &object->sources);
    lua_settop(L, top);
}

void poll_subtree(const HudFrame *frame, Node *root) {
    list_sources(frame, root, &frame->object->inner_sources);
    poll_widgets(frame, &frame->object->inner_sources);
}

const luaL_Reg poll_functions[] = {{"storeResult", store_entry}, {NULL, NULL}};
