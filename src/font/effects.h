/* Effects on a glyph's bitmap. Each replaces the bitmap, which is not empty, and keeps it on failure. */
#pragma once

#include "base/geometry.h"
#include "image/bitmap.h"

/* A transparent bitmap that covers `area`, which is in pixels from the glyph's origin. */
bool bitmap_create_around(Bitmap *bitmap, Rect area, int channels, Error *error);

/* Turns colour into coverage, which the next two need. */
bool effect_silhouette(Bitmap *bitmap, Error *error);
/* Grows the ink with round corners and smooth edges, or if `square` by whole pixels with square corners. */
bool effect_outline(Bitmap *bitmap, float width, bool square, Error *error);
/* A Gaussian with a deviation of half of `radius`. */
bool effect_blur(Bitmap *bitmap, float radius, Error *error);

/* Smears the ink to the right. */
bool effect_widen(Bitmap *bitmap, float width, Error *error);
/* Moves rows right by `slant` times their height above the baseline: smoothly if `step` is 0, and otherwise
 * as a picture of pixels `step` wide. */
bool effect_slant(Bitmap *bitmap, float slant, int step, Error *error);
