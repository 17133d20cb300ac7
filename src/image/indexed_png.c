#include "image/indexed_png.h"

#include "base/endian.h"

#include <libdeflate.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8, CHUNK_FRAME = 12, HEADER_SIZE = 13 };

typedef struct {
    const uint8_t *data;
    size_t size;
} PngChunk;

/* The first of that name. Empty if there is none. */
static PngChunk find_chunk(const uint8_t *png, size_t size, const char *name) {
    for (uint64_t at = SIGNATURE_SIZE, length; at + CHUNK_FRAME <= size; at += CHUNK_FRAME + length) {
        length = big_endian(png + at, 4);
        if (!memcmp(png + at + 4, name, 4) && at + CHUNK_FRAME + length <= size)
            return (PngChunk){png + at + 8, length};
    }
    return (PngChunk){0};
}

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
    PngChunk header = find_chunk(png, size, "IHDR"), pixels = find_chunk(png, size, "IDAT");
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
        read_palette(palette, find_chunk(png, size, "PLTE"), find_chunk(png, size, "tRNS"));
    else
        bitmap_free(indices);
    libdeflate_free_decompressor(inflater);
    return ok;
}
