/* The seam between recording and GL. Every call but `destroy` comes between `begin` and `end`. */
#pragma once

#include "render/atlas/page.h"
#include "render/list/list.h"
#include "render/list/stack.h"

typedef struct Backend Backend;

typedef struct {
    size_t draw_calls, quads, bytes_uploaded, atlas_bytes;
} Stats;

/* What differs between the geometry path and the immediate one. */
typedef struct {
    const char *name;
    size_t least_static_quads; /* from this many, quads that do not change are quicker kept on the GPU */
    bool has_one_draw_call;    /* for all quads that are not kept there */
    /* Makes room for more pages, keeping the ones that are there. */
    bool (*grow_pages)(Backend *backend, PageFormat format, size_t capacity, Error *error);
    void (*upload)(Backend *backend, PageFormat format, size_t page, const Bitmap *pixels, Area area);
    /* The records must stay as they are until their batches have been drawn. */
    void (*submit)(Backend *backend, const Records *records);
    /* Draws the batch's retained resource if it has one, else its stretch of the submitted records. */
    bool (*draw)(Backend *backend, const Batch *batch, const UniformValue *values, Error *error);
    void (*delete_names)(Backend *backend, Resource *resource);
    void (*destroy)(Backend *backend, bool has_context);
} BackendPath;

/* What the paths share. */
typedef struct {
    /* Sets GL up to draw on a canvas, or on the window if it is NULL. A host's state is saved first. */
    bool (*begin)(Backend *backend, Texture *canvas, Surface surface, Error *error);
    /* Fails if GL has reported an error since `begin`. */
    bool (*end)(Backend *backend, Error *error);
    void (*clear)(Backend *backend, Color color);
    /* Fills a bitmap of the surface's size. */
    void (*read)(Backend *backend, Bitmap *pixels);
    bool (*compile)(Backend *backend, Shader *shader, const char *source, Error *error);
} BackendCommon;

struct Backend {
    const BackendPath *path;
    const BackendCommon *common;
    int max_texture_size, max_pages;
    size_t max_table_size;
    bool has_canvases, has_shaders;

    int page_size; /* set by the renderer */
    size_t page_capacity[FORMAT_COUNT];
    Stats stats; /* so far in this frame */
};
