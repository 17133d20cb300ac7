#include "bind/hud/properties.h"

#include "bind/hud/node_fields.h"

#include <string.h>

static bool is_plainly_valid(lua_State *L, const Property *property) {
    switch (lua_type(L, -1)) {
    case LUA_TNIL: return true;
    case LUA_TNUMBER: {
        double number = lua_tonumber(L, -1);
        return number >= property->least && number <= property->most;
    }
    case LUA_TSTRING: return property->takes_strings;
    case LUA_TBOOLEAN: return property->takes_booleans;
    case LUA_TFUNCTION: return property->is_callback;
    default: return false;
    }
}

/* Raises if the property does not take the value on top of the stack. */
static void validate(lua_State *L, int record, const Widget *widget, int index, bool is_from_source) {
    if (is_plainly_valid(L, &widget->kind->properties[index]) || !push_hook(L, record, widget, HOOK_VALIDATE))
        return;
    lua_pushinteger(L, index);
    lua_pushvalue(L, -4);
    lua_pushboolean(L, is_from_source);
    lua_call(L, 4, 0);
}

static void note_change(Widget *widget, Changes changes) {
    Node *node = &widget->node;
    if (changes >= CHANGES_DRAWING)
        node_repaint(node, ALL_PHASES);
    unsigned needs = (widget->kind->has_hook[HOOK_UPDATE] ? NEED_UPDATE : 0) |
                     (changes >= CHANGES_LAYOUT ? NEED_MEASURE | NEED_ANSWERS : 0) |
                     (changes == CHANGES_STYLE ? NEED_STYLE : 0);
    node_mark(node, needs);
}

/* Makes the value on top of the stack the property's own, and pops it. */
static void store(lua_State *L, int record, Widget *widget, int index, bool is_from_source) {
    const Property *property = &widget->kind->properties[index];
    validate(L, record, widget, index, is_from_source);
    Changes changes = property->changes;
    /* A kind's defaults may depend on whether it was given a size. */
    if (property->field == FIELD_width || property->field == FIELD_height) {
        int type = lua_type(L, -1);
        changes = lua_rawgeti(L, record, property_item(index, ITEM_VALUE)) == type ? changes : CHANGES_STYLE;
        lua_pop(L, 1);
    }
    lua_pushvalue(L, -1);
    lua_rawseti(L, record, property_item(index, ITEM_VALUE));
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        push_property(L, record, index);
    }
    if (!set_node_field(L, widget, property->field)) {
        note_change(widget, changes);
        if (push_hook(L, record, widget, HOOK_CHANGED)) {
            lua_pushinteger(L, index);
            lua_pushvalue(L, -4);
            lua_call(L, 3, 0);
        }
    }
    lua_pop(L, 1);
}

/* Whether the value on top of the stack is the one that the property has. */
static bool is_current(lua_State *L, int record, int index) {
    lua_rawgeti(L, record, property_item(index, ITEM_VALUE));
    bool is_same = lua_rawequal(L, -1, -2);
    lua_pop(L, 1);
    return is_same;
}

void store_result(lua_State *L, int record, Widget *widget, int index) {
    if (widget->kind->properties[index].is_switch) {
        lua_pushboolean(L, lua_toboolean(L, -1));
        lua_replace(L, -2);
    }
    if (is_current(L, record, index))
        lua_pop(L, 1);
    else
        store(L, record, widget, index, true);
}

/* Makes the function or nil on top of the stack the property's source, and pops it. */
static void set_source(lua_State *L, int record, Widget *widget, int index) {
    Node *node = &widget->node;
    bool is_bound = !lua_isnil(L, -1);
    Error error;
    if (is_bound && !vec_reserve(&widget->sources, 1, &error))
        raise_error(L, &error);
    lua_rawseti(L, record, property_item(index, ITEM_SOURCE));
    int *sources = widget->sources.items;
    size_t count = 0;
    for (size_t i = 0; i < widget->sources.count; i++)
        if (sources[i] != index)
            sources[count++] = sources[i];
    if (!is_bound && count == widget->sources.count)
        return;
    if (is_bound) {
        size_t at = widget->kind->properties[index].field == FIELD_visible ? 0 : count;
        memmove(sources + at + 1, sources + at, (count++ - at) * sizeof *sources);
        sources[at] = index;
    }
    widget->sources.count = count;
    widget->polled_in = 0;
    node->needs &= ~(HAS_SOURCES | HAS_MOVING_SOURCES);
    for (size_t i = 0; i < count; i++)
        node_mark(node, HAS_SOURCES | (field_is_always_polled(widget->kind->properties[sources[i]].field)
                                           ? HAS_MOVING_SOURCES
                                           : 0));
    if (node->hud)
        node->hud->sources_are_stale = true;
}

/* Pushes the record of argument 1, after making the stack three deep, and finds the property that argument
 * 2 names. */
