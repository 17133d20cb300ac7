#include "image/dds.h"

#include "base/endian.h"

#include <string.h>

enum { HEADER_SIZE = 128, DX10_HEADER_SIZE = 148 };
enum { HAS_ALPHA = 0x1, ALPHA_ONLY = 0x2, HAS_CODE = 0x4, LUMINANCE = 0x20000 };

typedef struct {
    uint32_t bits;
    uint32_t masks[4]; /* of red, green, blue and alpha; a channel with none is full */
} PixelFormat;

static bool read_dxgi_format(PixelFormat *format, uint32_t code) {
    switch (code) {
    case 28:
    case 29: *format = (PixelFormat){32, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}; return true;
    case 87:
    case 91: *format = (PixelFormat){32, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}}; return true;
    case 61: *format = (PixelFormat){8, {0xFF, 0xFF, 0xFF, 0}}; return true;
    case 65: *format = (PixelFormat){8, {0, 0, 0, 0xFF}}; return true;
    default: return false;
    }
}

/* The offset of the pixels, or 0 if they are in a format that we do not read. */
static size_t read_format(PixelFormat *format, const uint8_t *bytes, size_t size) {
    uint32_t flags = little_endian(bytes + 80, 4);
    if (flags & HAS_CODE) {
        bool extended = size >= DX10_HEADER_SIZE && !memcmp(bytes + 84, "DX10", 4);
        return extended && read_dxgi_format(format, little_endian(bytes + 128, 4)) ? DX10_HEADER_SIZE : 0;
    }
    *format = (PixelFormat){.bits = little_endian(bytes + 88, 4)};
    for (size_t i = 0; i < 3 && !(flags & ALPHA_ONLY); i++)
        format->masks[i] = little_endian(bytes + 92 + (flags & LUMINANCE ? 0 : 4 * i), 4);
    if (flags & (HAS_ALPHA | ALPHA_ONLY))
        format->masks[3] = little_endian(bytes + 104, 4);
    return format->bits && format->bits <= 32 && format->bits % 8 == 0 ? HEADER_SIZE : 0;
}

static uint8_t channel_of(uint32_t pixel, uint32_t mask) {
    return mask ? (uint8_t)(((uint64_t)(pixel & mask) * 255 + mask / 2) / mask) : 255;
}

bool dds_decode(Bitmap *bitmap, const uint8_t *bytes, size_t size, Error *error) {
    if (size < HEADER_SIZE)
        return FAIL(error, "the file ends inside its header; export it again");
    PixelFormat format;
    size_t start = read_format(&format, bytes, size);
    if (!start)
        return FAIL(error, "its pixels are compressed or in a rare format; export it as an uncompressed DDS "
                           "or as a PNG");
    uint32_t height = little_endian(bytes + 12, 4), width = little_endian(bytes + 16, 4);
    if (!bitmap_check_size(width, height, error))
        return false;
    size_t pixel_size = format.bits / 8, count = (size_t)width * height;
    if (count * pixel_size > size - start)
        return FAIL(error, "the file ends before its %u by %u pixels do; export it again", width, height);
    if (!bitmap_create(bitmap, (int)width, (int)height, 4, error))
        return false;

    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = little_endian(bytes + start + i * pixel_size, (int)pixel_size);
        for (size_t channel = 0; channel < 4; channel++)
            bitmap->pixels[i * 4 + channel] = channel_of(pixel, format.masks[channel]);
    }
    return true;
}
