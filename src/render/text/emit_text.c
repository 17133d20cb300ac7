#include "render/text/emit_text.h"

#include "render/shapes/shape.h"

static NEVER_INLINE bool emit_gradient_range(DrawList *list, const Stack *stack, const Placement *placement,
                                             const LayerRange *range, const Quad *quads,
                                             const Gradient *gradient, Error *error) {
    Transform transform = range_transform(range, &placement->transform);
    QuadRun run = {quads, range->quad_count, range->flags,
                   range->added_flags | (placement->nearest ? QUAD_NEAREST : 0)};
    return emit_gradient(list, stack, &transform, run, gradient, error);
}

/* Underlines and highlights that are off the pixel grid. */
static NEVER_INLINE bool emit_bars(DrawList *list, const Stack *stack, const Placement *placement,
                                   const LayerRange *range, const Quad *quads, const Ink *ink, float opacity,
                                   Error *error) {
    Transform transform = range_transform(range, &placement->transform);
    Color color = color_premultiplied(layer_color(ink, range->layer), opacity);
    Gradient fill = layer_has_gradient(ink, range->layer) ? range_gradient(range, ink, opacity)
                                                          : (Gradient){color, color, {0, 0, 1, 1}, false};
    /* Opaque neighbours overlap, so that no seam shows between them. */
    float overlap = fill.from.a == 255 ? 0.5f : 0;
    for (const Quad *quad = quads; quad < quads + range->quad_count; quad++) {
        Rect bar = quad_area(quad, 0);
        if (!emit_soft_box(list, stack, &transform,
                           (Rect){bar.left - overlap, bar.top, bar.right + overlap, bar.bottom}, &fill,
                           error))
            return false;
    }
    return true;
}

bool emit_quad_set(DrawList *list, const Stack *stack, const Placement *placement, QuadSet set,
                   const Colors *colors, Error *error) {
    const Quad *quads = set.quads;
    for (size_t i = 0; i < set.range_count; i++) {
        const LayerRange *range = &set.ranges[i];
        Ink merged;
        const Ink *ink = span_ink(colors->ink, colors->spans, range->span, &merged);
        bool is_emitted;
        if (UNLIKELY(range->added_flags & QUAD_SOLID) && !placement->only_moves) {
            is_emitted = emit_bars(list, stack, placement, range, quads, ink, colors->opacity, error);
        } else if (UNLIKELY(layer_has_gradient(ink, range->layer))) {
            Gradient gradient = range_gradient(range, ink, colors->opacity);
            is_emitted = emit_gradient_range(list, stack, placement, range, quads, &gradient, error);
        } else {
            Color color = color_premultiplied(layer_color(ink, range->layer), colors->opacity);
            is_emitted = emit_range(list, stack, placement, range, quads, color, error);
        }
        if (!is_emitted)
            return false;
        quads += range->quad_count;
    }
    return true;
}
