/* The thread's current GL context, as the window system knows it. SDL remembers only the contexts that it
 * made current itself, and a host may use EGL, GLX, WGL or CGL directly, or through another library. */
#pragma once

#include <stdbool.h>

typedef struct {
    void *context; /* NULL if none is current */
    void *display, *draw, *read;
    unsigned egl_api; /* 0 unless it is EGL's */
} NativeContext;

/* Finds the window system's functions. Call it before the others, from one thread at a time. */
void native_context_load(void);

NativeContext native_context_current(void);
/* Far cheaper than native_context_current, since libglvnd makes a system call for each question. */
bool native_context_is_current(const NativeContext *native);
void native_context_make_current(const NativeContext *native);

/* Leaves the thread with no context. `native` is the current one. */
void native_context_release(const NativeContext *native);
