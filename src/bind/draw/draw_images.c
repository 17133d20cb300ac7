/* A window's methods for drawing images and canvases. */
#include "bind/core/color.h"
#include "bind/draw/canvas.h"
#include "bind/draw/image.h"
#include "bind/draw/placing.h"
#include "render/shapes/sprite.h"

enum { ARG_WINDOW = 1, ARG_IMAGE };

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
    if (has_key(options->given, KEY_source)) {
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
    sprite->is_sliced = has_key(options->given, KEY_slice);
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
    bool has_width = has_key(options->given, KEY_width), has_height = has_key(options->given, KEY_height);
    bool keeps_shape = has_width != has_height && !options->sprite.is_sliced;
    return (Point){has_width ? size.x : own.x * (keeps_shape ? size.y / own.y : 1),
                   has_height ? size.y : own.y * (keeps_shape ? size.x / own.x : 1)};
}

/* False if the sprite has no area. It lasts until Lua code next runs. */
static NEVER_INLINE bool check_sprite(lua_State *L, int options_index, ImageOptions *options) {
    *options = (ImageOptions){.sprite = {.scale = {1, 1}, .tint = COLOR_WHITE, .opacity = 1}};
    read_image_options(L, options_index, options);
    Renderer *renderer = check_window(L, ARG_WINDOW)->renderer;
    Sprite *sprite = &options->sprite;
    float scale = 1;
    if (box_test(L, ARG_IMAGE, &canvas_type)) {
        sprite->canvas = check_canvas(L, ARG_IMAGE, &renderer->resources);
        scale = sprite->canvas->scale;
        choose_source(L, options, sprite->canvas->width, sprite->canvas->height, scale);
    } else {
        sprite->image = box_check(L, ARG_IMAGE, &image_type);
        sprite->nearest = has_key(options->given, KEY_filter) ? sprite->nearest : !sprite->image->smooth;
        choose_source(L, options, sprite->image->bitmap.width, sprite->image->bitmap.height, scale);
    }
    if (!sprite->source.width || !sprite->source.height)
        return false;
    Point size = choose_size(options, scale);
    sprite->box = anchored_box(size.x, size.y, options->anchor);
    return true;
}

/* The image, if the call has one and at most a tint. Runs no Lua code. */
ALWAYS_INLINE const Image *whole_image(lua_State *L, int options_index, Color *tint) {
    const Box *box = box_test(L, ARG_IMAGE, &image_type);
    return box && box->object && read_last_color(L, options_index, tint) ? box->object : NULL;
}

static FLATTENED int draw_image(lua_State *L) {
    Renderer *renderer = check_window(L, ARG_WINDOW)->renderer;
    Point at = check_point_at(L, 3);
    Color tint;
    const Image *image = whole_image(L, 5, &tint);
    ImageOptions options;
    Error error;
    /* Reading options may run Lua code that gives the window another renderer. */
    if (!(image ? draw_whole_images(renderer, &at, 1, image, tint, &error)
                : !check_sprite(L, 5, &options) ||
                      draw_sprites(check_window(L, ARG_WINDOW)->renderer, &at, 1, &options.sprite, &error)))
        raise_error(L, &error);
    return 0;
}

static _Noreturn void raise_coordinate(lua_State *L, lua_Integer place) {
    const char *name = push_format(L, "positions[%lld]", (long long)place);
    if (lua_type(L, -2) != LUA_TNUMBER)
        raise_type(L, -2, name, "a number");
    raise_range(L, -2, name, -MAX_COORDINATE, MAX_COORDINATE);
}

ALWAYS_INLINE float push_coordinate(lua_State *L, int list, lua_Integer place) {
    lua_Number value;
    if (UNLIKELY(table_push_item(L, list, place) != LUA_TNUMBER || !value_to_number(L, -1, &value) ||
                 !(fabs(value) <= MAX_COORDINATE)))
        raise_coordinate(L, place);
    return (float)value;
}

static int draw_images(lua_State *L) {
    enum { ARG_POSITIONS = 3, ARG_OPTIONS, AT_ONCE = 32 };
    luaL_checkstack(L, 2 * AT_ONCE + LUA_MINSTACK, "reading positions");
    check_window(L, ARG_WINDOW);
    if (!lua_istable(L, ARG_POSITIONS))
        raise_type(L, ARG_POSITIONS, "positions", "a list, {x1, y1, x2, y2, ...}");
    Color tint;
    const Image *image = whole_image(L, ARG_OPTIONS, &tint);
    ImageOptions options;
    if (!image && !check_sprite(L, ARG_OPTIONS, &options))
        return 0;
    Renderer *renderer = check_window(L, ARG_WINDOW)->renderer;
    lua_Integer length = (lua_Integer)lua_rawlen(L, ARG_POSITIONS);
    if (length % 2)
        raise_message(L, "'positions' must have an x and a y for each image, and has %lld numbers",
                      (long long)length);
    for (lua_Integer next = 1; next <= length;) {
        lua_settop(L, ARG_OPTIONS);
        Point places[AT_ONCE];
        size_t count = 0;
        for (; count < AT_ONCE && next <= length; count++) {
            places[count].x = push_coordinate(L, ARG_POSITIONS, next++);
            places[count].y = push_coordinate(L, ARG_POSITIONS, next++);
        }
        Error error;
        if (!(image ? draw_whole_images(renderer, places, count, image, tint, &error)
                    : draw_sprites(renderer, places, count, &options.sprite, &error)))
            raise_error(L, &error);
    }
    return 0;
}

const luaL_Reg image_drawing_methods[] = {
    {"drawImage", draw_image}, {"drawImages", draw_images}, {NULL, NULL}};
