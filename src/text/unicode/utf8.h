/* Stepping through any bytes as UTF-8, the way ICU does: what is not UTF-8 reads as U+FFFD. */
#pragma once

#include "base/compiler.h"

#include <stddef.h>
#include <stdint.h>
#include <unicode/utf8.h>

/* The character at `*at`, which is below `end` and moves past it; negative for bytes that are not UTF-8.
 * ICU's macro is twice as slow on the common characters of two and three bytes. */
ALWAYS_INLINE int32_t utf8_decode(const uint8_t *text, size_t *at, size_t end) {
    const uint8_t *bytes = text + *at;
    uint32_t lead = bytes[0];
    if (lead < 0x80) {
        ++*at;
        return (int32_t)lead;
    }
    if (lead - 0xC2 < 0xE0 - 0xC2 && *at + 1 < end && (bytes[1] ^ 0x80) < 0x40) {
        *at += 2;
        return (int32_t)((lead & 0x1F) << 6 | (bytes[1] ^ 0x80));
    }
    if (lead - 0xE0 < 0x10 && *at + 2 < end) {
        uint32_t middle = bytes[1] ^ 0x80, last = bytes[2] ^ 0x80,
                 c = (lead & 0xF) << 12 | middle << 6 | last;
        if ((middle | last) < 0x40 && c >= 0x800 && !U_IS_SURROGATE(c)) {
            *at += 3;
            return (int32_t)c;
        }
    }
    size_t position = *at;
    UChar32 codepoint;
    U8_NEXT(text, position, end, codepoint);
    *at = position;
    return codepoint;
}

/* The same, with U+FFFD for such bytes. */
ALWAYS_INLINE uint32_t utf8_next(const char *text, uint32_t *at, uint32_t end) {
    size_t position = *at;
    int32_t codepoint = utf8_decode((const uint8_t *)text, &position, end);
    *at = (uint32_t)position;
    return codepoint < 0 ? 0xFFFD : (uint32_t)codepoint;
}

/* The character before `*at`, which is above `start` and moves onto it. */
static inline uint32_t utf8_previous(const char *text, uint32_t start, uint32_t *at) {
    int32_t position = (int32_t)*at;
    UChar32 codepoint;
    U8_PREV_OR_FFFD((const uint8_t *)text, (int32_t)start, position, codepoint);
    *at = (uint32_t)position;
    return (uint32_t)codepoint;
}

static inline uint32_t utf8_at(const char *text, uint32_t at, uint32_t end) {
    return utf8_next(text, &at, end);
}

static inline uint32_t utf8_before(const char *text, uint32_t start, uint32_t at) {
    return utf8_previous(text, start, &at);
}
