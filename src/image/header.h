/* An image file's format and size, read before a decoder allocates what the file asks for. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *format; /* as SDL2_image names it */
    int64_t width, height;
    bool cut_short; /* the file is too small to hold that many pixels */
    bool is_cmyk;
} ImageHeader;

/* False if the bytes are in no format that we read. */
bool image_header_read(ImageHeader *header, const uint8_t *bytes, size_t size);
