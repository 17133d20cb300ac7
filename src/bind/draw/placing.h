/* What the bindings of shapes and of images share. */
#pragma once

#include "bind/text/style.h"

#define SHAPE_KEYS (KEY_BIT(color) | KEY_BIT(gradient) | KEY_BIT(opacity) | KEY_BIT(z) | KEY_BIT(snap))
#define PLACING_KEYS (KEY_BIT(rotation) | KEY_BIT(scale) | KEY_BIT(anchor))

static inline float check_extent(lua_State *L, int index, const char *name) {
    return check_number_in(L, index, name, 0, MAX_COORDINATE);
}

ALWAYS_INLINE Point check_point_at(lua_State *L, int index) {
    return (Point){check_finite(L, index, "x"), check_finite(L, index + 1, "y")};
}

/* A negative size reaches left or up. */
static inline Rect box_of(float width, float height) {
    return (Rect){min_float(width, 0), min_float(height, 0), max_float(width, 0), max_float(height, 0)};
}

static inline Rect anchored_box(float width, float height, Point anchor) {
    return rect_moved(box_of(width, height), -anchor.x * width, -anchor.y * height);
}
