/* Points, rectangles and the scalar helpers that every layer uses. y grows downward. */
#pragma once

#include <stdbool.h>

#define PI_F 3.14159265358979f

typedef struct {
    float x, y;
} Point;

typedef struct {
    float left, top, right, bottom;
} Rect;

/* Unlike fminf and fmaxf, these compile to one instruction. */
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline bool rect_is_empty(Rect rect) {
    return !(rect.left < rect.right && rect.top < rect.bottom);
}

/* An empty rectangle adds nothing. */
static inline Rect rect_union(Rect a, Rect b) {
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(b) ? a : b;
    return (Rect){min_float(a.left, b.left), min_float(a.top, b.top), max_float(a.right, b.right),
                  max_float(a.bottom, b.bottom)};
}

static inline Rect rect_intersection(Rect a, Rect b) {
    return (Rect){max_float(a.left, b.left), max_float(a.top, b.top), min_float(a.right, b.right),
                  min_float(a.bottom, b.bottom)};
}

static inline Rect rect_moved(Rect rect, float x, float y) {
    return (Rect){rect.left + x, rect.top + y, rect.right + x, rect.bottom + y};
}

static inline Rect rect_grown(Rect rect, float margin) {
    return (Rect){rect.left - margin, rect.top - margin, rect.right + margin, rect.bottom + margin};
}

static inline Rect rect_scaled(Rect rect, float scale) {
    return (Rect){rect.left * scale, rect.top * scale, rect.right * scale, rect.bottom * scale};
}

static inline bool rect_contains(Rect outer, Rect inner) {
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

static inline bool rect_holds_point(Rect rect, Point point) {
    return rect_contains(rect, (Rect){point.x, point.y, point.x, point.y});
}

static inline bool rect_overlaps(Rect a, Rect b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/* Adding this much leaves a double no bits for a fraction, and its whole part in its last bits. */
#define ROUNDER 6755399441055744.0

/* Where a coordinate lands when it snaps to device pixels. Halves go one way, so moving never resizes. */
static inline float snapped(float coordinate) {
    return (float)((double)coordinate + 1.0 / 1024 + ROUNDER - ROUNDER);
}

static inline Rect rect_snapped(Rect rect) {
    return (Rect){snapped(rect.left), snapped(rect.top), snapped(rect.right), snapped(rect.bottom)};
}
