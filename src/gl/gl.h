/* Probes the current GL context and opens a path on it. */
#pragma once

#include "render/backend.h"

typedef enum { PATH_AUTO, PATH_GEOMETRY, PATH_IMMEDIATE } PathChoice;

typedef struct {
    bool is_hosted;    /* the context is a host program's: its state is saved and restored */
    bool is_offscreen; /* the window's own pixels cannot be relied on */
} GlOptions;

extern const BackendPath geometry_path, immediate_path;

/* `path` is not PATH_AUTO. The error says what the context lacks. */
Backend *gl_open(PathChoice path, GlOptions options, Error *error);

/* What the driver calls itself. These last as long as the backend. */
const char *gl_renderer_name(const Backend *backend);
const char *gl_version_name(const Backend *backend);

/* Whether the context that a hosted backend was opened on is the current one. */
bool gl_is_current(Backend *backend);

typedef enum { COLOR_SPACE_SRGB, COLOR_SPACE_LINEAR, COLOR_SPACE_RAW } ColorSpace;

/* What a host's framebuffer is like. It may change between flushes. */
typedef struct {
    ColorSpace color_space;
    bool is_top_down; /* its first row is its top one */
} HostTarget;

void gl_set_host_target(Backend *backend, HostTarget target);

/* The size of the host's viewport, in device pixels. */
void gl_host_viewport(int *width, int *height);