static Widget *check_property(lua_State *L, int *index) {
    lua_settop(L, 3);
    Widget *widget = check_widget(L, 1);
    lua_rawgeti(L, 4, RECORD_MEMBERS);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) == LUA_TTABLE && lua_type(L, 2) == LUA_TSTRING)
        lua_rawgeti(L, -1, 2);
    *index = lua_type(L, 2) == LUA_TSTRING && lua_type(L, -1) == LUA_TNUMBER ? (int)lua_tointeger(L, -1) : 0;
    lua_settop(L, 4);
    if (*index >= 1 && *index <= widget->kind->property_count)
        return widget;
    if (push_hook(L, 4, widget, HOOK_VALIDATE)) {
        lua_pushnil(L);
        lua_pushvalue(L, 2);
        lua_call(L, 3, 0);
    }
    raise_message(L, "the widget has no such property");
}

int assign_property(lua_State *L) {
    int index;
    Widget *widget = check_property(L, &index);
    const Property *property = &widget->kind->properties[index];
    lua_pushvalue(L, 3);
    if (lua_isfunction(L, 3) && !property->is_callback) {
        set_source(L, 4, widget, index);
        return 0;
    }
    if (lua_isnil(L, 3) && property->is_switch) {
        lua_pushboolean(L, false);
        lua_replace(L, -2);
    }
    /* A table that is assigned again may have new contents. */
    bool is_new = lua_istable(L, 3) || !is_current(L, 4, index);
    if (widget->sources.count) {
        validate(L, 4, widget, index, false);
        lua_pushnil(L);
        set_source(L, 4, widget, index);
    }
    if (is_new)
        store(L, 4, widget, index, false);
    return 0;
}

static int set_value(lua_State *L) {
    int index;
    Widget *widget = check_property(L, &index);
    lua_pushvalue(L, 3);
    if (is_current(L, 4, index))
        return 0;
    /* The next result of the property's function replaces this value, even if that result is not new. */
    if (widget->sources.count && widget->node.hud)
        object_of(widget->node.hud)->flat_list_is_current = false;
    store(L, 4, widget, index, false);
    return 0;
}

static int set_default(lua_State *L) {
    int index;
    Widget *widget = check_property(L, &index);
    lua_rawgeti(L, 4, property_item(index, ITEM_DEFAULT));
    if (lua_rawequal(L, 3, -1))
        return 0;
    lua_pushvalue(L, 3);
    validate(L, 4, widget, index, false);
    lua_rawseti(L, 4, property_item(index, ITEM_DEFAULT));
    if (lua_rawgeti(L, 4, property_item(index, ITEM_VALUE)) != LUA_TNIL)
        return 0;
    /* Defaults are set while restyling, which must not ask for itself again. */
    const Property *property = &widget->kind->properties[index];
    push_property(L, 4, index);
    if (!set_node_field(L, widget, property->field))
        note_change(widget, property->changes == CHANGES_STYLE ? CHANGES_LAYOUT : property->changes);
    return 0;
}

/* What the script gave, without defaults, and whether a function gives it. */
static int get_given(lua_State *L) {
    int index;
    check_property(L, &index);
    lua_rawgeti(L, 4, property_item(index, ITEM_VALUE));
    lua_pushboolean(L, lua_rawgeti(L, 4, property_item(index, ITEM_SOURCE)) != LUA_TNIL);
    lua_replace(L, -2);
    return 2;
}

void apply_defaults(lua_State *L, int record, Widget *widget) {
    lua_rawgeti(L, record, RECORD_MEMBERS);
    for (int index = 1; index <= widget->kind->property_count; index++) {
        NodeField field = widget->kind->properties[index].field;
        if (field == FIELD_NONE)
            continue;
        if (lua_rawgeti(L, -1, index) != LUA_TNIL)
            set_node_field(L, widget, field);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

/* A member is a method, a property's index, or a list of a function that works the member out and perhaps
 * the index of the property that assigning to it sets. */
int read_member(lua_State *L) {
    enum { RECORD = 3 };
    if (lua_type(L, 2) != LUA_TSTRING || !lua_getmetatable(L, 1) ||
        lua_rawgeti(L, RECORD, RECORD_MEMBERS) != LUA_TTABLE)
        return 0;
    lua_pushvalue(L, 2);
    int type = lua_rawget(L, -2);
    if (type == LUA_TNUMBER) {
        push_property(L, RECORD, (int)lua_tointeger(L, -1));
    } else if (type == LUA_TTABLE) {
        lua_rawgeti(L, -1, 1);
        lua_pushvalue(L, 1);
        lua_pushvalue(L, RECORD);
        lua_call(L, 2, 1);
    }
    return 1;
}

const luaL_Reg property_functions[] = {
    {"set", set_value}, {"setDefault", set_default}, {"given", get_given}, {NULL, NULL}};
