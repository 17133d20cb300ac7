/* loadFont and systemFont. */
#include "bind/font/methods.h"

#include "bind/core/reader.h"
#include "bind/draw/image.h"
#include "bind/font/bitmap_options.h"
#include "bind/font/companions.h"

#include <string.h>

/* The stack, once the options are read. */
enum { NAME = 1, OPTIONS };

typedef struct {
    FaceOptions face;
    BitmapOptions bitmap;
    bool bold, italic;
    int companions; /* where push_companion_options has put them */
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

/* Leaves OPTIONS a table, whatever the script gave. */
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
    options->companions = push_companion_options(L, OPTIONS);
}

static void release_source(void *source) {
    source_release(source);
}

const BoxType source_type = {"bonsai.Source", "glyph source", release_source};

/* Takes over the file's bytes. A BMFont's pages may run the script's reader. */
static Source *open_source(FaceStore *faces, Bytes file, const char *path, const FontOptions *options,
                           Error *error) {
    bool is_bitmap = bitmap_font_recognised(file.data, file.size);
    if (!is_bitmap && !bitmap_options_given(&options->bitmap)) {
        Source *source = face_open(faces, file.data, file.size, &options->face, error);
        if (!source)
            error_prefix(error, "cannot load font '%s'", path);
        return source;
    }
    Source *source =
        is_bitmap ? bitmap_font_open(file.data, file.size, path, &options->bitmap, error)
                  : FAIL_NULL(error,
                              "cannot load font '%s': it is neither a BMFont nor a picture, so it takes no "
                              "'pages', 'grid' or 'distanceField'",
                              path);
    free(file.data);
    return source;
}

static int return_font(lua_State *L, const Box *box, const Error *error) {
    enum { CHAIN_BYTES = 4 << 10 }; /* what even a font that shares its face takes */
    if (!box->object)
        raise_error(L, error);
    charge_collector(L, CHAIN_BYTES + font_take_new_bytes(box->object));
    return 1;
}

/* Makes the font from the source in `held`, which this closes. */
static int return_font_of_source(lua_State *L, Box *held, const FontOptions *options, Error *error) {
    if (!held->object)
        raise_error(L, error);
    Box *box = box_push(L, &font_type, 0);
    Fallback fallbacks[MAX_FALLBACKS];
    FontCompanions companions = check_companions(L, options->companions, fallbacks);
    Font *plain = font_create(check_module(L)->fonts, held->object, options->face.size, &companions, error);
    Font *font = plain ? font_variant(plain, options->bold, options->italic, error) : NULL;
    box->object = font ? font_retain(font) : NULL;
    font_release(plain);
    box_close(held);
    return return_font(L, box, error);
}

static int load_font_from_image(lua_State *L) {
    static const char *const keys[] = {SHARED_KEYS, FAMILY_OPTION_KEYS, BITMAP_OPTION_KEYS, NULL};
    FontOptions options = {0};
    read_options(L, keys, &options);
    options.bitmap = check_bitmap_options(L, OPTIONS);
    Box *held = box_push(L, &source_type, 0);
    Error error;
    held->object = bitmap_font_from_image(box_check(L, NAME, &image_type), &options.bitmap, &error);
    return return_font_of_source(L, held, &options, &error);
}

static int load_font(lua_State *L) {
    static const char *const keys[] = {SHARED_KEYS, FAMILY_OPTION_KEYS, BITMAP_OPTION_KEYS, "data", "face",
                                       NULL};
    if (box_test(L, NAME, &image_type))
        return load_font_from_image(L);
    const char *path = check_c_string(L, NAME, "path");
    FontOptions options = {0};
    read_options(L, keys, &options);
    options.face.index = (long)integer_option(L, OPTIONS, "face", 1, 0xFFFF, 1) - 1;
    options.bitmap = check_bitmap_options(L, OPTIONS);
    Box *held = box_push(L, &source_type, 0);
    FaceStore *faces = font_library_faces(check_module(L)->fonts);
    Bytes file = check_file(L, path, OPTIONS);
    options.bitmap.reader = script_reader(L);
    Error error;
    held->object = open_source(faces, file, path, &options, &error);
    return return_font_of_source(L, held, &options, &error);
}

static int load_system_font(lua_State *L) {
    static const char *const keys[] = {SHARED_KEYS, NULL};
    const char *family = check_c_string(L, NAME, "family");
    FontOptions options = {0};
    read_options(L, keys, &options);
    Box *box = box_push(L, &font_type, 0);
    Fallback fallbacks[MAX_FALLBACKS];
    FontCompanions companions = check_companions(L, options.companions, fallbacks);
    Error error;
    box->object = font_open_system(check_module(L)->fonts, family, options.bold, options.italic,
                                   &options.face, &companions, &error);
    return return_font(L, box, &error);
}

const luaL_Reg font_load_functions[] = {
    {"loadFont", load_font}, {"systemFont", load_system_font}, {NULL, NULL}};
