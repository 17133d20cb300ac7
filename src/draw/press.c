#include "draw/press.h"

static bool press_gradient(DrawList *list, const Stack *stack, const Placement *placement, const Piece *piece,
                           const Quad *quads, const Gradient *gradient, Error *error) {
    Transform transform = piece_transform(piece, &placement->transform);
    QuadRun run = {quads, piece->quad_count, piece->flags,
                   piece->added_flags | (placement->nearest ? QUAD_NEAREST : 0)};
    return emit_gradient(list, stack, &transform, run, gradient, error);
}

bool press(DrawList *list, const Stack *stack, const Placement *placement, Stamp stamp, const Colors *colors,
           Error *error) {
    const Quad *quads = stamp.quads;
    for (size_t i = 0; i < stamp.piece_count; i++) {
        const Piece *piece = &stamp.pieces[i];
        Ink merged;
        const Ink *ink = span_ink(colors->ink, colors->spans, piece->span, &merged);
        bool is_pressed;
        if (UNLIKELY(layer_has_gradient(ink, piece->layer))) {
            Gradient gradient = piece_gradient(piece, ink, colors->opacity);
            is_pressed = press_gradient(list, stack, placement, piece, quads, &gradient, error);
        } else {
            Color color = color_premultiplied(layer_color(ink, piece->layer), colors->opacity);
            is_pressed = press_piece(list, stack, placement, piece, quads, color, error);
        }
        if (!is_pressed)
            return false;
        quads += piece->quad_count;
    }
    return true;
}
