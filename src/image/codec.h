/* Image files. Bitmaps here are RGBA with straight alpha, as files hold them. */
#pragma once

#include "image/bitmap.h"

/* Both know the format by content. An error names the file. */
bool image_decode(Bitmap *bitmap, const void *bytes, size_t size, const char *name, Error *error);
bool image_decode_file(Bitmap *bitmap, const char *path, Error *error);

/* Also takes one channel, as grey. A failed write leaves any old file whole. */
bool image_write_png(const Bitmap *bitmap, const char *path, Error *error);
