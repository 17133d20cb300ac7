/* Fonts that are just a picture: a grid of equal cells, or a strip with a separator colour. */
#pragma once

#include "font/bitmap/sheet.h"

/* Fills an empty sheet, and takes over the RGBA picture even on failure. */
bool grid_slice(Sheet *sheet, Bitmap *rgba, const GridOptions *options, Error *error);
