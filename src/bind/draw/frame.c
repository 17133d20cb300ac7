/* A window's methods that start, end, read and describe a frame. */
#include "render/frame.h"
#include "bind/core/color.h"
#include "bind/draw/method_lists.h"
#include "bind/draw/recording.h"
#include "gl/gl.h"
#include "image/codec.h"

static int clear(lua_State *L) {
    bool has_color = !lua_isnoneornil(L, 2);
    Color color = has_color ? check_color(L, 2, "color") : COLOR_BLACK;
    Renderer *renderer = check_window(L, 1)->renderer;
    refuse_while_recording(L, renderer, "clear");
    renderer_clear(renderer, has_color || !renderer->canvas ? color : (Color){0});
    return 0;
}

int present_on(lua_State *L, const BackendPath *path) {
    refuse_while_recording(L, check_window(L, 1)->renderer, "present");
    Layouter *layouter = check_module(L)->layouter;
    WindowObject *object = check_current_window(L, 1);
    Error error;
    bool has_drawn = renderer_end_frame(object->renderer, path, &error);
    renderer_reset(object->renderer);
    layouter_end_frame(layouter);
    window_object_end_frame(object, true);
    if (!has_drawn)
        raise_error(L, &error);
    return 0;
}

int flush_on(lua_State *L, const BackendPath *path) {
    refuse_while_recording(L, check_window(L, 1)->renderer, "flush");
    Layouter *layouter = check_module(L)->layouter;
    WindowObject *object = check_current_window(L, 1);
    Error error;
    bool is_frame = window_object_flush_is_frame(object);
    bool has_drawn = (is_frame ? renderer_end_frame : renderer_flush)(object->renderer, path, &error);
    if (is_frame)
        layouter_end_frame(layouter);
    window_object_end_frame(object, false);
    if (!has_drawn)
        raise_error(L, &error);
    return 0;
}

static void release_bitmap(void *bitmap) {
    bitmap_free(bitmap);
    free(bitmap);
}

static const BoxType bitmap_type = {"bonsai.Pixels", "pixels", release_bitmap};

/* Pushes the box of a bitmap of the target, for the caller to close. */
static Box *read_target(lua_State *L, const BackendPath *path, const char *method) {
    if (luaL_getmetatable(L, bitmap_type.name) == LUA_TNIL)
        box_register(L, &bitmap_type, NULL);
    Box *box = box_push(L, &bitmap_type, 0);
    refuse_while_recording(L, check_window(L, 1)->renderer, method);
    const WindowObject *object = check_current_window(L, 1);
    Error error;
    box->object = allocate(1, sizeof(Bitmap), &error);
    bool has_read = box->object && renderer_read(object->renderer, path, box->object, &error);
    window_object_leave(object);
    if (!has_read)
        raise_error(L, &error);
    return box;
}

int read_pixels_on(lua_State *L, const BackendPath *path) {
    check_window(L, 1);
    Box *box = read_target(L, path, "readPixels");
    const Bitmap *pixels = box->object;
    lua_pushlstring(L, (const char *)pixels->pixels, bitmap_byte_count(pixels));
    lua_pushinteger(L, pixels->width);
    lua_pushinteger(L, pixels->height);
    box_close(box);
    return 3;
}

int screenshot_on(lua_State *L, const BackendPath *path) {
    check_window(L, 1);
    const char *file = check_c_string(L, 2, "path");
    Box *box = read_target(L, path, "screenshot");
    Error error;
    bool is_written = image_write_png(box->object, file, &error);
    box_close(box);
    if (!is_written)
        raise_error(L, &error);
    return 0;
}

static bool write_page(const Bitmap *page, const char *path, Error *error) {
    Bitmap copy;
    if (!bitmap_create(&copy, page->width, page->height, page->channels, error))
        return false;
    bitmap_copy(&copy, 0, 0, page, 0, 0, page->width, page->height);
    if (copy.channels == 4)
        bitmap_unpremultiply(&copy);
    bool is_written = image_write_png(&copy, path, error);
    bitmap_free(&copy);
    return is_written;
}

static int save_atlas(lua_State *L) {
    static const char *const format_names[] = {[FORMAT_COVERAGE] = "coverage", [FORMAT_COLOR] = "color"};
    check_window(L, 1);
    const char *prefix = check_c_string(L, 2, "prefix");
    lua_newtable(L);
    for (PageFormat format = 0; format < FORMAT_COUNT; format++) {
        for (int page = 0;; page++) {
            const char *path = lua_pushfstring(L, "%s-%s-%d.png", prefix, format_names[format], page + 1);
            const Atlas *atlas = &check_window(L, 1)->renderer->atlas;
            if ((size_t)page >= atlas->pages[format].count)
                break;
            Error error;
            if (!write_page(&atlas->pages[format].items[page].page.pixels, path, &error))
                raise_error(L, &error);
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
        lua_pop(L, 1);
    }
    return 1;
}

static int info(lua_State *L) {
    const WindowObject *object = check_live_window(L, 1);
    /* Copies, because making the table may run a finaliser that closes the window. */
    Backend backend = *object->renderer->backend;
    Error reason = object->reason, renderer, version;
    error_set(&renderer, "%s", gl_renderer_name(object->renderer->backend));
    error_set(&version, "%s", gl_version_name(object->renderer->backend));
    lua_newtable(L);
    set_string(L, "path", backend.path->name);
    set_string(L, "reason", reason.message);
    set_string(L, "renderer", renderer.message);
    set_string(L, "version", version.message);
    set_boolean(L, "shaders", backend.has_shaders);
    set_boolean(L, "canvases", backend.has_canvases);
    set_integer(L, "maxTextureSize", backend.max_texture_size);
    return 1;
}

static int stats(lua_State *L) {
    Stats frame = check_live_window(L, 1)->renderer->last_frame;
    if (lua_isnoneornil(L, 2))
        lua_createtable(L, 0, 4);
    else if (lua_istable(L, 2))
        lua_settop(L, 2);
    else
        raise_type(L, 2, "into", "a table");
    set_integer(L, "drawCalls", (lua_Integer)frame.draw_calls);
    set_integer(L, "quads", (lua_Integer)frame.quads);
    set_integer(L, "bytesUploaded", (lua_Integer)frame.bytes_uploaded);
    set_integer(L, "atlasBytes", (lua_Integer)frame.atlas_bytes);
    return 1;
}

const luaL_Reg frame_methods[] = {
    {"clear", clear}, {"saveAtlas", save_atlas}, {"info", info}, {"stats", stats}, {NULL, NULL},
};
