/* A window's methods for rectangles, circles, lines and arcs. */
#include "bind/draw/draw_shapes.h"

#include "bind/core/color.h"
#include "bind/draw/placing.h"
#include "bind/window/window.h"
#include "render/shapes/shape.h"

typedef struct {
    ShapePaint paint;
    float width, rotation;
    Point scale, anchor;
    bool has_caps;
} ShapeStyle;

static void read_shape_field(lua_State *L, const KeyTable *keys, Key key, ShapeStyle *style) {
    static const char *const caps[] = {"flat", "round", NULL};
    ShapePaint *paint = &style->paint;
    const char *name = key_names[key];
    switch (key) {
    case KEY_color: {
        Color color = take_color(L, -1, name);
        paint->color = paint->has_gradient ? paint->color : color;
        break;
    }
    case KEY_gradient:
        check_gradient(L, keys, &paint->color, &paint->gradient_to, &paint->gradient_horizontal);
        paint->has_gradient = true;
        break;
    case KEY_border:
        paint->border = lua_toboolean(L, -1) ? check_outline(L, keys, name) : (Outline){0};
        break;
    case KEY_radius: paint->radius = check_extent(L, -1, name); break;
    case KEY_opacity: paint->opacity = check_opacity(L); break;
    case KEY_z: paint->z = check_finite(L, -1, name); break;
    case KEY_snap: paint->smooth = !check_boolean(L, -1, name); break;
    case KEY_width: style->width = check_extent(L, -1, name); break;
    case KEY_cap: style->has_caps = check_choice(L, -1, name, caps); break;
    case KEY_rotation: style->rotation = check_finite(L, -1, name); break;
    case KEY_scale: style->scale = check_scale(L); break;
    default: style->anchor = check_anchor(L, NULL);
    }
}

static ShapeStyle check_shape_style(lua_State *L, int index, KeySet allowed, float width) {
    ShapeStyle style = {.paint = {.color = COLOR_WHITE, .opacity = 1}, .width = width, .scale = {1, 1}};
    int type = lua_type(L, index);
    if (type <= LUA_TNIL || read_color_unless_style(L, index, type, "color", &style.paint.color))
        return style;
    const KeyTable *keys = &check_module(L)->keys;
    Fields fields = fields_of(L, keys, index, "a shape's style", allowed | SHAPE_KEYS);
    while (next_field(&fields))
        read_shape_field(L, keys, fields.key, &style);
    /* A border alone is a frame. */
    if (has_key(fields.seen, KEY_border) && !has_any_key(fields.seen & (KEY_BIT(color) | KEY_BIT(gradient))))
        style.paint.color = (Color){0};
    return style;
}

ShapePaint check_rect_paint(lua_State *L, int index) {
    int top = lua_gettop(L);
    ShapePaint paint =
        check_shape_style(L, lua_absindex(L, index), KEY_BIT(border) | KEY_BIT(radius), 0).paint;
    lua_settop(L, top);
    return paint;
}

static NEVER_INLINE bool draw_styled_rect(lua_State *L, Point at, Point size, Error *error) {
    ShapeStyle style = check_shape_style(L, 6, KEY_BIT(border) | KEY_BIT(radius) | PLACING_KEYS, 0);
    return draw_placed_rect(check_window(L, 1)->renderer, at, style.rotation, style.scale,
                            anchored_box(size.x, size.y, style.anchor), &style.paint, error);
}

static int draw_rect_at(lua_State *L) {
    Renderer *renderer = check_window(L, 1)->renderer;
    Point at = check_point_at(L, 2), size = {check_finite(L, 4, "width"), check_finite(L, 5, "height")};
    Color color;
    Error error;
    if (!(read_last_color(L, 6, &color) ? draw_flat_box(renderer, at, box_of(size.x, size.y), color, &error)
                                        : draw_styled_rect(L, at, size, &error)))
        raise_error(L, &error);
    return 0;
}

static int draw_circle(lua_State *L) {
    check_window(L, 1);
    Point center = check_point_at(L, 2);
    float radius = check_extent(L, 4, "radius");
    ShapeStyle style = check_shape_style(L, 5, KEY_BIT(border), 0);
    style.paint.radius = radius;
    style.paint.smooth = true;
    Renderer *renderer = check_window(L, 1)->renderer;
    Rect box = rect_grown((Rect){center.x, center.y, center.x, center.y}, radius);
    Error error;
    if (!draw_rect(renderer, (Point){0, 0}, box, &style.paint, &error))
        raise_error(L, &error);
    return 0;
}

static int draw_line_between(lua_State *L) {
    check_window(L, 1);
    Point from = check_point_at(L, 2), to = check_point_at(L, 4);
    ShapeStyle style = check_shape_style(L, 6, KEY_BIT(width) | KEY_BIT(cap), 1);
    style.paint.radius = style.has_caps ? style.width / 2 : 0;
    Error error;
    if (!draw_line(check_window(L, 1)->renderer, from, to, style.width, style.has_caps, &style.paint, &error))
        raise_error(L, &error);
    return 0;
}

static int draw_arc_around(lua_State *L) {
    check_window(L, 1);
    Arc arc = {.center = check_point_at(L, 2),
               .radius = check_extent(L, 4, "radius"),
               .from = check_finite(L, 5, "from"),
               .to = check_finite(L, 6, "to")};
    ShapeStyle style = check_shape_style(L, 7, KEY_BIT(width), arc.radius);
    arc.width = min_float(style.width, arc.radius);
    Error error;
    if (!draw_arc(check_window(L, 1)->renderer, arc, &style.paint, &error))
        raise_error(L, &error);
    return 0;
}

const luaL_Reg shape_methods[] = {{"drawRect", draw_rect_at},
                                  {"drawCircle", draw_circle},
                                  {"drawLine", draw_line_between},
                                  {"drawArc", draw_arc_around},
                                  {NULL, NULL}};
