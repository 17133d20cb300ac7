/* Everything that one window draws with. Drawing calls only add to its list; render/frame.h draws that. */
#pragma once

#include "render/atlas/quad_cache.h"
#include "render/atlas/strike.h"
#include "render/backend.h"
#include "render/shapes/snap.h"
#include "render/text/caches.h"

#include <math.h>

/* The image that was last drawn whole. Its copies share that one's paint, and so are one quad each. */
typedef struct {
    uint64_t serial; /* 0 if there is none */
    Color color;
    Quad quad; /* in the draw list, but for its place */
} LastImage;

typedef struct {
    DrawList list;
    Stack stack;
    float batch_z; /* of the open batch; NaN if the next call must start another */
    SnapMemory last_rect;
    LastImage last_image;
    Cache quad_cache;
    Atlas atlas;
    QuadBuffer builder;
    Strikes strikes;
    TextCaches text;

    Backend *backend;
    Resources resources;
    Cache triangulations; /* made on first use */
    DrawList static_list; /* where a text's static batch is built */

    Texture *canvas;    /* NULL while drawing on the window */
    Stack window_stack; /* set aside meanwhile */
    bool clears;        /* the next flush starts by clearing */
    Color clear_color;
    Stats last_frame;
    int reads_since_collecting, frames_since_trimming;
    size_t largest_recent_list; /* in bytes, since the last trimming */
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

/* Sends drawing to a canvas with an empty stack, or back to the window and its stack. Nothing may be waiting
 * for a flush. */
void renderer_set_target(Renderer *renderer, Texture *canvas);
/* Back to the window and an empty stack, on the same condition. */
void renderer_reset(Renderer *renderer);

/* Must follow a change of blend mode, shader, uniform or depth test. */
static inline void renderer_close_batch(Renderer *renderer) {
    renderer->batch_z = NAN;
}

/* Makes the next call independent of those before it, whose quads may be cached apart or taken back. */
static inline void renderer_forget_last_calls(Renderer *renderer) {
    renderer->last_rect.is_set = false;
    renderer->last_image.serial = 0;
}

/* `box` is what a shader's uv spans, under `transform`. The result lasts until the next batch starts. */
Batch *renderer_start_batch(Renderer *renderer, float z, const Transform *transform, Rect box, Error *error);

ALWAYS_INLINE bool renderer_use_batch(Renderer *renderer, float z, const Transform *transform, Rect box,
                                      Error *error) {
    return LIKELY(renderer->batch_z == z) || renderer_start_batch(renderer, z, transform, box, error);
}

/* Whether a static batch or a mesh can be drawn as it is. If not, its content must go through the list. */
bool renderer_can_retain(const Renderer *renderer);

/* These two leave a batch of quads open at `z`. */
bool renderer_draw_static(Renderer *renderer, StaticBatch *static_batch, Point shift, float z, Error *error);
bool renderer_draw_mesh(Renderer *renderer, const MeshInstance *instance, float z, Error *error);
