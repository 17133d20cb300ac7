/* Gives a text's quads their colours and their place, and adds them to a draw list. */
#pragma once

#include "render/text/layer.h"
#include "render/text/zoom.h"

typedef struct {
    const Ink *ink;    /* NULL if there is only a fill */
    const Span *spans; /* NULL for plain text */
    Color fill;        /* if there is no ink */
    float opacity;
} LayerColors;

/* A range with its place and its colours worked out. */
typedef struct {
    Transform transform;
    QuadRun run;
    Gradient fill; /* only its `from` counts unless it has a gradient */
    bool has_gradient;
    bool has_soft_bars; /* its quads are bars that lie off the pixel grid */
    uint8_t layer;
    uint8_t fade; /* for a composite: how much of its coverage is taken away */
} PaintedRange;

void paint_range(PaintedRange *painted, const Placement *placement, const LayerRange *range,
                 const Quad *quads, const LayerColors *colors);

/* `bounds` are the range's. */
bool emit_painted(DrawList *list, const Stack *stack, const PaintedRange *painted, const Rect *bounds,
                  Error *error);

/* Calls paint_range and then emit_painted. The structs go by value so that a caller need not keep them in
 * memory. */
bool emit_range(DrawList *list, const Stack *stack, Placement placement, const LayerRange *range,
                const Quad *quads, LayerColors colors, Error *error);

/* For a range with no gradient. */
static inline Color range_color(LayerColors colors, const LayerRange *range) {
    if (colors.spans)
        return span_layer_color(colors.ink, &colors.spans[range->span], range->layer);
    return colors.ink ? layer_color(colors.ink, range->layer) : colors.fill;
}

/* Most ranges are only copied, since what starts in view with no clip needs no cutting. */
ALWAYS_INLINE bool emit_ranges(DrawList *list, const Stack *stack, const Placement *placement, QuadSet set,
                               LayerColors colors, Error *error) {
    const DrawState *state = &stack->top;
    Point origin = {placement->transform.x, placement->transform.y};
    bool is_whole = !state->is_clipped && rect_holds_point(state->visible, origin);
    for (const LayerRange *range = set.ranges; range < set.ranges + set.range_count; range++) {
        bool is_copied = placement->only_moves && range->is_plain &&
                         (LIKELY(is_whole) ||
                          (!state->plane_count &&
                           rect_contains(state->visible, rect_moved(range->bounds, origin.x, origin.y))));
        Color color = range_color(colors, range);
        if (!(LIKELY(is_copied) ? emit_moved(list, origin, color_premultiplied(color, colors.opacity),
                                             range_quads(range, set.quads), error)
                                : emit_range(list, stack, *placement, range, set.quads, colors, error)))
            return false;
        set.quads += range->quad_count;
    }
    return true;
}

/* The same, out of line. */
bool emit_quad_set(DrawList *list, const Stack *stack, const Placement *placement, QuadSet set,
                   const LayerColors *colors, Error *error);
