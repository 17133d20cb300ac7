/* The interface between the renderer and GL. */
#pragma once

#include "render/atlas/page.h"
#include "render/list/list.h"
#include "render/list/stack.h"

typedef struct {
    size_t draw_calls, quads, bytes_uploaded, atlas_bytes;
} Stats;

/* One path's functions. Every call but `destroy` comes between `begin` and `end`. A window's methods each
 * name the path that they belong to, and hand it down to here. */
typedef struct {
    const char *name;
    size_t least_static_quads; /* from this many, quads that do not change are quicker kept on the GPU */
    bool has_one_draw_call;    /* for all quads that are not kept there */

    /* Sets GL up to draw on a canvas, or on the window if it is NULL. A host's state is saved first. */
    bool (*begin)(Backend *backend, Texture *canvas, Surface surface, Error *error);
    /* Fails if GL has reported an error since `begin`. */
    bool (*end)(Backend *backend, Error *error);
    void (*clear)(Backend *backend, Color color);
    /* Fills a bitmap of the surface's size with premultiplied sRGB. */
    bool (*read)(Backend *backend, Bitmap *pixels, Error *error);
    bool (*compile)(Backend *backend, Shader *shader, const char *source, Error *error);

    /* Makes room for more pages, keeping the ones that are there. */
    bool (*grow_pages)(Backend *backend, PageFormat format, size_t capacity, Error *error);
    void (*upload)(Backend *backend, PageFormat format, size_t page, const Bitmap *pixels, Area area);

    /* The records must stay as they are until their batches have been drawn. */
    bool (*submit)(Backend *backend, const Records *records, Error *error);
    /* Draws the batch's stretch of the submitted records. `values` are its shader's. */
    bool (*draw_quads)(Backend *backend, const Batch *batch, const UniformValue *values, Error *error);
    bool (*draw_static)(Backend *backend, const Batch *batch, Error *error);
    bool (*draw_meshes)(Backend *backend, const Batch *batch, const MeshInstance *instances, Error *error);

    /* Gives back the buffers that the largest frame so far has needed. */
    void (*trim)(Backend *backend);
    DeleteNames *delete_names;
    void (*destroy)(Backend *backend, bool has_context);
} BackendPath;

struct Backend {
    const BackendPath *path; /* for callers that are not the window's own methods */
    int max_texture_size, max_pages;
    size_t max_table_size;
    bool has_canvases, has_shaders;

    int page_size; /* set by the renderer */
    size_t page_capacity[FORMAT_COUNT];
    Stats stats; /* so far in this frame */
};
