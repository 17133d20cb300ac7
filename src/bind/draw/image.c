#include "bind/draw/image.h"

#include "base/limits.h"
#include "bind/core/module.h"
#include "bind/core/reader.h"
#include "image/codec.h"

#include <stdlib.h>
#include <string.h>

static void release_image(void *object) {
    image_release(object);
}

const BoxType image_type = {"bonsai.Image", "image", release_image};

static bool smooth_option(lua_State *L, int options) {
    static const char *const filters[] = {"linear", "nearest", NULL};
    return choice_option(L, options, "filter", filters, 0) == 0;
}

/* Takes over `straight`. */
static void fill_box(lua_State *L, Box *box, Bitmap *straight, bool smooth) {
    Error error;
    Image *image = box->object = image_create(straight, &error);
    if (!image)
        raise_error(L, &error);
    image->smooth = smooth;
    charge_collector(L, bitmap_byte_count(&image->bitmap));
}

static int check_side(lua_State *L, const char *key) {
    lua_getfield(L, 1, key);
    return (int)check_integer_in(L, -1, key, 1, MAX_IMAGE_SIDE);
}

static int load_from_pixels(lua_State *L) {
    static const char *const keys[] = {"width", "height", "pixels", "filter", NULL};
    check_option_keys(L, 1, "loadImage's table", keys);
    if (!lua_isnoneornil(L, 2))
        raise_message(L,
                      "an image made from pixels takes 'filter' in the same table, and no second argument");
    bool smooth = smooth_option(L, 1);
    int width = check_side(L, "width"), height = check_side(L, "height");
    if (lua_getfield(L, 1, "pixels") != LUA_TSTRING)
        raise_type(L, -1, "pixels", "a string of RGBA bytes");
    size_t size, expected = (size_t)width * (size_t)height * 4;
    const char *pixels = lua_tolstring(L, -1, &size);
    if (size != expected)
        raise_message(L, "'pixels' must be %zu bytes, 4 for each of %d by %d pixels, got %zu", expected,
                      width, height, size);

    Box *box = box_push(L, &image_type, 0);
    Bitmap bitmap;
    Error error;
    if (!bitmap_create(&bitmap, width, height, 4, &error))
        raise_error(L, &error);
    memcpy(bitmap.pixels, pixels, size);
    fill_box(L, box, &bitmap, smooth);
    return 1;
}

static int load_image(lua_State *L) {
    static const char *const keys[] = {"filter", "data", NULL};
    if (lua_istable(L, 1))
        return load_from_pixels(L);
    const char *path = check_c_string(L, 1, "path");
    bool has_options = !lua_isnoneornil(L, 2);
    if (has_options)
        check_option_keys(L, 2, "loadImage's options", keys);
    bool smooth = !has_options || smooth_option(L, 2);

    Box *box = box_push(L, &image_type, 0);
    Bytes file = check_file(L, path, has_options ? 2 : 0);
    Bitmap bitmap;
    Error error;
    bool ok = image_decode(&bitmap, file.data, file.size, path, &error);
    free(file.data);
    if (!ok)
        raise_error(L, &error);
    fill_box(L, box, &bitmap, smooth);
    return 1;
}

static int image_size(lua_State *L) {
    const Image *image = box_check(L, 1, &image_type);
    lua_pushinteger(L, image->bitmap.width);
    lua_pushinteger(L, image->bitmap.height);
    return 2;
}

static int image_pixels(lua_State *L) {
    Bitmap copy = ((const Image *)box_check(L, 1, &image_type))->bitmap;
    size_t size = bitmap_byte_count(&copy);
    luaL_Buffer buffer;
    copy.pixels = (uint8_t *)luaL_buffinitsize(L, &buffer, size);
    const Image *image = box_check(L, 1, &image_type); /* making room may have run a finaliser */
    memcpy(copy.pixels, image->bitmap.pixels, size);
    bitmap_unpremultiply(&copy);
    luaL_pushresultsize(&buffer, size);
    lua_pushinteger(L, copy.width);
    lua_pushinteger(L, copy.height);
    return 3;
}

void open_images(lua_State *L) {
    static const luaL_Reg methods[] = {{"size", image_size}, {"pixels", image_pixels}, {NULL, NULL}};
    static const luaL_Reg functions[] = {{"loadImage", load_image}, {NULL, NULL}};
    box_register(L, &image_type, methods);
    lua_pop(L, 1);
    add_functions(L, functions);
}
