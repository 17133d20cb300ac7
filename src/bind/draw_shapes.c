/* A window's methods for rectangles, circles, lines, arcs and images. */
#include "bind/canvas.h"
#include "bind/color.h"
#include "bind/image.h"
#include "bind/style.h"
#include "draw/shape.h"
#include "draw/sprite.h"

#define SHAPE_KEYS (KEY_BIT(color) | KEY_BIT(gradient) | KEY_BIT(opacity) | KEY_BIT(z) | KEY_BIT(snap))
#define PLACING_KEYS (KEY_BIT(rotation) | KEY_BIT(scale) | KEY_BIT(anchor))

typedef struct {
    ShapePaint paint;
    float width, rotation;
    Point scale, anchor;
    bool has_caps;
} ShapeStyle;

static float check_extent(lua_State *L, int index, const char *name) {
    return check_number_in(L, index, name, 0, MAX_COORDINATE);
}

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
    if (fields.seen & KEY_BIT(border) && !(fields.seen & (KEY_BIT(color) | KEY_BIT(gradient))))
        style.paint.color = (Color){0};
    return style;
}

ALWAYS_INLINE Point check_point_at(lua_State *L, int index) {
    return (Point){check_finite(L, index, "x"), check_finite(L, index + 1, "y")};
}

static Rect anchored_box(float width, float height, Point anchor) {
    Rect box = {min_float(width, 0), min_float(height, 0), max_float(width, 0), max_float(height, 0)};
    return rect_moved(box, -anchor.x * width, -anchor.y * height);
}

static NEVER_INLINE bool draw_styled_rect(lua_State *L, Point at, Point size, Error *error) {
    ShapeStyle style = check_shape_style(L, 6, KEY_BIT(border) | KEY_BIT(radius) | PLACING_KEYS, 0);
    Renderer *renderer = check_window(L, 1)->renderer;
    Transform transform = transform_placed(renderer->stack.top.transform, at, style.rotation, style.scale);
    return draw_box(renderer, &transform, anchored_box(size.x, size.y, style.anchor), &style.paint, error);
}

