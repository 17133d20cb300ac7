#include "render/text/emit_text.h"

#include "render/shapes/shape.h"

void paint_range(PaintedRange *painted, const Placement *placement, const LayerRange *range,
                 const Quad *quads, const LayerColors *colors) {
    const Transform *t = &placement->transform;
    Ink room[2];
    const Ink *ink = span_ink(colors->ink, colors->spans, range->span, room);
    painted->has_gradient = ink && layer_has_gradient(ink, range->layer);
    if (painted->has_gradient) {
        float start = range->gradient_start, end = range->gradient_end;
        painted->fill = ink_gradient(range->is_turned ? turn_ink(ink, room + 1) : ink,
                                     (Rect){start, start, end, end}, colors->opacity);
    } else {
        painted->fill.from =
            color_premultiplied(ink ? layer_color(ink, range->layer) : colors->fill, colors->opacity);
    }
    painted->transform =
        transform_scaled(transform_translated(range->is_turned ? transform_turned(*t) : *t, range->x,
                                              range->y + baseline_pull(placement, range->baseline)),
                         range->scale_x, range->scale_y);
    painted->run = range_quads(range, quads);
    painted->run.added_flags |= placement->nearest ? QUAD_NEAREST : 0;
    painted->has_soft_bars = range->added_flags & QUAD_SOLID &&
                             !(placement->exact && t->x == snapped(t->x) && t->y == snapped(t->y));
    painted->layer = range->layer;
    painted->fade = 0;
}

static NEVER_INLINE bool emit_soft_bars(DrawList *list, const Stack *stack, const PaintedRange *bars,
                                        Error *error) {
    Color color = bars->fill.from;
    Gradient fill = bars->has_gradient ? bars->fill : (Gradient){color, color, {0, 0, 1, 1}, false};
    /* Opaque neighbours overlap, so that no seam shows between them. */
    float overlap = color.a == 255 ? 0.5f : 0;
    for (const Quad *quad = bars->run.quads; quad < bars->run.quads + bars->run.count; quad++) {
        Rect bar = quad_area(quad, 0);
        if (!emit_soft_box(list, stack, &bars->transform,
                           (Rect){bar.left - overlap, bar.top, bar.right + overlap, bar.bottom}, &fill,
                           error))
            return false;
    }
    return true;
}

bool emit_painted(DrawList *list, const Stack *stack, const PaintedRange *painted, const Rect *bounds,
                  Error *error) {
    if (painted->has_soft_bars)
        return emit_soft_bars(list, stack, painted, error);
    return painted->has_gradient
               ? emit_gradient(list, stack, &painted->transform, painted->run, &painted->fill, error)
               : emit_quads(list, stack, &painted->transform, painted->run, bounds, painted->fill.from,
                            error);
}

NEVER_INLINE FLATTENED bool emit_range(DrawList *list, const Stack *stack, Placement placement,
                                       const LayerRange *range, const Quad *quads, LayerColors colors,
                                       Error *error) {
    PaintedRange painted;
    paint_range(&painted, &placement, range, quads, &colors);
    return emit_painted(list, stack, &painted, &range->bounds, error);
}

bool emit_quad_set(DrawList *list, const Stack *stack, const Placement *placement, QuadSet set,
                   const LayerColors *colors, Error *error) {
    return emit_ranges(list, stack, placement, set, *colors, error);
}
