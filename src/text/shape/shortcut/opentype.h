/* Reads OpenType's big-endian tables. Whatever lies outside a table reads as zero. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *start;
    size_t size;
} FontTable;

enum { NOT_COVERED = -1 };

static inline uint32_t u16_at(FontTable bytes, size_t at) {
    return bytes.size > 1 && at < bytes.size - 1 ? (uint32_t)bytes.start[at] << 8 | bytes.start[at + 1] : 0;
}

static inline FontTable table_from(FontTable bytes, size_t at) {
    return at < bytes.size ? (FontTable){bytes.start + at, bytes.size - at} : (FontTable){0};
}

/* An offset of 0 means that there is no such table. */
static inline FontTable follow(FontTable parent, size_t offset) {
    return offset ? table_from(parent, offset) : (FontTable){0};
}

static inline FontTable child_at(FontTable parent, size_t at) {
    return follow(parent, u16_at(parent, at));
}

/* An item of the array of offsets whose length is stored at `at`. */
static inline FontTable child_in_list(FontTable parent, size_t at, size_t index) {
    return index < u16_at(parent, at) ? child_at(parent, at + 2 + 2 * index) : (FontTable){0};
}

/* The record that holds `glyph`, in a sorted list of glyphs or of ranges; its first glyph comes first,
 * and its last at `last_at`. */
static inline int find_record(FontTable table, size_t record_size, size_t last_at, uint32_t glyph) {
    for (int low = 0, high = (int)u16_at(table, 2) - 1; low <= high;) {
        int middle = (low + high) / 2;
        size_t at = 4 + record_size * (size_t)middle;
        if (glyph < u16_at(table, at))
            high = middle - 1;
        else if (glyph > u16_at(table, at + last_at))
            low = middle + 1;
        else
            return middle;
    }
    return NOT_COVERED;
}

static inline int coverage_index(FontTable coverage, uint32_t glyph) {
    uint32_t format = u16_at(coverage, 0);
    if (format == 1)
        return find_record(coverage, 2, 0, glyph);
    int range = format == 2 ? find_record(coverage, 6, 2, glyph) : NOT_COVERED;
    if (range == NOT_COVERED)
        return NOT_COVERED;
    size_t at = 4 + 6 * (size_t)range;
    return (int)(u16_at(coverage, at + 4) + glyph - u16_at(coverage, at));
}

static inline uint32_t class_of(FontTable classes, uint32_t glyph) {
    uint32_t format = u16_at(classes, 0);
    if (format == 1) {
        size_t index = (uint32_t)(glyph - u16_at(classes, 2));
        return index < u16_at(classes, 4) ? u16_at(classes, 6 + 2 * index) : 0;
    }
    int range = format == 2 ? find_record(classes, 6, 2, glyph) : NOT_COVERED;
    return range == NOT_COVERED ? 0 : u16_at(classes, 8 + 6 * (size_t)range);
}
