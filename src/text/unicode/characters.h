/* Kinds of character that layout treats specially. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <unicode/uchar.h>

enum { SOFT_HYPHEN = 0xAD, ZERO_WIDTH_SPACE = 0x200B };

/* Controls but the tab: no font is asked for them. */
static inline bool is_control(uint32_t c) {
    return (c < 0x20 && c != '\t') || (c >= 0x7F && c < 0xA0);
}

/* Draws nothing and takes no room. */
static inline bool is_invisible(uint32_t c) {
    return is_control(c) ||
           (c >= SOFT_HYPHEN && u_hasBinaryProperty((UChar32)c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT));
}

/* A space that takes no room at the end of a wrapped line. */
static inline bool is_hanging_space(uint32_t c) {
    return c == ' ' || c == '\t' || c == 0x1680 || (c >= 0x2000 && c <= ZERO_WIDTH_SPACE && c != 0x2007) ||
           c == 0x205F || c == 0x3000;
}

/* Ideographs, kana and their punctuation, which are written without spaces. */
static inline bool is_cjk(uint32_t c) {
    return (c >= 0x2E80 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) || (c >= 0xFF00 && c <= 0xFFEF) ||
           (c >= 0x20000 && c <= 0x3FFFF);
}
