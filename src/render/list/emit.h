/* Puts quads and free corners into a draw list, cut to the clip. Clipping happens here for both GL paths,
 * so it ends no batch. */
#pragma once

#include "render/list/stack.h"

/* In a quad's or a shape's own coordinates. `u` and `v` count texels from the quad's place. */
typedef struct {
    float x, y, u, v;
    Color color; /* premultiplied */
} Corner;

typedef struct {
    Color from, to; /* premultiplied */
    Rect area;
    bool horizontal;
} Gradient;

Color gradient_at(const Gradient *gradient, float x, float y);

/* Four corners in order around a convex shape; repeat one for a triangle. `source` says what they sample. */
bool emit_corners(DrawList *list, const Stack *stack, const Transform *transform, const Quad *source,
                  const Corner corners[4], Error *error);

/* Quads that share a transform and a colour. */
typedef struct {
    const Quad *quads;
    size_t count;
    uint32_t flags;       /* covers all that the quads have */
    uint32_t added_flags; /* for each of them */
} QuadRun;

bool emit_gradient(DrawList *list, const Stack *stack, const Transform *transform, QuadRun run,
                   const Gradient *gradient, Error *error);

/* `bounds` is around the quads, in their own coordinates, or EVERYWHERE. */
bool emit_quads(DrawList *list, const Stack *stack, const Transform *transform, QuadRun run,
                const Rect *bounds, Color color, Error *error);

/* These two are for quads known to need no clipping. */
ALWAYS_INLINE bool emit_whole(DrawList *list, Paint paint, QuadRun run, Error *error) {
    uint32_t tag;
    return list_add_paint(list, paint, &tag, error) &&
           list_add_quads(list, run.quads, run.count, tag | run.added_flags, run.flags, error);
}

ALWAYS_INLINE bool emit_moved(DrawList *list, Point to, Color color, QuadRun run, Error *error) {
    return emit_whole(list, paint_moved(to, color), run, error);
}
