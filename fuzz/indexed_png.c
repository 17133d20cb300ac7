/* The PNGs of emoji fonts, and their scaling. */
#include "image/indexed_png.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* A font gives each side in a byte, and only a picture that agrees is decoded. */
    enum { WIDTH_AT = 19, HEIGHT_AT = 23 };
    if (size <= HEIGHT_AT)
        return 0;
    Bitmap indices, scaled = {0};
    Color palette[256];
    Error error;
    if (indexed_png_decode(&indices, palette, data, size, data[WIDTH_AT], data[HEIGHT_AT], &error) &&
        indices.pixels) {
        assert(indices.width == data[WIDTH_AT] && indices.height == data[HEIGHT_AT]);
        bitmap_resample_indexed(&scaled, &indices, palette, (float)(data[0] + 1) / 100, 0.25f, &error);
    }
    bitmap_free(&indices);
    bitmap_free(&scaled);
    return 0;
}
