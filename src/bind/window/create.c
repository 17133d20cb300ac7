/* Makes windows: probes the hardware, picks a path, and gives the window that path's function table. */
#include "bind/draw/methods.h"
#include "bind/window/methods.h"
#include "render/recording/recording.h"
#include "window/video.h"

enum { DEFAULT_ATLAS_BUDGET = 64 << 20, LEAST_ATLAS_BUDGET = 1 << 20 };

static const char *const path_names[] = {
    [PATH_AUTO] = "auto", [PATH_GEOMETRY] = "geometry", [PATH_IMMEDIATE] = "immediate", NULL};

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

/* The object's renderer, for the context that is now current. It may change an automatic `path`. */
static Renderer *create_renderer(WindowObject *object, PathChoice *path, Error *error) {
    /* GLEW keeps what it learns of a context in globals, which other threads' windows share. */
    video_lock();
    Backend *backend = pick_path(object, path, error);
    video_unlock();
    if (backend && !object->window)
        gl_set_host_target(backend, object->host.target);
    Renderer *renderer =
        backend ? renderer_create(backend, window_object_surface(object), object->atlas_budget, error) : NULL;
    window_object_leave(object);
    return renderer;
}

/* Pushes a window that starts as a copy of `settings`. `options` is NULL for a host's context. */
static void push_window(lua_State *L, const WindowObject *settings, const WindowOptions *options,
                        PathChoice path) {
    Box *box = box_push(L, &geometry_window_type, WINDOW_SERVICES);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setiuservalue(L, -2, WINDOW_MODULE);
    Error error;
    WindowObject *object = allocate(1, sizeof *object, &error);
    if (!object)
        raise_error(L, &error);
    *object = *settings;
    object->module = lua_touserdata(L, lua_upvalueindex(1));
    object->may_have_resized = true;
    object->window = options ? window_open(options, &error) : NULL;
    object->renderer = object->window || !options ? create_renderer(object, &path, &error) : NULL;
    if (!object->renderer) {
        window_object_free(object);
        raise_error(L, &error);
    }
    object->clock = frame_clock_start();
    *box = (Box){path == PATH_GEOMETRY ? &geometry_window_type : &immediate_window_type, object};
    luaL_setmetatable(L, box->type->name);
    patch_missing_methods(L, object->renderer->backend);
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
    push_window(L, &(WindowObject){.atlas_budget = budget_option(L)}, &options, path);
    return 1;
}

/* Reads the options that describe a host's target. Those that are absent stay as they are. */
static void read_target(lua_State *L, int options, float *scale, HostTarget *target) {
    static const char *const color_spaces[] = {"srgb", "linear", "raw", NULL};
    *scale = number_option(L, options, "dpiScale", 0.1, 16, *scale);
    target->color_space = choice_option(L, options, "colorSpace", color_spaces, (int)target->color_space);
    target->is_top_down = boolean_option(L, options, "topDown", target->is_top_down);
}

static int attach(lua_State *L) {
    static const char *const keys[] = {"path",      "atlasBudget",  "dpiScale",     "colorSpace",  "topDown",
                                       "clipboard", "setClipboard", "setTextInput", "setTextArea", NULL};
    check_options(L, keys);
    WindowObject settings = {.host.scale = 1, .atlas_budget = budget_option(L)};
    read_target(L, 1, &settings.host.scale, &settings.host.target);
    PathChoice path = path_option(L);
    push_host_services(L, 1);
    push_window(L, &settings, NULL, path);
    lua_pushvalue(L, -2);
    lua_setiuservalue(L, -2, WINDOW_SERVICES);
    return 1;
}

static WindowObject *check_attached(lua_State *L, const char *method) {
    WindowObject *object = check_live_window(L, 1);
    if (object->window)
        raise_message(L, "%s is for what bonsai.attach returns, and this is a window of ours", method);
    if (is_recording(object->renderer))
        raise_message(L, "%s cannot be called inside win:record", method);
    return object;
}

static int set_target(lua_State *L) {
    static const char *const keys[] = {"dpiScale", "colorSpace", "topDown", NULL};
    WindowObject *object = check_attached(L, "setTarget");
    float scale = object->host.scale;
    HostTarget target = object->host.target;
    check_option_keys(L, 2, "the target", keys);
    read_target(L, 2, &scale, &target);
    /* Reading the table may have run Lua code that closed the window. */
    object = check_attached(L, "setTarget");
    object->host.scale = scale;
    object->host.target = target;
    object->may_have_resized = true;
    gl_set_host_target(object->renderer->backend, target);
    return 0;
}

static int reattach(lua_State *L) {
    WindowObject *object = check_attached(L, "reattach");
    Renderer *old = object->renderer;
    if (gl_is_current(old->backend))
        return 0;
    if (old->stack.recording)
        raise_message(L, "reattach cannot be called while a recording is being made");
    PathChoice path = box_test(L, 1, &geometry_window_type) ? PATH_GEOMETRY : PATH_IMMEDIATE;
    Error error, reason = object->reason;
    Renderer *renderer = create_renderer(object, &path, &error);
    object->reason = reason;
    if (!renderer)
        raise_error(L, &error);
    object->renderer = renderer;
    renderer_destroy(old, false);
    return 0;
}

static void register_path(lua_State *L, const BoxType *type, PathChoice path) {
    static const luaL_Reg host_methods[] = {{"setTarget", set_target}, {"reattach", reattach}, {NULL, NULL}};
    box_register(L, type, host_methods);
    add_functions(L, window_input_methods);
    add_functions(L, window_state_methods);
    add_functions(L, window_service_methods);
    add_drawing_methods(L, path);
    lua_pop(L, 1);
}

void open_windows(lua_State *L) {
    static const luaL_Reg functions[] = {{"createWindow", create_window}, {"attach", attach}, {NULL, NULL}};
    register_path(L, &geometry_window_type, PATH_GEOMETRY);
    register_path(L, &immediate_window_type, PATH_IMMEDIATE);
    open_drawing(L);
    add_functions(L, functions);
}
