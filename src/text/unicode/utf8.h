/* Stepping through any bytes as UTF-8, the way ICU does: what is not UTF-8 reads as U+FFFD. */
#pragma once

#include <stdint.h>
#include <unicode/utf8.h>

/* The character at `*at`, which is below `end` and moves past it. */
static inline uint32_t utf8_next(const char *text, uint32_t *at, uint32_t end) {
    int32_t position = (int32_t)*at;
    UChar32 codepoint;
    U8_NEXT_OR_FFFD((const uint8_t *)text, position, (int32_t)end, codepoint);
    *at = (uint32_t)position;
    return (uint32_t)codepoint;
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
