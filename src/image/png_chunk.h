#pragma once

#include "base/endian.h"

#include <string.h>

/* A chunk's data has its length and name before it, and a checksum after. */
enum { PNG_CHUNK_HEAD = 8, PNG_CHUNK_FRAME = 12 };

typedef struct {
    const uint8_t *data;
    size_t size;
} PngChunk;

/* The data of a PNG's first whole chunk of that name. NULL and empty if there is none. */
static inline PngChunk png_find_chunk(const uint8_t *png, size_t size, const char *name) {
    enum { SIGNATURE_SIZE = 8 };
    for (uint64_t at = SIGNATURE_SIZE, length; at + PNG_CHUNK_FRAME <= size; at += PNG_CHUNK_FRAME + length) {
        length = big_endian(png + at, 4);
        if (!memcmp(png + at + 4, name, 4) && at + PNG_CHUNK_FRAME + length <= size)
            return (PngChunk){png + at + PNG_CHUNK_HEAD, length};
    }
    return (PngChunk){0};
}
