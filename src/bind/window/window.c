/* Makes windows: probes the hardware, picks a path, and gives the window that path's function table. */
#include "bind/window/window.h"

#include "gl/gl.h"
#include "window/clock.h"

enum { DEFAULT_ATLAS_BUDGET = 64 << 20, LEAST_ATLAS_BUDGET = 1 << 20 };

static const char *const path_names[] = {
    [PATH_AUTO] = "auto", [PATH_GEOMETRY] = "geometry", [PATH_IMMEDIATE] = "immediate", NULL};

static void release_window(void *pointer) {
    WindowObject *object = pointer;
    /* A window's GL objects go with its context. A host's are deleted only if that is still current. */
    if (object->renderer)
        renderer_destroy(object->renderer, !object->window && gl_is_current(object->renderer->backend));
    if (object->window)
        window_close(object->window);
    free(object);
}

const BoxType geometry_window_type = {"bonsai.GeometryWindow", "window", release_window};
const BoxType immediate_window_type = {"bonsai.ImmediateWindow", "window", release_window};

static Surface surface_of(const WindowObject *object) {
    Surface surface = {.scale = object->host_scale};
    if (object->window) {
        WindowSize size = window_size(object->window);
        surface = (Surface){size.pixel_width, size.pixel_height,
                            (float)size.pixel_width / (float)max_int(size.width, 1)};
    } else {
        gl_host_viewport(&surface.width, &surface.height);
    }
    return (Surface){max_int(surface.width, 1), max_int(surface.height, 1),
                     surface.scale > 0 ? surface.scale : 1};
}

NEVER_INLINE void window_object_follow_size(WindowObject *object) {
    object->may_have_resized = false;
    if (!object->window)
        object->host_time = clock_now() - object->host_start;
    renderer_resize(object->renderer, surface_of(object));
}

WindowObject *check_current_window(lua_State *L, int index) {
    WindowObject *object = check_window(L, index);
    Error error;
    if (object->window && !window_make_current(object->window, &error))
        raise_error(L, &error);
    if (!object->window && !gl_is_current(object->renderer->backend))
        raise_message(L, "the OpenGL context that bonsai.attach was called with is not the current one");
    return object;
}

Window *check_sdl_window(lua_State *L, int index) {
    WindowObject *object = check_window(L, index);
    if (!object->window)
        raise_message(L, "an attached context has no window of ours: its input and its loop are the host's");
    object->may_have_resized = true;
    return object->window;
}

double window_object_time(const WindowObject *object) {
    return object->window ? window_time(object->window) : object->host_time;
}

static Backend *open_path(const WindowObject *object, PathChoice path, Error *error) {
    Window *window = object->window;
    if (window && !window_create_context(window, path == PATH_GEOMETRY, error)) {
        if (path == PATH_GEOMETRY)
            error_prefix(error, "geometry shaders need an OpenGL 3.2 core context");
        return NULL;
    }
    return gl_open(
        path, (GlOptions){.is_hosted = !window, .is_offscreen = window && window_is_hidden(window)}, error);
}

static Backend *pick_path(WindowObject *object, PathChoice *path, Error *error) {
    if (*path != PATH_AUTO) {
        error_set(&object->reason, "the %s path was asked for", path_names[*path]);
        Backend *backend = open_path(object, *path, error);
        if (!backend)
            error_prefix(error, "cannot use the %s path", path_names[*path]);
        return backend;
    }
    Backend *backend = open_path(object, PATH_GEOMETRY, &object->reason);
    *path = backend ? PATH_GEOMETRY : PATH_IMMEDIATE;
    if (!backend)
        return open_path(object, PATH_IMMEDIATE, error);
    error_set(&object->reason, "the hardware has geometry shaders and texture arrays");
    return backend;
}

