/* The hollow box that stands for a character that nothing can draw. It spans most of the glyph's advance. */
#pragma once

#include "font/source.h"

Rect missing_box_bounds(Source *source, uint32_t glyph);
bool missing_box_rasterise(Source *source, const RasterRequest *request, Bitmap *bitmap, Error *error);
bool missing_box_contours(Source *source, uint32_t glyph, Contours *contours, Error *error);
