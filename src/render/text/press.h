/* Presses a stamp: gives its pieces their colours and their place, and puts them in a draw list. */
#pragma once

#include "render/text/layer.h"
#include "render/text/zoom.h"

typedef struct {
    const Ink *ink;
    const Span *spans; /* NULL for plain text */
    float opacity;
} Colors;

ALWAYS_INLINE QuadRun piece_run(const Piece *piece, const Quad *quads) {
    return (QuadRun){quads, piece->quad_count, piece->flags, piece->added_flags};
}

/* `color` is premultiplied. */
ALWAYS_INLINE bool press_piece(DrawList *list, const Stack *stack, const Placement *placement,
                               const Piece *piece, const Quad *quads, Color color, Error *error) {
    const DrawState *state = &stack->top;
    const Transform *t = &placement->transform;
    QuadRun run = piece_run(piece, quads);
    if (LIKELY(placement->only_moves && !piece->is_moved)) {
        Rect bounds = rect_moved(piece->bounds, t->x, t->y);
        if (!rect_overlaps(state->visible, bounds))
            return true;
        if (!state->is_clipped || (!state->plane_count && rect_contains(state->visible, bounds)))
            return emit_moved(list, (Point){t->x, t->y}, color, run, error);
    }
    Transform transform = piece_transform(piece, t);
    run.added_flags |= placement->nearest ? QUAD_NEAREST : 0;
    return emit_quads(list, stack, &transform, run, &piece->bounds, color, error);
}

bool press(DrawList *list, const Stack *stack, const Placement *placement, Stamp stamp, const Colors *colors,
           Error *error);
