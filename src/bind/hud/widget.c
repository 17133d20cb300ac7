#include "bind/hud/widget.h"

#include "hud/caption.h"
#include "hud/gauge.h"

const char *const hook_names[HOOK_COUNT] = {"restyle",  "stateChanged", "update",   "measure",
                                            "arrange",  "draw",         "drawOver", "changed",
                                            "validate", "format",       "drawText"};

/* Both objects lie inside their userdata, and stay safe to read for as long as that is there. */
static void release_widget(void *object) {
    Widget *widget = object;
    caption_remove(&widget->node);
    free(widget->node.gauge);
    widget->node.gauge = NULL;
    node_free(&widget->node);
    vec_free(&widget->sources);
}

static void release_hud(void *object) {
    HudObject *own = object;
    hud_free(&own->hud);
    vec_free(&own->queue);
    vec_free(&own->picked);
    vec_free(&own->sources);
    vec_free(&own->inner_sources);
}

const BoxType widget_type = {"bonsai.hud.Node", "widget", release_widget};
const BoxType hud_type = {"bonsai.hud.State", "HUD", release_hud};

Widget *test_widget(lua_State *L, int index) {
    if (!lua_istable(L, index) || !lua_getmetatable(L, index))
        return NULL;
    lua_rawgeti(L, -1, RECORD_NODE);
    const Box *box = box_test(L, -1, &widget_type);
    lua_pop(L, box ? 1 : 2);
    if (box && !box->object)
        raise_message(L, "the widget has been collected");
    return box ? box->object : NULL;
}

Widget *check_widget(lua_State *L, int index) {
    Widget *widget = test_widget(L, index);
    if (!widget)
        luaL_typeerror(L, index, "widget");
    return widget;
}

HudObject *check_hud(lua_State *L, int index) {
    Hud *hud = check_widget(L, index)->node.hud;
    if (!hud)
        raise_message(L, "the widget is in no HUD");
    hud->layouter = check_module(L)->layouter;
    return object_of(hud);
}

void push_widget(lua_State *L, int record, const Node *node) {
    int top = lua_gettop(L);
    if (node && lua_rawgeti(L, record, RECORD_BY_ID) == LUA_TTABLE &&
        lua_rawgeti(L, -1, node->id) == LUA_TTABLE)
        lua_rawgeti(L, -1, RECORD_WIDGET);
    else
        lua_pushnil(L);
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
}

bool push_hook(lua_State *L, int record, const Widget *widget, Hook hook) {
    if (!widget->kind->has_hook[hook])
        return false;
    lua_rawgeti(L, record, RECORD_KIND);
    lua_getfield(L, -1, hook_names[hook]);
    lua_replace(L, -2);
    lua_rawgeti(L, record, RECORD_WIDGET);
    return true;
}

int push_property(lua_State *L, int record, int index) {
    int type = lua_rawgeti(L, record, property_item(index, ITEM_VALUE));
    if (type != LUA_TNIL)
        return type;
    lua_pop(L, 1);
    if ((type = lua_rawgeti(L, record, property_item(index, ITEM_DEFAULT))) != LUA_TNIL)
        return type;
    /* The members also hold the kind's defaults, by index. */
    lua_rawgeti(L, record, RECORD_MEMBERS);
    type = lua_rawgeti(L, -1, index);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return type;
}
