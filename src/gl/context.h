/* What both paths know about their GL context. */
#pragma once

#include "gl/gl.h"

#include <GL/glew.h>

/* GLEW's own flags mix all the contexts that it has seen, so each backend keeps these. */
typedef struct {
    int version; /* 32 for GL 3.2 */
    bool has_fixed_function, has_framebuffers, has_shaders, has_pipelines;
    char renderer_name[128], version_name[128];
} Capabilities;

/* The immediate path puts its pages and canvases on the first of these. */
enum { UNIT_COVERAGE, UNIT_PICTURES, UNIT_NUMBERS, UNIT_COLORS, UNIT_CANVAS, UNIT_FIRST_EFFECT_IMAGE };
/* The program that draws meshes samples no canvas. */
enum { UNIT_MESHES = UNIT_CANVAS };
enum { MOST_EFFECT_IMAGES = 4, UNIT_COUNT = UNIT_FIRST_EFFECT_IMAGE + MOST_EFFECT_IMAGES };

/* A texture resource's names. */
enum { NAME_TEXTURE, NAME_FRAMEBUFFER };

typedef struct HostState HostState;
typedef struct GlBackend GlBackend;

/* Each path embeds this as its first member. */
struct GlBackend {
    Backend backend;
    Capabilities capabilities;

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
    bool is_top_down;     /* as textures are */
    bool is_linear;       /* colours must be written as linear light */
    bool is_hosts_target; /* and not a canvas or a window of ours */
    /* What has been set since `begin`, which need not be set again. */
    Rect scissor;
    int blend;
    bool tests_depth;
};

bool gl_probe(Capabilities *capabilities, Error *error);

/* What the paths' functions of these names share. */
bool gl_begin(GlBackend *gl, Texture *canvas, Surface surface, Error *error);
bool gl_end(Backend *backend, Error *error);
void gl_clear(Backend *backend, Color color);
bool gl_read(Backend *backend, Bitmap *pixels, Error *error);

/* Each makes a backend whose GL objects are not yet made, and then makes them. */
GlBackend *geometry_create(const Capabilities *capabilities, Error *error);
bool geometry_start(GlBackend *gl, Error *error);
GlBackend *immediate_create(const Capabilities *capabilities, Error *error);

/* Frees what gl_open added to a path's backend, and the backend itself. */
void gl_destroy(GlBackend *gl, bool has_context);

/* A map to GL's clip space. */
typedef struct {
    Transform xyw;
    Plane z;
} ToClip;

/* Sets the batch's blend mode, scissor and depth test, and gives the map from its coordinates. */
ToClip gl_start_batch(GlBackend *gl, const Batch *batch);
/* `to_clip` applied after `first`. */
ToClip to_clip_after(const ToClip *to_clip, const Transform *first);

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

static inline void gl_select_unit(const Capabilities *capabilities, int unit) {
    if (capabilities->version >= 13)
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
}
