/* loadFont and systemFont. */
#include "bind/font/methods.h"

#include "bind/draw/image.h"
#include "bind/font/bitmap_options.h"
#include "font/font_file.h"

#include <string.h>

/* The stack, once the options are read. */
enum { NAME = 1, OPTIONS, FALLBACK_LIST };

typedef struct {
    FaceOptions face;
    BitmapOptions bitmap;
    bool bold, italic;
    Font *fallback_fonts[MAX_FALLBACKS];
    Fallbacks fallbacks;
} FontOptions;

#define SHARED_KEYS "size", "bold", "italic", "variations", "features", "hinting", "antialias", "fallback"

static hb_tag_t check_tag(lua_State *L, int index, const char *option, const char *example) {
    size_t length = 0;
    const char *tag = lua_type(L, index) == LUA_TSTRING ? lua_tolstring(L, index, &length) : NULL;
    if (length < 1 || length > 4 || strlen(tag) != length)
        raise_message(L, "the keys of '%s' must be OpenType tags, as in { %s }, got '%.80s'", option, example,
                      luaL_tolstring(L, index, NULL));
    return hb_tag_from_string(tag, (int)length);
}

static float check_feature_value(lua_State *L, int index, const char *name) {
    return lua_isboolean(L, index) ? (float)lua_toboolean(L, index)
                                   : (float)check_integer_in(L, index, name, 0, 255);
}

static void read_settings(lua_State *L, const char *option, const char *example,
                          float (*check_value)(lua_State *, int, const char *), Settings *settings) {
    if (!push_option(L, OPTIONS, option))
        return;
    if (!lua_istable(L, -1))
        raise_type(L, -1, option, "a table");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        hb_tag_t tag = check_tag(L, -2, option, example);
        if (!settings_put(settings, tag, check_value(L, -1, lua_tostring(L, -2))))
            raise_message(L, "'%s' has more than the limit of %d entries", option, MAX_FONT_SETTINGS);
    }
    lua_pop(L, 1);
}

/* Leaves OPTIONS a table, whatever the script gave, and pushes FALLBACK_LIST. */
static void read_options(lua_State *L, const char *const *keys, FontOptions *options) {
    static const char *const hintings[] = {
        [HINTING_LIGHT] = "light", [HINTING_NONE] = "none", [HINTING_FULL] = "full", NULL};
    lua_settop(L, OPTIONS);
    if (!lua_istable(L, OPTIONS)) {
        if (!lua_isnil(L, OPTIONS) && !lua_isnumber(L, OPTIONS))
            raise_type(L, OPTIONS, "size", "a number or a table of options");
        lua_createtable(L, 0, 1);
        lua_insert(L, OPTIONS);
        lua_setfield(L, OPTIONS, "size");
    }
    check_option_keys(L, OPTIONS, "a font's options", keys);
    if (push_option(L, OPTIONS, "size")) {
        options->face.size = check_font_size(L, -1, "size");
        lua_pop(L, 1);
    }
    options->bold = boolean_option(L, OPTIONS, "bold", false);
    options->italic = boolean_option(L, OPTIONS, "italic", false);
    options->face.hinting = (Hinting)choice_option(L, OPTIONS, "hinting", hintings, HINTING_LIGHT);
    options->face.aliased = !boolean_option(L, OPTIONS, "antialias", true);
    read_settings(L, "variations", "wght = 700", check_finite, &options->face.variations);
    read_settings(L, "features", "tnum = true", check_feature_value, &options->face.features);
    lua_getfield(L, OPTIONS, "fallback");
}

/* Runs no Lua code, so the fonts stay open until the caller does. */
static void fetch_fallbacks(lua_State *L, FontOptions *options) {
    if (!lua_toboolean(L, FALLBACK_LIST)) {
        options->fallbacks.no_system = !lua_isnil(L, FALLBACK_LIST);
        return;
    }
    if (!lua_istable(L, FALLBACK_LIST))
        raise_type(L, FALLBACK_LIST, "fallback", "a list of fonts, or false");
    size_t count = lua_rawlen(L, FALLBACK_LIST);
    if (count > MAX_FALLBACKS)
        raise_message(L, "'fallback' has more than the limit of %d fonts", MAX_FALLBACKS);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, FALLBACK_LIST, (lua_Integer)i + 1);
        const Box *box = box_test(L, -1, &font_type);
        if (!box || !box->object)
            raise_message(L, "entry %zu of 'fallback' must be an open font, got %s", i + 1,
                          box ? "a closed one" : luaL_typename(L, -1));
        options->fallback_fonts[i] = box->object;
        lua_pop(L, 1);
    }
    options->fallbacks = (Fallbacks){options->fallback_fonts, count, false};
}

