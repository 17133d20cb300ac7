/* Puts the edges of upright rectangles on whole device pixels.
 *
 * Rounding each edge lets rectangles tile with no gaps, but at a fractional scale makes equal rules differ by
 * a pixel. So a thin side rounds its size instead. Thin rectangles that are drawn edge to edge, one after
 * the other, still tile, because each takes the shared edge from the one before. */
#pragma once

#include "base/compiler.h"
#include "base/geometry.h"

#include <math.h>

/* Along one axis, in device pixels. */
typedef struct {
    float from, to;
    float snapped_from, snapped_to;
} SnappedSide;

/* The last rectangle, if that had a thin side of a fractional size. */
typedef struct {
    bool is_set;
    SnappedSide across, down;
} SnapMemory;

/* The side of a line that is its width, which is even however large it is. */
typedef enum { LINE_NONE, LINE_HORIZONTAL, LINE_VERTICAL } LineKind;

/* In device pixels: above this, a difference of one is not noticed. */
#define THICKEST_THIN_SIDE 8.5f

Rect snap_thin_box(SnapMemory *last, Rect box, LineKind line);

/* Nothing that has a size vanishes. */
static inline Rect at_least_a_pixel(Rect whole) {
    return (Rect){whole.left, whole.top, max_float(whole.right, whole.left + 1),
                  max_float(whole.bottom, whole.top + 1)};
}

/* Whether `size` is a whole number, but for the rounding of floats. */
static inline bool is_whole_size(float size) {
    return fabsf(size - snapped(size)) < 1.0f / 512;
}

static inline Rect snap_box(SnapMemory *last, Rect box, LineKind line) {
    float width = box.right - box.left, height = box.bottom - box.top;
    if (UNLIKELY(last->is_set || line != LINE_NONE || (width < THICKEST_THIN_SIDE && !is_whole_size(width)) ||
                 (height < THICKEST_THIN_SIDE && !is_whole_size(height))))
        return snap_thin_box(last, box, line);
    return at_least_a_pixel(rect_snapped(box));
}
