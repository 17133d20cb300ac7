/* Between FreeType's outlines and bitmaps and ours. */
#pragma once

#include "font/source.h"

#include <ft2build.h>
#include FT_OUTLINE_H

/* Appends the outline with its curves made straight to within `tolerance`, y down. `scale` takes the
 * outline's units to those of the contours and the tolerance. */
bool outline_flatten(FT_Outline *outline, float scale, float tolerance, Contours *contours, Error *error);

/* The coverage of an outline in 64ths of a pixel, which this moves. */
bool outline_fill(FT_Library library, FT_Outline *outline, Bitmap *bitmap, Error *error);

/* The same, for the part of it within `window`, which is in whole pixels, y down. */
bool outline_fill_within(FT_Library library, FT_Outline *outline, Rect window, Bitmap *bitmap, Error *error);

/* The same, grown by `width` pixels. Leaves the bitmap empty if the shape is too intricate for FreeType. */
bool outline_fill_grown(FT_Library library, FT_Outline *outline, float width, Bitmap *bitmap, Error *error);

/* The slot's bitmap, of any pixel mode. Leaves `bitmap` empty if that is. */
bool bitmap_from_slot(FT_GlyphSlot slot, Bitmap *bitmap, Error *error);
