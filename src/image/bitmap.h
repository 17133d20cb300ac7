/* Pixels in memory. */
#pragma once

#include "base/color.h"
#include "base/error.h"
#include "base/geometry.h"

#include <stdint.h>

/* Rows are tightly packed, top first. One channel is coverage; four are RGBA, premultiplied unless a
 * function says otherwise. A zeroed bitmap is empty and owns nothing. */
typedef struct {
    uint8_t *pixels;
    int width, height, channels;
    int left, top; /* of a glyph: its top left pixel's offset from the origin on the baseline, y down */
} Bitmap;

/* Refuses a size past the limits. */
bool bitmap_check_size(int64_t width, int64_t height, Error *error);

/* All pixels start transparent. Refuses a size past the limits; a side of 0 gives an empty bitmap. */
bool bitmap_create(Bitmap *bitmap, int width, int height, int channels, Error *error);
void bitmap_free(Bitmap *bitmap);

static inline uint8_t *bitmap_at(const Bitmap *bitmap, int x, int y) {
    return bitmap->pixels + ((size_t)y * (size_t)bitmap->width + (size_t)x) * (size_t)bitmap->channels;
}

static inline size_t bitmap_byte_count(const Bitmap *bitmap) {
    return (size_t)bitmap->width * (size_t)bitmap->height * (size_t)bitmap->channels;
}

/* Where a glyph's bitmap lies, from its origin. */
static inline Rect bitmap_area(const Bitmap *bitmap) {
    Rect own = {0, 0, (float)bitmap->width, (float)bitmap->height};
    return rect_moved(own, (float)bitmap->left, (float)bitmap->top);
}

/* Copies a rectangle that lies inside both bitmaps, which have the same number of channels. */
void bitmap_copy(Bitmap *to, int to_x, int to_y, const Bitmap *from, int from_x, int from_y, int width,
                 int height);

void bitmap_premultiply(Bitmap *bitmap);
void bitmap_unpremultiply(Bitmap *bitmap);

/* Makes `to` from `from` scaled about the glyph origin and then moved right by `shift_x` pixels, with
 * `left` and `top` to match. Shrinking averages by area. Enlarging interpolates if `smooth`, and otherwise
 * keeps pixels square, exactly so at whole scales. */
bool bitmap_resample(Bitmap *to, const Bitmap *from, float scale, float shift_x, bool smooth, Error *error);

/* The same, for a bitmap whose one channel numbers the premultiplied colours of `palette`, and which is at
 * least four pixels wide. `to` is RGBA. */
bool bitmap_resample_indexed(Bitmap *to, const Bitmap *from, const Color palette[256], float scale,
                             float shift_x, Error *error);