static Source *open_source(FontLibrary *library, FontFile *file, const char *path, const FontOptions *options,
                           Error *error) {
    size_t size = file->bytes.size, head_size = size < BITMAP_FONT_HEAD_SIZE ? size : BITMAP_FONT_HEAD_SIZE;
    if (font_file_at(file, 0, head_size) && bitmap_font_recognised(file->bytes.data, head_size))
        return font_file_at(file, 0, size)
                   ? bitmap_font_open(file->bytes.data, size, path, &options->bitmap, error)
                   : FAIL_NULL(error, "cannot read '%s': it changed while it was read", path);
    if (bitmap_options_given(&options->bitmap))
        return FAIL_NULL(error,
                         "cannot load font '%s': it is neither a BMFont nor a picture, so it takes no "
                         "'pages', 'grid' or 'distanceField'",
                         path);
    Source *source = face_open(font_library_faces(library), file, &options->face, error);
    if (!source)
        error_prefix(error, "cannot load font '%s'", path);
    return source;
}

/* Takes over the source, which may be NULL after an error. */
static Font *create_font(FontLibrary *library, Source *source, const FontOptions *options, Error *error) {
    Font *plain = source ? font_create(library, source, options->face.size, options->fallbacks, error) : NULL;
    Font *font = plain ? font_variant(plain, options->bold, options->italic, error) : NULL;
    if (font)
        font_retain(font);
    font_release(plain);
    source_release(source);
    return font;
}

static int return_font(lua_State *L, const Box *box, const Error *error) {
    enum { TYPICAL_FONT_BYTES = 64 << 10 };
    if (!box->object)
        raise_error(L, error);
    charge_collector(L, TYPICAL_FONT_BYTES);
    return 1;
}

static int load_font_from_image(lua_State *L) {
    static const char *const keys[] = {SHARED_KEYS, BITMAP_OPTION_KEYS, NULL};
    FontOptions options = {0};
    read_options(L, keys, &options);
    options.bitmap = check_bitmap_options(L, OPTIONS);
    Box *box = box_push(L, &font_type, 0);
    FontLibrary *library = check_module(L)->fonts;
    fetch_fallbacks(L, &options);

    Error error;
    Source *source = bitmap_font_from_image(box_check(L, NAME, &image_type), &options.bitmap, &error);
    box->object = create_font(library, source, &options, &error);
    return return_font(L, box, &error);
}

static int load_font(lua_State *L) {
    static const char *const keys[] = {SHARED_KEYS, BITMAP_OPTION_KEYS, "data", "face", NULL};
    if (box_test(L, NAME, &image_type))
        return load_font_from_image(L);
    const char *path = check_c_string(L, NAME, "path");
    FontOptions options = {0};
    read_options(L, keys, &options);
    options.face.index = (long)integer_option(L, OPTIONS, "face", 1, 0xFFFF, 1) - 1;
    options.bitmap = check_bitmap_options(L, OPTIONS);
    size_t size = 0;
    const char *data = NULL;
    if (push_option(L, OPTIONS, "data")) {
        if (lua_type(L, -1) != LUA_TSTRING)
            raise_type(L, -1, "data", "a string of the file's bytes");
        data = lua_tolstring(L, -1, &size);
    }
    Box *box = box_push(L, &font_type, 0);
    FontLibrary *library = check_module(L)->fonts;
    fetch_fallbacks(L, &options);

    Error error;
    FontFile *file = data ? font_file_copy(data, size, &error) : font_file_open(path, &error);
    box->object = create_font(library, file ? open_source(library, file, path, &options, &error) : NULL,
                              &options, &error);
    font_file_release(file);
    return return_font(L, box, &error);
}

static int load_system_font(lua_State *L) {
    static const char *const keys[] = {SHARED_KEYS, NULL};
    const char *family = check_c_string(L, NAME, "family");
    FontOptions options = {0};
    read_options(L, keys, &options);
    Box *box = box_push(L, &font_type, 0);
    FontLibrary *library = check_module(L)->fonts;
    fetch_fallbacks(L, &options);

    Error error;
    box->object = font_open_system(library, family, options.bold, options.italic, &options.face,
                                   options.fallbacks, &error);
    return return_font(L, box, &error);
}

const luaL_Reg font_load_functions[] = {
    {"loadFont", load_font}, {"systemFont", load_system_font}, {NULL, NULL}};
