#include "bind/hud/node_fields.h"

#include "hud/gauge.h"

#include <string.h>

/* Sums of many such numbers stay finite. */
#define MAX_HUD_UNITS 1e9f

static int index_among(const char *name, const char *const *names, int count) {
    for (int i = 0; name && i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return i;
    return -1;
}

NodeField node_field_named(const char *name) {
#define FIELD_NAME(field) #field,
    static const char *const names[] = {NODE_FIELDS(FIELD_NAME)};
    return (NodeField)(index_among(name, names, COUNT_OF(names)) + 1);
}

static const char *top_string(lua_State *L) {
    return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
}

static bool top_is(lua_State *L, const char *name) {
    return index_among(top_string(L), &name, 1) == 0;
}

static float top_number(lua_State *L, float absent) {
    return lua_type(L, -1) == LUA_TNUMBER
               ? clamp_float((float)lua_tonumber(L, -1), -MAX_HUD_UNITS, MAX_HUD_UNITS)
               : absent;
}

/* A number, or a list of them that is repeated as far as `count`. */
static void read_numbers(lua_State *L, float *numbers, int count) {
    int length = lua_istable(L, -1) ? (int)lua_rawlen(L, -1) : 0;
    for (int i = 0; i < count; i++) {
        if (length)
            lua_rawgeti(L, -1, i % length + 1);
        numbers[i] = top_number(L, 0);
        lua_pop(L, length > 0);
    }
}

static void read_sides(lua_State *L, float sides[2][2]) {
    float numbers[4];
    read_numbers(L, numbers, 4);
    for (int i = 0; i < 4; i++)
        sides[i % 2][i / 2] = numbers[i];
}

static BoxSize read_size(lua_State *L) {
    const char *text = top_string(L);
    if (!text)
        return (BoxSize){top_number(L, 0), lua_type(L, -1) == LUA_TNUMBER ? SIZE_FIXED : SIZE_AUTO};
    if (!strchr(text, '%'))
        return (BoxSize){0, top_is(L, "fill") ? SIZE_FILL : SIZE_AUTO};
    /* Unlike strtod, this reads a point in any locale. */
    char digits[32];
    snprintf(digits, sizeof digits, "%.*s", (int)strcspn(text, "%"), text);
    if (!lua_stringtonumber(L, digits))
        return (BoxSize){0, SIZE_AUTO};
    BoxSize size = {top_number(L, 0) / 100, SIZE_PERCENT};
    lua_pop(L, 1);
    return size;
}

static void read_anchor(lua_State *L, float anchor[2]) {
    static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    int index = index_among(top_string(L), names, COUNT_OF(names)), column = index % 3, row = index / 3;
    anchor[AXIS_X] = index < 0 ? NAN : (float)column / 2;
    anchor[AXIS_Y] = index < 0 ? NAN : (float)row / 2;
}

static Packing read_packing(lua_State *L) {
    static const char *const names[] = {"start",    "center",  "end",    "stretch",
                                        "baseline", "between", "around", "evenly"};
    return (Packing)max_int(index_among(top_string(L), names, COUNT_OF(names)), 0);
}

static void read_columns(lua_State *L, Node *node) {
    bool is_list = lua_istable(L, -1);
    int count = (int)clamp_float(is_list ? (float)lua_rawlen(L, -1) : top_number(L, 1), 1, MAX_GRID_COLUMNS);
    Error error;
    if (!vec_reserve(&node->columns, count, &error))
        raise_error(L, &error);
    node->columns.count = (size_t)count;
    for (int i = 0; i < count; i++) {
        if (is_list)
            lua_rawgeti(L, -1, i + 1);
        node->columns.items[i] = (GridColumn){.size = is_list ? read_size(L) : (BoxSize){0, SIZE_FILL}};
        lua_pop(L, is_list);
    }
}

static void read_layout_field(lua_State *L, Node *node, NodeField field) {
    BoxStyle *style = &node->style;
    switch (field) {
    case FIELD_anchor: read_anchor(L, style->anchor); break;
    case FIELD_width:
    case FIELD_height: style->size[field - FIELD_width] = read_size(L); break;
    case FIELD_minWidth:
    case FIELD_minHeight: style->least[field - FIELD_minWidth] = read_size(L); break;
    case FIELD_maxWidth:
    case FIELD_maxHeight: style->most[field - FIELD_maxWidth] = read_size(L); break;
    case FIELD_aspect:
        style->aspect = clamp_float(top_number(L, 0), lua_isnil(L, -1) ? 0 : 1e-6f, 1e6f);
        break;
    case FIELD_grow: style->grow = top_number(L, 0); break;
    case FIELD_shrink: style->shrink = top_number(L, NAN); break;
    case FIELD_clip: style->clips = lua_toboolean(L, -1); break;
    case FIELD_padding: read_sides(L, style->padding); break;
    case FIELD_gap: read_numbers(L, style->gap, 2); break;
    case FIELD_align: style->align = read_packing(L); break;
    case FIELD_justify: style->justify = read_packing(L); break;
    case FIELD_wrap: style->wraps = lua_toboolean(L, -1); break;
    case FIELD_columns: read_columns(L, node); break;
    case FIELD_axis:
        style->scrolls[AXIS_X] = top_is(L, "x") || top_is(L, "both");
        style->scrolls[AXIS_Y] = top_is(L, "y") || top_is(L, "both");
        break;
    default:
        read_sides(L, style->margin);
        node->has_own_margin = !lua_isnil(L, -1);
        node_inherit(node);
    }
}

static void set_layout_field(lua_State *L, Node *node, NodeField field) {
    read_layout_field(L, node, field);
    node_box_changed(node);
    node_moved(node);
    /* These change the room that `measure` hooks are told of. */
    if (field == FIELD_width || field == FIELD_maxWidth || field == FIELD_padding || field == FIELD_margin)
        node_mark_all(node, HAS_MEASURE, NEED_MEASURE);
}

static void set_control(Node *node, unsigned control, bool is_on) {
    node->controls = (uint8_t)(is_on ? node->controls | control : node->controls & ~control);
}

static void set_input_field(lua_State *L, Node *node, NodeField field) {
    bool is_on = lua_toboolean(L, -1);
    switch (field) {
    case FIELD_disabled: node->is_off = is_on; break;
    case FIELD_direction:
        node->mirrors = top_is(L, "rtl") ? SETTING_ON : top_is(L, "ltr") ? SETTING_OFF : SETTING_UNSET;
        break;
    case FIELD_focusable:
        node->focusable = lua_isnil(L, -1) ? SETTING_UNSET : is_on ? SETTING_ON : SETTING_OFF;
        break;
    case FIELD_autofocus:
        node->needs &= ~HAS_AUTOFOCUS;
        node_mark(node, is_on ? HAS_AUTOFOCUS : 0);
        break;
    case FIELD_solid: node->is_solid = is_on; break;
    case FIELD_ignoresMouse: node->ignores_mouse = is_on; break;
    case FIELD_onClick: set_control(node, CONTROL_CLICKS, is_on); break;
    case FIELD_drag: set_control(node, CONTROL_DRAGS, is_on); break;
    default: set_control(node, CONTROL_DROPS, is_on);
    }
    node_inherit(node);
    if (node->hud)
        node->hud->has_changed = true;
}

bool set_node_field(lua_State *L, Widget *widget, NodeField field) {
    Node *node = &widget->node;
    switch (field) {
    case FIELD_NONE: return false;
    case FIELD_visible: node_set_visible(node, lua_toboolean(L, -1)); return true;
    case FIELD_theme: node_mark_all(node, 0, NEED_STYLE); return true;
    case FIELD_text:
        widget->has_own_content = false;
        node_mark(node, NEED_TEXT);
        return true;
    case FIELD_format:
        widget->has_format = !lua_isnil(L, -1);
        node_mark(node, NEED_TEXT);
        return true;
    case FIELD_value:
    case FIELD_max:
        *(field == FIELD_max ? &node->max : &node->value) = (float)lua_tonumber(L, -1);
        gauge_start(node);
        return node->gauge;
    case FIELD_x: node->offset.x = top_number(L, 0); break;
    case FIELD_y: node->offset.y = top_number(L, 0); break;
    case FIELD_scale: node->scale = top_number(L, 1); break;
    case FIELD_opacity: node->opacity = clamp_float(top_number(L, 1), 0, 1); break;
    default: (field <= FIELD_axis ? set_layout_field : set_input_field)(L, node, field); return false;
    }
    node_moved(node);
    return false;
}
