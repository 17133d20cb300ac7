/* Building and growing Contours. */
#pragma once

#include "font/source.h"

static inline Point point_difference(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static inline float cross_product(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

/* Adds a point to the open contour, unless it repeats the last. */
bool contours_add(Contours *contours, Point point, Error *error);
/* Ends the open contour, or drops it if it has fewer than three points. */
bool contours_close(Contours *contours, Error *error);
/* Drops the last contour if it encloses less than `area`. */
void contours_drop_speck(Contours *contours, float area);
void contours_free(Contours *contours);

/* Appends contours that fill exactly what is in `shape` or within `distance` of it, with round corners made
 * straight to within `tolerance`. They may cross themselves. */
bool contours_grow(Contours *grown, const Contours *shape, float distance, float tolerance, Error *error);
