/* A Lua library that makes its process a host with a GL context of its own, cleared to blue, through SDL, EGL
 * or GLX, or on Windows through WGL. It also runs scripts in threads. */
#include <SDL.h>
#include <lauxlib.h>
#include <lualib.h>

#ifdef _WIN32
#include <SDL_opengl.h>
#else
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>
#endif

enum { SIDE = 16 };

static SDL_Window *sdl_window;
static void *context;
static void *(*current_context)(void);

static void open_sdl(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, 1);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
    sdl_window = SDL_CreateWindow("Host", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL);
    context = SDL_GL_CreateContext(sdl_window);
    current_context = SDL_GL_GetCurrentContext;
}

#ifdef _WIN32

static void *current_wgl_context(void) {
    return wglGetCurrentContext();
}

/* This library has its own copy of SDL, so the module sees only a context of WGL's. */
static void open_wgl(void) {
    open_sdl();
    context = wglGetCurrentContext();
    current_context = current_wgl_context;
}

static const char *const host_names[] = {"WGL", NULL};
static void (*const host_openers[])(void) = {open_wgl};

#else

#define FIND(library, name) ((__typeof__(&name))SDL_LoadFunction(SDL_LoadObject(library), #name))
#define EGL(name) FIND("libEGL.so.1", name)
#define GLX(name) FIND("libGL.so.1", name)

static void open_shared_sdl(void) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, SDL_getenv("DISPLAY") ? "x11" : "offscreen");
    open_sdl();
}

/* On the device that SDL's offscreen driver takes too, so that they share a display. */
static void open_egl(void) {
    EGLDeviceEXT device;
    EGLint count;
    ((PFNEGLQUERYDEVICESEXTPROC)EGL(eglGetProcAddress)("eglQueryDevicesEXT"))(1, &device, &count);
    EGLDisplay display = EGL(eglGetPlatformDisplay)(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    EGL(eglInitialize)(display, NULL, NULL);
    EGL(eglBindAPI)(EGL_OPENGL_API);
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE};
    EGLConfig config;
    EGL(eglChooseConfig)(display, wanted, &config, 1, &count);
    EGLSurface surface = EGL(eglCreatePbufferSurface)(display, config, size);
    context = EGL(eglCreateContext)(display, config, EGL_NO_CONTEXT, NULL);
    EGL(eglMakeCurrent)(display, surface, surface, context);
    current_context = EGL(eglGetCurrentContext);
}

static void *current_glx_context(void) {
    return GLX(glXGetCurrentContext)();
}

static void open_glx(void) {
    Display *display = FIND("libX11.so.6", XOpenDisplay)(NULL);
    const int wanted[] = {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None};
    const int size[] = {GLX_PBUFFER_WIDTH, SIDE, GLX_PBUFFER_HEIGHT, SIDE, None};
    int count;
    GLXFBConfig config = *GLX(glXChooseFBConfig)(display, 0, wanted, &count);
    GLXPbuffer surface = GLX(glXCreatePbuffer)(display, config, size);
    context = GLX(glXCreateNewContext)(display, config, GLX_RGBA_TYPE, NULL, True);
    GLX(glXMakeContextCurrent)(display, surface, surface, context);
    current_context = current_glx_context;
}

static const char *const host_names[] = {"SDL", "EGL", "GLX", NULL};
static void (*const host_openers[])(void) = {open_shared_sdl, open_egl, open_glx};

#endif

static int open_host(lua_State *L) {
    host_openers[luaL_checkoption(L, 1, NULL, host_names)]();
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return 0;
}

/* Whether its context is current, the colour of a pixel there, and GL's error. */
static int state(lua_State *L) {
    char color[3] = {0};
    glReadPixels(1, 1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, color);
    lua_pushboolean(L, context && current_context() == context);
    lua_pushlstring(L, color, sizeof color);
    lua_pushinteger(L, glGetError());
    return 3;
}

/* The GL version that is asked for, and the samples of the next window that the host opens. */
static int settings(lua_State *L) {
    int major, samples;
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, &major);
    SDL_Window *second = SDL_CreateWindow("Second", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    SDL_GLContext second_context = SDL_GL_CreateContext(second);
    SDL_GL_GetAttribute(SDL_GL_MULTISAMPLESAMPLES, &samples);
    SDL_GL_DeleteContext(second_context);
    SDL_DestroyWindow(second);
    SDL_GL_MakeCurrent(sdl_window, context);
    lua_pushinteger(L, major);
    lua_pushinteger(L, samples);
    return 2;
}

static int send_user_event_and_quit(lua_State *L) {
    (void)L;
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return 0;
}

static int press_close_button(lua_State *L) {
    (void)L;
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                          .windowID = SDL_GetWindowID(sdl_window),
                                          .event = SDL_WINDOWEVENT_CLOSE}});
    return 0;
}

static const char *name_of(const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT)
        return event->window.windowID == SDL_GetWindowID(sdl_window) ? NULL : "another window's";
    if (event->type == SDL_KEYDOWN)
        return SDL_GetKeyName(event->key.keysym.sym);
    return event->type == SDL_QUIT ? "quit" : event->type == SDL_USEREVENT ? "user" : NULL;
}

/* The events in SDL's queue that the specs ask about, by name. */
static int poll_events(lua_State *L) {
    lua_newtable(L);
    int count = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (name_of(&event)) {
            lua_pushstring(L, name_of(&event));
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int is_taking_text(lua_State *L) {
    lua_pushboolean(L, SDL_IsTextInputActive());
    return 1;
}

static int run_script(void *source) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
    int has_failed = luaL_dostring(L, source);
    if (has_failed)
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    return has_failed;
}

/* Runs each argument in a thread and a Lua state of its own, all at once. Returns how many failed. */
static int run_in_threads(lua_State *L) {
    SDL_Thread *threads[8];
    int count = SDL_min(lua_gettop(L), (int)SDL_arraysize(threads)), failures = 0;
    for (int i = 0; i < count; i++)
        threads[i] = SDL_CreateThread(run_script, "script", (void *)lua_tostring(L, i + 1));
    for (int i = 0, has_failed; i < count; i++) {
        SDL_WaitThread(threads[i], &has_failed);
        failures += has_failed;
    }
    lua_pushinteger(L, failures);
    return 1;
}

int luaopen_foreign_hosts(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"open", open_host},
        {"state", state},
        {"settings", settings},
        {"sendUserEventAndQuit", send_user_event_and_quit},
        {"pressCloseButton", press_close_button},
        {"pollEvents", poll_events},
        {"isTakingText", is_taking_text},
        {"runInThreads", run_in_threads},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
