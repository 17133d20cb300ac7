/* Cameras store a picture as the sensor saw it, and note in Exif how to turn it. */
#pragma once

#include "image/bitmap.h"

/* Turns and mirrors the RGBA bitmap as the JPEG, PNG or WebP file that it came from says. Frees it on
 * failure. */
bool bitmap_orient(Bitmap *bitmap, const uint8_t *file, size_t size, Error *error);
