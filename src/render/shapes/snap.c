#include "render/shapes/snap.h"

#include <stddef.h>

/* In device pixels. A side below this is thin whatever the other side is. */
#define LARGEST_DOT 2.0f

static bool is_same_edge(float a, float b) {
    return fabsf(a - b) < 1.0f / 128;
}

/* `last` is NULL if there is no rectangle to take an edge from. */
static SnappedSide snap_side(const SnappedSide *last, float from, float to, bool is_thin) {
    SnappedSide side = {from, to, snapped(from), snapped(to)};
    if (last && is_same_edge(from, last->from) && is_same_edge(to, last->to))
        return *last;
    if (last && is_same_edge(from, last->to))
        side.snapped_from = last->snapped_to;
    else if (last && is_same_edge(to, last->from))
        side.snapped_to = last->snapped_from;
    else if (is_thin)
        side.snapped_to = side.snapped_from + snapped(to - from);
    return side;
}

/* The cells of a grid, which are near to square, must tile in any order, so they are not thin. */
static bool is_thin_side(float size, float other, bool is_line_width) {
    return !is_whole_size(size) &&
           (is_line_width || size < LARGEST_DOT || (size < THICKEST_THIN_SIDE && other > 2 * size));
}

Rect snap_thin_box(SnapMemory *last, Rect box, LineKind line) {
    float width = box.right - box.left, height = box.bottom - box.top;
    bool is_narrow = is_thin_side(width, height, line == LINE_VERTICAL),
         is_flat = is_thin_side(height, width, line == LINE_HORIZONTAL);
    SnappedSide across = snap_side(last->is_set ? &last->across : NULL, box.left, box.right, is_narrow),
                down = snap_side(last->is_set ? &last->down : NULL, box.top, box.bottom, is_flat);
    *last = (SnapMemory){is_narrow || is_flat, across, down};
    return at_least_a_pixel(
        (Rect){across.snapped_from, down.snapped_from, across.snapped_to, down.snapped_to});
}
