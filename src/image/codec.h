/* Image files. Bitmaps here are RGBA with straight alpha, as files hold them. */
#pragma once

#include "base/file.h"
#include "image/bitmap.h"

/* Whether the bytes start as a format that image_decode reads. */
bool image_recognised(const void *bytes, size_t size);

/* Knows the format by content. An error names the file. */
bool image_decode(Bitmap *bitmap, const void *bytes, size_t size, const char *name, Error *error);

/* Also takes one channel, as grey. A failed write leaves any old file whole. */
bool image_write_png(const Bitmap *bitmap, const char *path, Error *error);
/* The same, in memory. The caller frees `png->data`. */
bool image_encode_png(const Bitmap *bitmap, Bytes *png, Error *error);
