/* Chooses the scale that glyphs are rasterised at under a transform. Text at rest is rasterised at exactly
 * its scale and is as crisp as any. Text that is turned, squeezed or zooming is rasterised larger, at one
 * of a few scales, and filtered down, so that it moves smoothly and fills little of the atlas. */
#pragma once

#include "render/list/stack.h"

/* The scales that one frame drew text at. */
typedef struct {
    Map exact;
    uint8_t near[512]; /* how many of them are within about a fifteenth of each scale */
} ScaleSet;

typedef struct {
    ScaleSet previous, current;
    float last_scale; /* and what the frame before says of it */
    bool last_is_new;
    uint8_t last_neighbours;
} ZoomHistory;

/* What the choice depends on besides the transform. */
typedef struct {
    bool smooth, pixel_art;
    bool has_own_scale;   /* as a popping number has, and a whole HUD fitted to the window has not */
    const void *identity; /* bytes that tell this text from others */
    size_t identity_size;
} TextKind;

typedef struct {
    Transform transform; /* from texels to device pixels */
    float scale;         /* texels to a logical pixel */
    bool exact;          /* a texel is a device pixel */
    bool only_moves;     /* and by whole pixels */
    bool nearest;        /* texels are enlarged unevenly, and stay square */
    bool is_zooming;     /* so the same call may be placed otherwise in the next frame */
} Placement;

typedef enum { FIT_FILTERED, FIT_NEAREST, FIT_EXACT, FIT_ONLY_MOVES } Fit;

/* These fill a placement in, since copying one that was just built stalls. */
static inline void place_as(Placement *placement, Transform transform, float scale, Fit fit) {
    placement->transform = transform;
    placement->scale = scale;
    placement->exact = fit != FIT_FILTERED;
    placement->only_moves = fit == FIT_ONLY_MOVES;
    placement->nearest = fit == FIT_NEAREST;
    placement->is_zooming = false;
}

/* `transform` has the text's origin as its own. */
void place_text(Placement *placement, ZoomHistory *history, const Stack *stack, const Transform *transform,
                const TextKind *kind);

/* Under a state's `plain_scale`, at a point in device pixels. */
static inline void place_plainly(Placement *placement, float scale, float x, float y) {
    place_as(placement, (Transform){1, 0, 0, 1, snapped(x), snapped(y), 0, 0, 1}, scale, FIT_ONLY_MOVES);
}

/* Never exactly. */
void place_filtered(Placement *placement, const Transform *transform);

void zoom_end_frame(ZoomHistory *history);
void zoom_free(ZoomHistory *history);
