/* The functions are looked up at run time, so that the module needs none of these libraries to load. */
#include "window/native_context.h"

#include <SDL.h>

#define LOAD(library, function) ((function) = (__typeof__(function))SDL_LoadFunction(library, #function))

#if defined(_WIN32)

static void *(__stdcall *wglGetCurrentContext)(void), *(__stdcall *wglGetCurrentDC)(void);
static int(__stdcall *wglMakeCurrent)(void *device, void *context);

static void load(void) {
    void *library = SDL_LoadObject("opengl32.dll");
    if (library && LOAD(library, wglGetCurrentDC) && LOAD(library, wglMakeCurrent))
        LOAD(library, wglGetCurrentContext);
}

NativeContext native_context_current(void) {
    void *context = wglGetCurrentContext ? wglGetCurrentContext() : NULL;
    return (NativeContext){.context = context, .draw = context ? wglGetCurrentDC() : NULL};
}

bool native_context_is_current(const NativeContext *native) {
    return wglGetCurrentContext && wglGetCurrentContext() == native->context;
}

void native_context_make_current(const NativeContext *native) {
    wglMakeCurrent(native->draw, native->context);
}

#elif defined(__APPLE__)

static void *(*CGLGetCurrentContext)(void);
static int (*CGLSetCurrentContext)(void *context);

static void load(void) {
    void *library = SDL_LoadObject("/System/Library/Frameworks/OpenGL.framework/OpenGL");
    if (library && LOAD(library, CGLSetCurrentContext))
        LOAD(library, CGLGetCurrentContext);
}

NativeContext native_context_current(void) {
    return (NativeContext){.context = CGLGetCurrentContext ? CGLGetCurrentContext() : NULL};
}

bool native_context_is_current(const NativeContext *native) {
    return CGLGetCurrentContext && CGLGetCurrentContext() == native->context;
}

void native_context_make_current(const NativeContext *native) {
    CGLSetCurrentContext(native->context);
}

#else

enum { EGL_DRAW = 0x3059, EGL_READ = 0x305A };

static void *(*eglGetCurrentContext)(void), *(*eglGetCurrentDisplay)(void), *(*eglGetCurrentSurface)(int);
static unsigned (*eglQueryAPI)(void), (*eglBindAPI)(unsigned api);
static unsigned (*eglMakeCurrent)(void *display, void *draw, void *read, void *context);

/* A drawable is an unsigned long, which is passed as a pointer is. */
static void *(*glXGetCurrentContext)(void), *(*glXGetCurrentDisplay)(void);
static void *(*glXGetCurrentDrawable)(void), *(*glXGetCurrentReadDrawable)(void);
static int (*glXMakeContextCurrent)(void *display, void *draw, void *read, void *context);

static void load(void) {
    void *egl = SDL_LoadObject("libEGL.so.1"), *glx = SDL_LoadObject("libGL.so.1");
    if (egl && LOAD(egl, eglGetCurrentDisplay) && LOAD(egl, eglGetCurrentSurface) && LOAD(egl, eglQueryAPI) &&
        LOAD(egl, eglBindAPI) && LOAD(egl, eglMakeCurrent))
        LOAD(egl, eglGetCurrentContext);
    if (glx && LOAD(glx, glXGetCurrentDisplay) && LOAD(glx, glXGetCurrentDrawable) &&
        LOAD(glx, glXGetCurrentReadDrawable) && LOAD(glx, glXMakeContextCurrent))
        LOAD(glx, glXGetCurrentContext);
}

NativeContext native_context_current(void) {
    void *context = glXGetCurrentContext ? glXGetCurrentContext() : NULL;
    if (context)
        return (NativeContext){context, glXGetCurrentDisplay(), glXGetCurrentDrawable(),
                               glXGetCurrentReadDrawable(), 0};
    context = eglGetCurrentContext ? eglGetCurrentContext() : NULL;
    if (context)
        return (NativeContext){context, eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW),
                               eglGetCurrentSurface(EGL_READ), eglQueryAPI()};
    return (NativeContext){0};
}

bool native_context_is_current(const NativeContext *native) {
    return native->context &&
           (native->egl_api ? eglGetCurrentContext() : glXGetCurrentContext()) == native->context;
}

void native_context_make_current(const NativeContext *native) {
    if (native->egl_api) {
        eglBindAPI(native->egl_api);
        eglMakeCurrent(native->display, native->draw, native->read, native->context);
    } else {
        glXMakeContextCurrent(native->display, native->draw, native->read, native->context);
    }
}

#endif

void native_context_load(void) {
    static bool is_loaded;
    if (!is_loaded)
        load();
    is_loaded = true;
}

void native_context_release(const NativeContext *native) {
    native_context_make_current(&(NativeContext){.display = native->display, .egl_api = native->egl_api});
}
