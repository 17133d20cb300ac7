/* Chooses the scale that glyphs are rasterised at under a transform.
 *
 * Text at rest is rasterised at exactly its scale and snaps to device pixels. Text that is turned, squeezed
 * or zooming is rasterised larger, at one of a few scales, and filtered down, so that it moves smoothly and
 * fills little of the atlas. A slow zoom leaves and joins the snapped place over a few frames, so it does not
 * hop. */
#pragma once

#include "render/list/stack.h"

/* How something was drawn in one frame. */
typedef struct {
    uint64_t identity; /* of a text with a scale of its own; 0 for all the texts under the stack's scale */
    float scale;
    Point anchor;     /* the device point that it is scaled about */
    float rest_scale; /* of the snapped place that it is pulled toward, */
    Point rest_anchor;
    float pull; /* and how far, from 0 to 1 */
    bool is_at_rest, is_slow;
} ZoomState;

typedef struct {
    Vec(ZoomState) states; /* in the order of their calls */
    Map by_key;            /* to an index into `states`; each has several keys */
    size_t indexed_count;  /* the states are added to the map only when it is needed */
} ZoomFrame;

/* A zeroed one is empty. */
typedef struct {
    ZoomFrame previous, current;
} ZoomHistory;

/* What the choice depends on besides the transform. */
typedef struct {
    bool smooth, pixel_art;
    bool has_own_scale; /* as a popping number has; texts under the stack's scale zoom together */
    uint64_t identity;  /* a hash that tells this text from others */
} TextKind;

typedef struct {
    Transform transform;    /* from texels to device pixels */
    float scale;            /* texels to a logical pixel */
    bool exact;             /* a texel is a device pixel */
    bool only_moves;        /* and by whole pixels */
    bool nearest;           /* texels are enlarged unevenly, and stay square */
    bool is_zooming;        /* so the same call may be placed otherwise in the next frame */
    float pull, rest_scale; /* as in a ZoomState, for each baseline */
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
    placement->pull = placement->rest_scale = 0;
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

/* How many texels a baseline, in logical pixels, moves toward where it would snap at rest. */
static inline float baseline_pull(const Placement *placement, float baseline) {
    if (LIKELY(placement->pull == 0))
        return 0;
    float at_rest = baseline * placement->rest_scale;
    return placement->pull * (snapped(at_rest) - at_rest) * placement->scale / placement->rest_scale;
}

void zoom_end_frame(ZoomHistory *history);
void zoom_free(ZoomHistory *history);
