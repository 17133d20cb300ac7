#include "image/header.h"

#include "base/endian.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_FIELD_END = 32, TGA_HEADER_SIZE = 18 };

/* `densest` is the most pixels that the format can hold in a byte, or 0 if there is no such bound. */
static ImageHeader header_of(const char *format, int64_t width, int64_t height, size_t size, double densest) {
    return (ImageHeader){.format = format,
                         .width = width,
                         .height = height,
                         .cut_short = densest > 0 && (double)width * (double)height > (double)size * densest};
}

/* Decoders fill in grey for what a JPEG lacks. Its pixels never hold the marker that ends them. */
static bool jpeg_has_end(const uint8_t *bytes, size_t size) {
    for (size_t at = 0; at + 1 < size; at++)
        if (bytes[at] == 0xFF && bytes[at + 1] == 0xD9)
            return true;
    return false;
}

static ImageHeader jpeg_frame_header(const uint8_t *frame, size_t size) {
    ImageHeader header = header_of("JPG", big_endian(frame + 7, 2), big_endian(frame + 5, 2), size, 1024);
    header.cut_short |= !jpeg_has_end(frame, size);
    header.is_cmyk = frame[9] == 4;
    return header;
}

static ImageHeader jpeg_header(const uint8_t *bytes, size_t size) {
    for (size_t at = 2; at + 10 <= size;) {
        uint8_t marker = bytes[at + 1];
        bool has_length = marker >= 0xC0 && marker != 0xFF && (marker < 0xD0 || marker > 0xD9);
        if (bytes[at] != 0xFF || !has_length)
            at++;
        else if (marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) /* starts a frame */
            return jpeg_frame_header(bytes + at, size - at);
        else
            at += 2 + big_endian(bytes + at + 2, 2);
    }
    return (ImageHeader){.format = "JPG", .cut_short = true};
}

static ImageHeader bmp_header(const uint8_t *head, size_t size) {
    if (little_endian(head + 14, 4) == 12) /* OS/2's header */
        return header_of("BMP", little_endian(head + 18, 2), little_endian(head + 20, 2), size, 8);
    bool run_length = head[30] == 1 || head[30] == 2;
    return header_of("BMP", little_endian(head + 18, 4), llabs((int32_t)little_endian(head + 22, 4)), size,
                     run_length ? 8192 : 8);
}

static ImageHeader webp_header(const uint8_t *head, size_t size) {
    if (head[15] == 'X')
        return header_of("WEBP", little_endian(head + 24, 3) + 1, little_endian(head + 27, 3) + 1, size, 0);
    uint32_t sides = little_endian(head + (head[15] == 'L' ? 21 : 26), 4);
    if (head[15] == 'L')
        return header_of("WEBP", (sides & 0x3FFF) + 1, (sides >> 14 & 0x3FFF) + 1, size, 0);
    return header_of("WEBP", sides & 0x3FFF, sides >> 16 & 0x3FFF, size, 0);
}

/* TGA has no signature, so it is known by a header that makes sense. */
static bool is_tga(const uint8_t *head) {
    int kind = head[2] & ~8, bits = head[16];
    return head[1] <= 1 && kind >= 1 && kind <= 3 && little_endian(head + 12, 2) &&
           little_endian(head + 14, 2) && (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

/* SDL2_image does not notice where a TGA ends, so its pixels are counted here. */
static ImageHeader tga_header(const uint8_t *bytes, size_t size) {
    ImageHeader header =
        header_of("TGA", little_endian(bytes + 12, 2), little_endian(bytes + 14, 2), size, 0);
    int64_t pixel_size = (bytes[16] + 7) / 8, missing = header.width * header.height;
    int64_t at = TGA_HEADER_SIZE + bytes[0] + bytes[1] * little_endian(bytes + 5, 2) * ((bytes[7] + 7) / 8);
    while (bytes[2] & 8 && missing > 0 && at < (int64_t)size) {
        int count = (bytes[at] & 127) + 1;
        at += 1 + pixel_size * (bytes[at] & 128 ? 1 : count);
        missing -= count;
    }
    header.cut_short = at + missing * pixel_size > (int64_t)size;
    return header;
}

bool image_header_read(ImageHeader *header, const uint8_t *bytes, size_t size) {
    if (size < TGA_HEADER_SIZE)
        return false;
    uint8_t head[LONGEST_FIELD_END] = {0};
    memcpy(head, bytes, size < sizeof head ? size : sizeof head);

    /* libpng lets other chunks come before the one with the size, but the format does not. */
    if (!memcmp(head, "\x89PNG", 4) && !memcmp(head + 12, "IHDR", 4))
        *header = header_of("PNG", big_endian(head + 16, 4), big_endian(head + 20, 4), size, 8 * 1032);
    else if (!memcmp(head, "\xFF\xD8\xFF", 3))
        *header = jpeg_header(bytes, size);
    else if (!memcmp(head, "BM", 2) && little_endian(head + 14, 4) < 256)
        *header = bmp_header(head, size);
    else if (!memcmp(head, "RIFF", 4) && !memcmp(head + 8, "WEBPVP8", 7))
        *header = webp_header(head, size);
    else if (!memcmp(head, "qoif", 4))
        *header = header_of("QOI", big_endian(head + 4, 4), big_endian(head + 8, 4), size, 62);
    else if (!memcmp(head, "DDS ", 4))
        *header = header_of("DDS", little_endian(head + 16, 4), little_endian(head + 12, 4), size, 0);
    else if (is_tga(head))
        *header = tga_header(bytes, size);
    else
        return false;
    return true;
}
