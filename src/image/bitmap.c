#include "image/bitmap.h"

#include "base/color.h"
#include "base/geometry.h"
#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

bool bitmap_check_size(int64_t width, int64_t height, Error *error) {
    if (width < 0 || height < 0 || width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE ||
        width * height > MAX_IMAGE_PIXELS)
        return FAIL(error, "%lld by %lld pixels is past the limit of %d a side and %d in all",
                    (long long)width, (long long)height, MAX_IMAGE_SIDE, MAX_IMAGE_PIXELS);
    return true;
}

bool bitmap_create(Bitmap *bitmap, int width, int height, int channels, Error *error) {
    *bitmap = (Bitmap){.channels = channels};
    if (!bitmap_check_size(width, height, error))
        return false;
    if (!width || !height)
        return true;
    bitmap->pixels = allocate((size_t)width * (size_t)height, (size_t)channels, error);
    if (!bitmap->pixels)
        return false;
    bitmap->width = width;
    bitmap->height = height;
    return true;
}

void bitmap_free(Bitmap *bitmap) {
    free(bitmap->pixels);
    *bitmap = (Bitmap){0};
}

void bitmap_copy(Bitmap *to, int to_x, int to_y, const Bitmap *from, int from_x, int from_y, int width,
                 int height) {
    for (int y = 0; y < height && width > 0; y++)
        memcpy(bitmap_at(to, to_x, to_y + y), bitmap_at(from, from_x, from_y + y),
               (size_t)width * (size_t)from->channels);
}

void bitmap_premultiply(Bitmap *bitmap) {
    size_t size = bitmap->channels == 4 ? bitmap_byte_count(bitmap) : 0;
    for (size_t at = 0; at < size; at += 4) {
        uint8_t *pixel = bitmap->pixels + at;
        for (int i = 0; i < 3 && pixel[3] != 255; i++)
            pixel[i] = multiply_bytes(pixel[i], pixel[3]);
    }
}

void bitmap_unpremultiply(Bitmap *bitmap) {
    size_t size = bitmap->channels == 4 ? bitmap_byte_count(bitmap) : 0;
    for (size_t at = 0; at < size; at += 4) {
        uint8_t *pixel = bitmap->pixels + at;
        int alpha = pixel[3];
        for (int i = 0; i < 3 && alpha != 255; i++)
            pixel[i] = alpha ? (uint8_t)min_int((pixel[i] * 255 + alpha / 2) / alpha, 255) : 0;
    }
}
