#include "image/indexed_png.h"

#include "image/png_chunk.h"

#include <libdeflate.h>
#include <string.h>

enum { HEADER_SIZE = 13 };

static void read_palette(Color palette[256], PngChunk colors, PngChunk alphas) {
    memset(palette, 0, 256 * sizeof *palette);
    for (size_t i = 0; i < 256 && i < colors.size / 3; i++) {
        uint8_t alpha = i < alphas.size ? alphas.data[i] : 255;
        const uint8_t *rgb = colors.data + 3 * i;
        palette[i] = (Color){multiply_bytes(rgb[0], alpha), multiply_bytes(rgb[1], alpha),
                             multiply_bytes(rgb[2], alpha), alpha};
    }
}

/* Each row starts with its filter's number. False if any row has a filter. */
static bool drop_filter_bytes(Bitmap *rows) {
    size_t width = (size_t)--rows->width;
    for (size_t y = 0; y < (size_t)rows->height; y++) {
        const uint8_t *row = rows->pixels + y * (width + 1);
        if (row[0])
            return false;
        memmove(rows->pixels + y * width, row + 1, width);
    }
    return true;
}

bool indexed_png_decode(Bitmap *indices, Color palette[256], const uint8_t *png, size_t size, int width,
                        int height, Error *error) {
    static const uint8_t format[] = {8, 3, 0, 0, 0}; /* the depth, a palette, and the plain methods */
    *indices = (Bitmap){0};
    PngChunk header = png_find_chunk(png, size, "IHDR"), pixels = png_find_chunk(png, size, "IDAT");
    if (header.size != HEADER_SIZE || memcmp(header.data + 8, format, sizeof format) != 0 || width < 4 ||
        height < 1 || big_endian(header.data, 4) != (uint32_t)width ||
        big_endian(header.data + 4, 4) != (uint32_t)height)
        return true;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool ok = (inflater || FAIL_MEMORY(error)) && bitmap_create(indices, width + 1, height, 1, error);
    if (ok &&
        libdeflate_zlib_decompress(inflater, pixels.data, pixels.size, indices->pixels,
                                   bitmap_byte_count(indices), NULL) == LIBDEFLATE_SUCCESS &&
        drop_filter_bytes(indices))
        read_palette(palette, png_find_chunk(png, size, "PLTE"), png_find_chunk(png, size, "tRNS"));
    else
        bitmap_free(indices);
    libdeflate_free_decompressor(inflater);
    return ok;
}
