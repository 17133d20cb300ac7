/* Presses a stamp: gives its pieces their colours and their place, and puts them in a draw list. */
#pragma once

#include "draw/layer.h"
#include "draw/zoom.h"

typedef struct {
    const Ink *ink;
    const Span *spans; /* NULL for plain text */
    float opacity;
} Colors;

/* Whether a piece can be pressed with press_uncut, under a placement that only moves. */
ALWAYS_INLINE bool is_uncut(const DrawState *state, const Piece *piece, Point origin) {
    return !piece->is_moved &&
           (!state->is_clipped ||
            (!state->plane_count &&
             rect_contains(state->visible, rect_moved(piece->bounds, origin.x, origin.y))));
}

ALWAYS_INLINE bool press_uncut(DrawList *list, const DrawState *state, const Piece *piece, const Quad *quads,
                               Point origin, Color color, Error *error) {
    return !rect_overlaps(state->visible, rect_moved(piece->bounds, origin.x, origin.y)) ||
           emit_moved(list, origin, color,
                      (QuadRun){quads, piece->quad_count, piece->flags, piece->added_flags}, error);
}

/* `color` is premultiplied. */
ALWAYS_INLINE bool press_piece(DrawList *list, const Stack *stack, const Placement *placement,
                               const Piece *piece, const Quad *quads, Color color, Error *error) {
    const Transform *t = &placement->transform;
    if (LIKELY(placement->only_moves && is_uncut(&stack->top, piece, (Point){t->x, t->y})))
        return press_uncut(list, &stack->top, piece, quads, (Point){t->x, t->y}, color, error);
    QuadRun run = {quads, piece->quad_count, piece->flags, piece->added_flags};
    Transform transform = piece_transform(piece, t);
    run.added_flags |= placement->nearest ? QUAD_NEAREST : 0;
    return emit_quads(list, stack, &transform, run, &piece->bounds, color, error);
}

bool press(DrawList *list, const Stack *stack, const Placement *placement, Stamp stamp, const Colors *colors,
           Error *error);
