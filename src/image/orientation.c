#include "image/orientation.h"

#include "image/png_chunk.h"

#include <string.h>

enum { ORIENTATION_TAG = 0x112, UPRIGHT = 1, FIRST_TRANSPOSED = 5, LAST_ORIENTATION = 8 };

/* Exif is a TIFF header and a list of tags, in either byte order. */
static uint32_t orientation_in(const uint8_t *exif, size_t size) {
    enum { PREFIX_SIZE = 6, ENTRY_SIZE = 12 };
    if (size >= PREFIX_SIZE && !memcmp(exif, "Exif", 4))
        exif += PREFIX_SIZE, size -= PREFIX_SIZE;
    if (size < 8)
        return UPRIGHT;
    uint32_t (*number)(const uint8_t *, int) = exif[0] == 'I' ? little_endian : big_endian;
    uint64_t at = number(exif + 4, 4);
    uint32_t count = at + 2 <= size ? number(exif + at, 2) : 0;
    for (at += 2; count && at + ENTRY_SIZE <= size; count--, at += ENTRY_SIZE)
        if (number(exif + at, 2) == ORIENTATION_TAG)
            return number(exif + at + 8, 2);
    return UPRIGHT;
}

/* Each format is a list of chunks that have a name and a length. */
static uint32_t orientation_of(const uint8_t *file, size_t size) {
    enum { JPEG_EXIF = 0xE1, JPEG_PIXELS = 0xDA };
    bool is_jpeg = file[0] == 0xFF, is_png = !memcmp(file, "\x89PNG", 4), is_webp = !memcmp(file, "RIFF", 4);
    for (uint64_t at = 2, length; is_jpeg && at + 8 <= size && file[at + 1] != JPEG_PIXELS;
         at += 2 + length) {
        length = big_endian(file + at + 2, 2);
        if (file[at + 1] == JPEG_EXIF && !memcmp(file + at + 4, "Exif", 4) && length > 2 &&
            at + 2 + length <= size)
            return orientation_in(file + at + 4, length - 2);
    }
    if (is_png) {
        PngChunk exif = png_find_chunk(file, size, "eXIf");
        return orientation_in(exif.data, exif.size);
    }
    for (uint64_t at = 12, length; is_webp && at + 8 <= size; at += 8 + length + length % 2) {
        length = little_endian(file + at + 4, 4);
        if (!memcmp(file + at, "EXIF", 4) && at + 8 + length <= size)
            return orientation_in(file + at + 8, length);
    }
    return UPRIGHT;
}

bool bitmap_orient(Bitmap *bitmap, const uint8_t *file, size_t size, Error *error) {
    uint32_t orientation = orientation_of(file, size);
    if (orientation <= UPRIGHT || orientation > LAST_ORIENTATION)
        return true;
    /* Orientations 1 to 4 mirror nothing, x, both and y. The next four swap x and y first. */
    uint32_t mirror = (orientation - 1) % 4;
    bool swaps = orientation >= FIRST_TRANSPOSED, mirrors_x = mirror == 1 || mirror == 2,
         mirrors_y = mirror >= 2;
    Bitmap stored = *bitmap;
    bool ok = bitmap_create(bitmap, swaps ? stored.height : stored.width,
                            swaps ? stored.width : stored.height, 4, error);
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++) {
            int across = mirrors_x ? bitmap->width - 1 - x : x, down = mirrors_y ? bitmap->height - 1 - y : y;
            memcpy(bitmap_at(bitmap, x, y), bitmap_at(&stored, swaps ? down : across, swaps ? across : down),
                   4);
        }
    bitmap_free(&stored);
    return ok;
}
