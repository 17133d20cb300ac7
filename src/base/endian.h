/* Unsigned numbers of 1 to 4 bytes, as files hold them. */
#pragma once

#include <stdint.h>

static inline uint32_t little_endian(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

static inline uint32_t big_endian(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}
