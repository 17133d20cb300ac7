/* Hashing and comparing short byte strings without a library call. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t float_pair(float low, float high) {
    return (uint64_t)float_bits(high) << 32 | float_bits(low);
}

/* Packs up to 7 bytes so that strings of one length differ exactly when their words do. */
static inline uint64_t load_short_word(const uint8_t *bytes, size_t size) {
    if (size >= 4) {
        uint32_t head, tail;
        memcpy(&head, bytes, sizeof head);
        memcpy(&tail, bytes + size - 4, sizeof tail);
        return (uint64_t)head << 32 | tail;
    }
    return size ? (uint64_t)bytes[0] << 16 | (uint64_t)bytes[size / 2] << 8 | bytes[size - 1] : 0;
}

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 32;
}

/* A cheaper step, for words that more follow. */
static inline uint64_t stir_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0xD6E8FEB86659FD93u;
    return hash << 32 | hash >> 32;
}

/* From 8 to 32 bytes are four words that overlap as they must, so labels of any length take one route. */
static inline size_t second_word_at(size_t size) {
    return size > 16 ? 8 : 0;
}

ALWAYS_INLINE uint64_t hash_bytes(uint64_t seed, const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t front = seed + size, back = 0;
    if (size < 8)
        return hash_word(front * 0xD6E8FEB86659FD93u, load_short_word(bytes, size));
    if (size > 64) {
        uint64_t second = 0, third = 0;
        for (; size > 64; size -= 32, bytes += 32) {
            front = stir_word(front, load_word(bytes));
            second = stir_word(second, load_word(bytes + 8));
            third = stir_word(third, load_word(bytes + 16));
            back = stir_word(back, load_word(bytes + 24));
        }
        front = stir_word(stir_word(front, 0), second);
        back = stir_word(stir_word(back, 0), third);
    }
    for (; size > 32; size -= 16, bytes += 16) {
        front = stir_word(front, load_word(bytes));
        back = stir_word(back, load_word(bytes + 8));
    }
    size_t step = second_word_at(size);
    front = hash_word(hash_word(front, load_word(bytes)), load_word(bytes + step));
    back = hash_word(back, load_word(bytes + size - 8 - step));
    return hash_word(front + back, load_word(bytes + size - 8));
}

static inline uint64_t words_differ(const uint8_t *a, const uint8_t *b, size_t at) {
    return load_word(a + at) ^ load_word(b + at);
}

ALWAYS_INLINE bool same_bytes(const void *a, const void *b, size_t size) {
    if (size < 8)
        return load_short_word(a, size) == load_short_word(b, size);
    if (size > 32)
        return memcmp(a, b, size) == 0;
    size_t step = second_word_at(size);
    return !(words_differ(a, b, 0) | words_differ(a, b, step) | words_differ(a, b, size - 8 - step) |
             words_differ(a, b, size - 8));
}

/* For a size that is a multiple of 8. */
static inline bool same_words(const void *a, const void *b, size_t size) {
    uint64_t differences = 0;
    for (size_t at = 0; at < size; at += 8)
        differences |= words_differ(a, b, at);
    return !differences;
}
