#include "render/text/press.h"

#include "render/shapes/shape.h"

static NEVER_INLINE bool press_gradient(DrawList *list, const Stack *stack, const Placement *placement,
                                        const Piece *piece, const Quad *quads, const Gradient *gradient,
                                        Error *error) {
    Transform transform = piece_transform(piece, &placement->transform);
    QuadRun run = {quads, piece->quad_count, piece->flags,
                   piece->added_flags | (placement->nearest ? QUAD_NEAREST : 0)};
    return emit_gradient(list, stack, &transform, run, gradient, error);
}

/* Underlines and highlights that are off the pixel grid. */
static NEVER_INLINE bool press_bars(DrawList *list, const Stack *stack, const Placement *placement,
                                    const Piece *piece, const Quad *quads, const Ink *ink, float opacity,
                                    Error *error) {
    Transform transform = piece_transform(piece, &placement->transform);
    Color color = color_premultiplied(layer_color(ink, piece->layer), opacity);
    Gradient fill = layer_has_gradient(ink, piece->layer) ? piece_gradient(piece, ink, opacity)
                                                          : (Gradient){color, color, {0, 0, 1, 1}, false};
    /* Opaque neighbours overlap, so that no seam shows between them. */
    float overlap = fill.from.a == 255 ? 0.5f : 0;
    for (const Quad *quad = quads; quad < quads + piece->quad_count; quad++) {
        Rect bar = quad_area(quad, 0);
        if (!emit_soft_box(list, stack, &transform,
                           (Rect){bar.left - overlap, bar.top, bar.right + overlap, bar.bottom}, &fill,
                           error))
            return false;
    }
    return true;
}

bool press(DrawList *list, const Stack *stack, const Placement *placement, Stamp stamp, const Colors *colors,
           Error *error) {
    const Quad *quads = stamp.quads;
    for (size_t i = 0; i < stamp.piece_count; i++) {
        const Piece *piece = &stamp.pieces[i];
        Ink merged;
        const Ink *ink = span_ink(colors->ink, colors->spans, piece->span, &merged);
        bool is_pressed;
        if (UNLIKELY(piece->added_flags & QUAD_SOLID) && !placement->only_moves) {
            is_pressed = press_bars(list, stack, placement, piece, quads, ink, colors->opacity, error);
        } else if (UNLIKELY(layer_has_gradient(ink, piece->layer))) {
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
