/* Uncompressed DirectDraw surfaces, which SDL2_image does not read. */
#pragma once

#include "image/bitmap.h"

/* Gives the largest mipmap as straight RGBA. */
bool dds_decode(Bitmap *bitmap, const uint8_t *bytes, size_t size, Error *error);