/* `window_options` is NULL for a host's context. */
static int push_window(lua_State *L, const WindowOptions *window_options, PathChoice path, size_t budget,
                       float host_scale) {
    Box *box = box_push(L, &geometry_window_type, 1);
    const Box *module = lua_touserdata(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setiuservalue(L, -2, 1);
    Error error;
    WindowObject *object = allocate(1, sizeof *object, &error);
    if (!object)
        raise_error(L, &error);
    *object = (WindowObject){
        .module = module, .host_scale = host_scale, .host_start = clock_now(), .may_have_resized = true};
    object->window = window_options ? window_open(window_options, &error) : NULL;
    Backend *backend = object->window || !window_options ? pick_path(object, &path, &error) : NULL;
    object->renderer = backend ? renderer_create(backend, surface_of(object), budget, &error) : NULL;
    if (!object->renderer) {
        release_window(object);
        raise_error(L, &error);
    }
    *box = (Box){path == PATH_GEOMETRY ? &geometry_window_type : &immediate_window_type, object};
    luaL_setmetatable(L, box->type->name);
    return 1;
}

static void check_options(lua_State *L, const char *const *keys) {
    if (lua_isnoneornil(L, 1)) {
        lua_settop(L, 0);
        lua_newtable(L);
    }
    check_option_keys(L, 1, "the window's options", keys);
}

static PathChoice path_option(lua_State *L) {
    const char *preset = getenv("BONSAI_PATH");
    if (push_option(L, 1, "path"))
        return (PathChoice)check_choice(L, -1, "path", path_names);
    lua_pushstring(L, preset && *preset ? preset : "auto");
    return (PathChoice)check_choice(L, -1, "BONSAI_PATH", path_names);
}

static size_t budget_option(lua_State *L) {
    return (size_t)number_option(L, 1, "atlasBudget", LEAST_ATLAS_BUDGET, MAX_COORDINATE,
                                 DEFAULT_ATLAS_BUDGET);
}

void check_window_area(lua_State *L, int width, int height) {
    if ((size_t)width * (size_t)height > MAX_IMAGE_PIXELS)
        raise_message(L, "a window of %d by %d is past the limit of %d pixels", width, height,
                      MAX_IMAGE_PIXELS);
}

static int create_window(lua_State *L) {
    static const char *const keys[] = {"title", "width",    "height", "resizable",   "fullscreen",
                                       "vsync", "headless", "path",   "atlasBudget", NULL};
    check_options(L, keys);
    const char *headless = getenv("BONSAI_HEADLESS");
    WindowOptions options = {
        .title = push_option(L, 1, "title") ? check_c_string(L, -1, "title") : "bonsai",
        .width = (int)integer_option(L, 1, "width", 1, MAX_IMAGE_SIDE, 1280),
        .height = (int)integer_option(L, 1, "height", 1, MAX_IMAGE_SIDE, 720),
        .resizable = boolean_option(L, 1, "resizable", false),
        .fullscreen = boolean_option(L, 1, "fullscreen", false),
        .vsync = boolean_option(L, 1, "vsync", true),
        .headless = boolean_option(L, 1, "headless", headless && strcmp(headless, "1") == 0),
    };
    check_window_area(L, options.width, options.height);
    PathChoice path = path_option(L);
    return push_window(L, &options, path, budget_option(L), 1);
}

static int attach(lua_State *L) {
    static const char *const keys[] = {"path", "atlasBudget", "dpiScale", NULL};
    check_options(L, keys);
    float scale = number_option(L, 1, "dpiScale", 0.1, 16, 1);
    PathChoice path = path_option(L);
    return push_window(L, NULL, path, budget_option(L), scale);
}

static void register_path(lua_State *L, const BoxType *type, const luaL_Reg *own_methods) {
    static const luaL_Reg *const shared[] = {window_system_methods, frame_methods,         stack_methods,
                                             shape_methods,         image_drawing_methods, canvas_methods};
    box_register(L, type, own_methods);
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        add_functions(L, shared[i]);
    lua_pop(L, 1);
}

void open_windows(lua_State *L) {
    static const luaL_Reg functions[] = {{"createWindow", create_window}, {"attach", attach}, {NULL, NULL}};
    register_path(L, &geometry_window_type, geometry_text_methods);
    register_path(L, &immediate_window_type, immediate_text_methods);
    open_canvases(L);
    add_functions(L, functions);
}