static int draw_rect(lua_State *L) {
    Renderer *renderer = check_window(L, 1)->renderer;
    Point at = check_point_at(L, 2), size = {check_finite(L, 4, "width"), check_finite(L, 5, "height")};
    Color color;
    Error error;
    if (!(read_last_color(L, 6, &color)
              ? draw_flat_box(renderer, at, anchored_box(size.x, size.y, (Point){0, 0}), color, &error)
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
    if (!draw_box(renderer, &renderer->stack.top.transform, box, &style.paint, &error))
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

/* In logical pixels. */
typedef struct {
    Sprite sprite;
    float source[4], slice[4];
    Point size, anchor;
    KeySet given;
} ImageOptions;

static void read_image_field(lua_State *L, Key key, ImageOptions *options) {
    static const char *const filters[] = {"linear", "nearest", NULL};
    Sprite *sprite = &options->sprite;
    const char *name = key_names[key];
    switch (key) {
    case KEY_color: sprite->tint = take_color(L, -1, name); break;
    case KEY_rotation: sprite->rotation = check_finite(L, -1, name); break;
    case KEY_scale: sprite->scale = check_scale(L); break;
    case KEY_anchor: options->anchor = check_anchor(L, NULL); break;
    case KEY_source: check_numbers(L, name, 4, options->source); break;
    case KEY_width: options->size.x = check_extent(L, -1, name); break;
    case KEY_height: options->size.y = check_extent(L, -1, name); break;
    case KEY_flipX: sprite->flips_x = check_boolean(L, -1, name); break;
    case KEY_flipY: sprite->flips_y = check_boolean(L, -1, name); break;
    case KEY_filter: sprite->nearest = check_choice(L, -1, name, filters); break;
    case KEY_opacity: sprite->opacity = check_opacity(L); break;
    case KEY_z: sprite->z = check_finite(L, -1, name); break;
    case KEY_snap: sprite->smooth = !check_boolean(L, -1, name); break;
    default:
        if (lua_istable(L, -1))
            check_numbers(L, name, 4, options->slice);
        else
            options->slice[0] = options->slice[1] = options->slice[2] = options->slice[3] =
                check_extent(L, -1, name);
    }
}

static void read_image_options(lua_State *L, int index, ImageOptions *options) {
    const KeySet allowed = (SHAPE_KEYS & ~KEY_BIT(gradient)) | PLACING_KEYS | KEY_BIT(source) |
                           KEY_BIT(width) | KEY_BIT(height) | KEY_BIT(flipX) | KEY_BIT(flipY) |
                           KEY_BIT(filter) | KEY_BIT(slice);
    int type = lua_type(L, index);
    if (type <= LUA_TNIL || read_color_unless_style(L, index, type, "color", &options->sprite.tint))
        return;
    Fields fields = fields_of(L, &check_module(L)->keys, index, "an image's options", allowed);
    while (next_field(&fields))
        read_image_field(L, fields.key, options);
    options->given = fields.seen;
}

/* `scale` is the picture's texels to a logical pixel. */
static void choose_source(lua_State *L, ImageOptions *options, int width, int height, float scale) {
    Sprite *sprite = &options->sprite;
    Rect whole = {0, 0, (float)width, (float)height}, part = whole;
    if (options->given & KEY_BIT(source)) {
        const float *source = options->source;
        part = rect_snapped(
            rect_scaled((Rect){source[0], source[1], source[0] + source[2], source[1] + source[3]}, scale));
        if (part.right < part.left || part.bottom < part.top || !rect_contains(whole, part))
            raise_message(
                L,
                "'source' must be {x, y, width, height} inside the picture's %g by %g, got {%g, %g, %g, %g}",
                whole.right / scale, whole.bottom / scale, source[0], source[1], source[2], source[3]);
    }
    sprite->source =
        (Area){(int)part.left, (int)part.top, (int)(part.right - part.left), (int)(part.bottom - part.top)};
    sprite->is_sliced = options->given & KEY_BIT(slice);
    if (sprite->is_sliced) {
        const float *borders = options->slice;
        Rect slice = sprite->slice =
            rect_snapped(rect_scaled((Rect){borders[0], borders[1], borders[2], borders[3]}, scale));
        if (min_float(min_float(slice.left, slice.top), min_float(slice.right, slice.bottom)) < 0 ||
            slice.left + slice.right >= part.right - part.left ||
            slice.top + slice.bottom >= part.bottom - part.top)
            raise_message(L, "'slice' must give borders, {left, top, right, bottom}, that leave some of the "
                             "picture's middle");
    }
}

/* With one side given, the other keeps the picture's shape; a nine-slice has no shape to keep. */
static Point choose_size(const ImageOptions *options, float scale) {
    Point own = {(float)options->sprite.source.width / scale, (float)options->sprite.source.height / scale},
          size = options->size;
    bool has_width = options->given & KEY_BIT(width), has_height = options->given & KEY_BIT(height);
    bool keeps_shape = has_width != has_height && !options->sprite.is_sliced;
    return (Point){has_width ? size.x : own.x * (keeps_shape ? size.y / own.y : 1),
                   has_height ? size.y : own.y * (keeps_shape ? size.x / own.x : 1)};
}

static NEVER_INLINE int draw_with_options(lua_State *L, Point at) {
    ImageOptions options = {.sprite = {.scale = {1, 1}, .tint = COLOR_WHITE, .opacity = 1}};
    read_image_options(L, 5, &options);
    Renderer *renderer = check_window(L, 1)->renderer;
    Sprite *sprite = &options.sprite;
    const Box *box = box_at(L, 2);
    float scale = 1;
    if (box && box->type == &canvas_type) {
        sprite->canvas = check_canvas(L, 2, &renderer->resources);
        scale = sprite->canvas->scale;
        choose_source(L, &options, sprite->canvas->width, sprite->canvas->height, scale);
    } else {
        if (!box || box->type != &image_type || !box->object)
            box_raise(L, 2, &image_type);
        sprite->image = box->object;
        sprite->nearest = options.given & KEY_BIT(filter) ? sprite->nearest : !sprite->image->smooth;
        choose_source(L, &options, sprite->image->bitmap.width, sprite->image->bitmap.height, scale);
    }
    if (!sprite->source.width || !sprite->source.height)
        return 0;
    Point size = choose_size(&options, scale);
    sprite->box = anchored_box(size.x, size.y, options.anchor);
    Error error;
    if (!draw_sprite(renderer, at, sprite, &error))
        raise_error(L, &error);
    return 0;
}

static int draw_image(lua_State *L) {
    Renderer *renderer = check_window(L, 1)->renderer;
    const Box *box = box_test(L, 2, &image_type);
    Point at = check_point_at(L, 3);
    Color tint;
    if (!box || !box->object || !read_last_color(L, 5, &tint))
        return draw_with_options(L, at);
    Error error;
    if (!draw_whole_image(renderer, at, box->object, tint, &error))
        raise_error(L, &error);
    return 0;
}

const luaL_Reg shape_methods[] = {{"drawRect", draw_rect},         {"drawCircle", draw_circle},
                                  {"drawLine", draw_line_between}, {"drawArc", draw_arc_around},
                                  {"drawImage", draw_image},       {NULL, NULL}};
