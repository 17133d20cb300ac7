/* Presses a stamp: gives its pieces their colours and their place, and puts them in a draw list. */
#pragma once

#include "draw/layer.h"
#include "draw/zoom.h"

typedef struct {
    const Ink *ink;
    const Span *spans; /* NULL for plain text */
    float opacity;
} Colors;

/* For a piece that is not moved, under a paint that only moves, with no clip. */
ALWAYS_INLINE bool press_unclipped(DrawList *list, const DrawState *state, const Piece *piece,
                                   const Quad *quads, const Paint *paint, Error *error) {
    return !rect_overlaps(state->visible, rect_moved(piece->bounds, paint->x, paint->y)) ||
           emit_whole(list, paint, (QuadRun){quads, piece->quad_count, piece->flags, piece->added_flags},
                      error);
}

/* `color` is premultiplied. */
ALWAYS_INLINE bool press_piece(DrawList *list, const Stack *stack, const Placement *placement,
                               const Piece *piece, const Quad *quads, Color color, Error *error) {
    QuadRun run = {quads, piece->quad_count, piece->flags, piece->added_flags};
    const Transform *t = &placement->transform;
    if (LIKELY(placement->only_moves && !piece->is_moved && !stack->top.is_clipped))
        return press_unclipped(list, &stack->top, piece, quads, &(Paint){1, 0, 0, 1, t->x, t->y, color, 0},
                               error);
    Transform transform = piece_transform(piece, t);
    run.added_flags |= placement->nearest ? QUAD_NEAREST : 0;
    return emit_quads(list, stack, &transform, run, &piece->bounds, color, error);
}

bool press(DrawList *list, const Stack *stack, const Placement *placement, Stamp stamp, const Colors *colors,
           Error *error);
