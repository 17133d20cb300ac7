#include "render/text/emit_text.h"

#include "render/shapes/shape.h"

/* Underlines and highlights that are off the pixel grid. */
static bool emit_bars(DrawList *list, const Stack *stack, const Transform *transform, QuadRun bars,
                      const Gradient *fill, Error *error) {
    /* Opaque neighbours overlap, so that no seam shows between them. */
    float overlap = fill->from.a == 255 ? 0.5f : 0;
    for (const Quad *quad = bars.quads; quad < bars.quads + bars.count; quad++) {
        Rect bar = quad_area(quad, 0);
        if (!emit_soft_box(list, stack, transform,
                           (Rect){bar.left - overlap, bar.top, bar.right + overlap, bar.bottom}, fill, error))
            return false;
    }
    return true;
}

NEVER_INLINE bool emit_range(DrawList *list, const Stack *stack, Placement placement, const LayerRange *range,
                             const Quad *quads, LayerColors colors, Error *error) {
    Ink merged;
    const Ink *ink = span_ink(colors.ink, colors.spans, range->span, &merged);
    Color color = color_premultiplied(ink ? layer_color(ink, range->layer) : colors.fill, colors.opacity);
    bool has_gradient = ink && layer_has_gradient(ink, range->layer);
    bool is_soft = range->added_flags & QUAD_SOLID && !placement.only_moves;
    Transform transform = range_transform(range, &placement.transform);
    QuadRun run = range_quads(range, quads);
    run.added_flags |= placement.nearest ? QUAD_NEAREST : 0;
    if (!has_gradient && !is_soft)
        return emit_quads(list, stack, &transform, run, &range->bounds, color, error);
    Gradient fill = has_gradient ? range_gradient(range, ink, colors.opacity)
                                 : (Gradient){color, color, {0, 0, 1, 1}, false};
    return is_soft ? emit_bars(list, stack, &transform, run, &fill, error)
                   : emit_gradient(list, stack, &transform, run, &fill, error);
}

bool emit_quad_set(DrawList *list, const Stack *stack, const Placement *placement, QuadSet set,
                   const LayerColors *colors, Error *error) {
    return emit_ranges(list, stack, placement, set, *colors, error);
}
