/* Everything that one window draws with. Drawing calls only record; a flush draws. The functions here that
 * flush need the window's GL context to be current. */
#pragma once

#include "render/atlas/quad_cache.h"
#include "render/atlas/strike.h"
#include "render/backend.h"
#include "render/shapes/snap.h"
#include "render/text/caches.h"

#include <math.h>

typedef struct {
    DrawList list;
    Stack stack;
    float batch_z; /* of the open batch; NaN if the next call must start another */
    SnapMemory last_rect;
    Cache quad_cache;
    Atlas atlas;
    QuadBuffer builder;
    Strikes strikes;
    TextCaches text;

    Backend *backend;
    Resources resources;
    int reads_since_freeing;
    Cache triangulations; /* made on first use */
    DrawList static_list; /* where a StaticBatch is recorded */

    Texture *canvas;    /* NULL while drawing on the window */
    Stack window_stack; /* set aside meanwhile */
    bool clears;        /* the next flush starts by clearing */
    Color clear_color;
    Stats last_frame;
} Renderer;

/* Takes over the backend, even on failure. */
Renderer *renderer_create(Backend *backend, Surface surface, size_t atlas_budget, Error *error);
void renderer_destroy(Renderer *renderer, bool has_context);

static inline Renderer *renderer_of(Resources *resources) {
    return (Renderer *)((char *)resources - offsetof(Renderer, resources));
}

/* The window's own. */
Surface renderer_surface(const Renderer *renderer);
void renderer_resize(Renderer *renderer, Surface surface);

/* Drops what is recorded for the present target. */
void renderer_clear(Renderer *renderer, Color color);
bool renderer_flush(Renderer *renderer, Error *error);
/* Flushes, then closes the frame's statistics and frees what has gone unused. */
bool renderer_end_frame(Renderer *renderer, Error *error);
/* Back to the window and an empty stack. Nothing may be waiting for a flush. */
void renderer_reset(Renderer *renderer);

/* Flushes, and makes a bitmap of the present target with straight alpha. */
bool renderer_read(Renderer *renderer, Bitmap *pixels, Error *error);

/* Sizes are logical. The caller gets a reference. */
Texture *renderer_create_canvas(Renderer *renderer, float width, float height, Error *error);
/* Flushes. A canvas starts with an empty stack, and the window gets its own back. */
bool renderer_set_canvas(Renderer *renderer, Texture *canvas, Error *error);

/* The caller gets a reference. */
Shader *renderer_create_shader(Renderer *renderer, const char *source, Error *error);

/* Must follow a change of blend mode, shader or uniform. */
static inline void renderer_close_batch(Renderer *renderer) {
    renderer->batch_z = NAN;
}

/* `box` is what a shader's uv spans, under `transform`. The result lasts until the next batch starts. */
Batch *renderer_start_batch(Renderer *renderer, float z, const Transform *transform, Rect box, Error *error);

ALWAYS_INLINE bool renderer_use_batch(Renderer *renderer, float z, const Transform *transform, Rect box,
                                      Error *error) {
    return LIKELY(renderer->batch_z == z) || renderer_start_batch(renderer, z, transform, box, error);
}

/* Whether a StaticBatch or a Mesh can be drawn as it is; if not, its content must go through the list. */
bool renderer_can_retain(const Renderer *renderer);
bool renderer_draw_retained(Renderer *renderer, Resource *resource, const Transform *view, Color color,
                            float z, Error *error);
