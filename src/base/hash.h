/* Hashing and comparing short byte strings without a library call. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

ALWAYS_INLINE uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Packs up to 7 bytes so that strings of one length differ exactly when their words do. */
ALWAYS_INLINE uint64_t load_short_word(const uint8_t *bytes, size_t size) {
    if (size >= 4) {
        uint32_t head, tail;
        memcpy(&head, bytes, sizeof head);
        memcpy(&tail, bytes + size - 4, sizeof tail);
        return (uint64_t)head << 32 | tail;
    }
    return size ? (uint64_t)bytes[0] << 16 | (uint64_t)bytes[size / 2] << 8 | bytes[size - 1] : 0;
}

ALWAYS_INLINE uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 32;
}

ALWAYS_INLINE uint64_t hash_bytes(uint64_t seed, const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t hash = seed + size * 0xD6E8FEB86659FD93u;
    if (size < 8)
        return hash_word(hash, load_short_word(bytes, size));
    for (size_t at = 0; at + 8 < size; at += 8)
        hash = hash_word(hash, load_word(bytes + at));
    return hash_word(hash, load_word(bytes + size - 8));
}

ALWAYS_INLINE bool same_bytes(const void *first, const void *second, size_t size) {
    const uint8_t *a = first, *b = second;
    if (size < 8)
        return load_short_word(a, size) == load_short_word(b, size);
    if (size <= 16)
        return !((load_word(a) ^ load_word(b)) | (load_word(a + size - 8) ^ load_word(b + size - 8)));
    return memcmp(a, b, size) == 0;
}
