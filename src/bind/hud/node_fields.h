/* The properties that the core reads. Lua has checked their values, so nothing here refuses one. */
#pragma once

#include "bind/hud/widget.h"

/* Those from `visible` to `axis` can bring a widget into view. */
// clang-format off
#define NODE_FIELDS(FIELD)                                                                                   \
    FIELD(visible) FIELD(x) FIELD(y) FIELD(scale) FIELD(anchor) FIELD(margin) FIELD(width) FIELD(height)     \
    FIELD(minWidth) FIELD(minHeight) FIELD(maxWidth) FIELD(maxHeight) FIELD(aspect) FIELD(grow)              \
    FIELD(shrink) FIELD(clip) FIELD(padding) FIELD(gap) FIELD(align) FIELD(justify) FIELD(wrap)              \
    FIELD(columns) FIELD(axis) FIELD(opacity) FIELD(disabled) FIELD(direction) FIELD(focusable)              \
    FIELD(autofocus) FIELD(solid) FIELD(ignoresMouse) FIELD(onClick) FIELD(drag) FIELD(onDrop) FIELD(theme)  \
    FIELD(text) FIELD(format) FIELD(value) FIELD(max)
// clang-format on

#define FIELD_ENUM(name) FIELD_##name,
typedef enum { FIELD_NONE, NODE_FIELDS(FIELD_ENUM) } NodeField;

/* FIELD_NONE for any other name. */
NodeField node_field_named(const char *name);

/* Whether a function for it is called also while its widget is out of view. A disabled control takes no
 * focus, and so is not scrolled to. */
static inline bool field_is_always_polled(NodeField field) {
    return field != FIELD_NONE && (field <= FIELD_axis || field == FIELD_disabled);
}

/* Reads the value on top of the stack into the node. Runs no Lua code. Returns false if the field has no
 * effect at present, so that the property's own `changes` decide. */
bool set_node_field(lua_State *L, Widget *widget, NodeField field);
