/* What both paths know about their GL context. */
#pragma once

#include "gl/gl.h"

#include <GL/glew.h>

/* GLEW's own flags describe whichever context it saw last, so each backend keeps these. */
typedef struct {
    int version; /* 32 for GL 3.2 */
    bool has_fixed_function, has_framebuffers, has_shaders;
    char renderer_name[128], version_name[128];
} Capabilities;

/* The immediate path puts its pages and canvases on the first of these. */
enum { UNIT_COVERAGE, UNIT_PICTURES, UNIT_NUMBERS, UNIT_COLORS, UNIT_CANVAS, UNIT_FIRST_EFFECT_IMAGE };
enum { MOST_EFFECT_IMAGES = 4, UNIT_COUNT = UNIT_FIRST_EFFECT_IMAGE + MOST_EFFECT_IMAGES };

typedef struct HostState HostState;
typedef struct GlBackend GlBackend;

/* Each path embeds this as its first member. */
struct GlBackend {
    Backend backend;
    Capabilities capabilities;
    void (*prepare)(GlBackend *gl); /* sets the state that only this path needs */
    GLuint (*link_effect)(const char *source, Error *error);

    HostState *host; /* NULL for a context of our own */
    GLuint marker;   /* a texture that tells a host's context from any other */
    uint64_t marker_serial;
    HostTarget host_target;
    bool is_offscreen;
    Texture screen; /* stands in for the window if `is_offscreen` */

    /* The present target. */
    Surface surface;
    GLuint framebuffer;
    int left, bottom;
    bool is_top_down; /* as textures are */
    /* What has been set since `begin`, which need not be set again. */
    Rect scissor;
    int blend;
};

bool gl_probe(Capabilities *capabilities, Error *error);

extern const BackendCommon gl_common;

/* Each makes a backend whose GL objects are not yet made, and then makes them. */
GlBackend *geometry_create(const Capabilities *capabilities, Error *error);
bool geometry_start(GlBackend *gl, Error *error);
GlBackend *immediate_create(const Capabilities *capabilities, Error *error);

/* Frees what gl_open added to a path's backend, and the backend itself. */
void gl_destroy(GlBackend *gl, bool has_context);

/* Sets the batch's blend mode and scissor, and gives the map from its coordinates to GL's clip space. */
Transform gl_start_batch(GlBackend *gl, const Batch *batch);

/* Binds the texture to GL_TEXTURE_2D, making it first if need be. */
void gl_bind_texture(GlBackend *gl, Texture *texture);
/* Binds the batch's canvas, with the filter that it needs. */
void gl_bind_canvas(GlBackend *gl, const Batch *batch, bool is_filtered);
void gl_set_filter(GLenum target, bool is_filtered);
/* Makes a texture that clamps at its edges, and leaves it bound. */
GLuint gl_create_texture(const GlBackend *gl, GLenum target);
/* Sets the unpack state for an area of the bitmap, and gives its first pixel. */
const void *gl_unpack(const Bitmap *pixels, Area area);
/* For the kinds of resource that are the same on both paths. */
void gl_delete_names(Resource *resource);
