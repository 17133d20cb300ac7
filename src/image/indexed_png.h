/* The kind of PNG that emoji fonts hold: a palette, a byte to a pixel, and no filters. With libdeflate it
 * is ready to be scaled in a tenth of the time that FreeType and libpng take to expand it. */
#pragma once

#include "image/bitmap.h"

/* Fills in `indices`, which has one channel, and the premultiplied `palette`. It leaves `indices` empty, and
 * succeeds, for any other file, and for one that is not of the given size. */
bool indexed_png_decode(Bitmap *indices, Color palette[256], const uint8_t *png, size_t size, int width,
                        int height, Error *error);
