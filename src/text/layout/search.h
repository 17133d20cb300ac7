#pragma once

#include <stddef.h>
#include <stdint.h>

/* Finds the last of `count` items whose offset is not above `offset`, or else the first. Each item begins
 * with its offset, and the offsets rise. */
static inline size_t last_not_after(const void *items, size_t item_size, size_t count, uint32_t offset) {
    size_t low = 0;
    while (count > 1) {
        size_t half = count / 2;
        if (*(const uint32_t *)((const char *)items + (low + half) * item_size) <= offset)
            low += half;
        count -= half;
    }
    return low;
}
