/* Presses a stamp: gives its pieces their colours and their place, and puts them in a draw list. */
#pragma once

#include "render/text/layer.h"
#include "render/text/zoom.h"

typedef struct {
    const Ink *ink;
    const Span *spans; /* NULL for plain text */
    float opacity;
} Colors;

ALWAYS_INLINE QuadRun range_quads(const LayerRange *range, const Quad *quads) {
    return (QuadRun){quads, range->quad_count, range->flags, range->added_flags};
}

/* `color` is premultiplied. */
ALWAYS_INLINE bool emit_range(DrawList *list, const Stack *stack, const Placement *placement,
                              const LayerRange *range, const Quad *quads, Color color, Error *error) {
    const DrawState *state = &stack->top;
    const Transform *t = &placement->transform;
    QuadRun run = range_quads(range, quads);
    if (LIKELY(placement->only_moves && !range->is_moved)) {
        Rect bounds = rect_moved(range->bounds, t->x, t->y);
        if (!rect_overlaps(state->visible, bounds))
            return true;
        if (!state->is_clipped || (!state->plane_count && rect_contains(state->visible, bounds)))
            return emit_moved(list, (Point){t->x, t->y}, color, run, error);
    }
    Transform transform = range_transform(range, t);
    run.added_flags |= placement->nearest ? QUAD_NEAREST : 0;
    return emit_quads(list, stack, &transform, run, &range->bounds, color, error);
}

bool emit_quad_set(DrawList *list, const Stack *stack, const Placement *placement, QuadSet set,
                   const Colors *colors, Error *error);
