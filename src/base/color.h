/* Colours with 8 bits a channel. Styles hold them straight; the draw list holds them premultiplied. */
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "colours and quads are read as little-endian words");

typedef struct {
    uint8_t r, g, b, a;
} Color;

#define COLOR_WHITE ((Color){255, 255, 255, 255})
#define COLOR_BLACK ((Color){0, 0, 0, 255})

static inline bool is_translucent(Color color) {
    return color.a != 0 && color.a != 255;
}

/* a * b / 255, rounded. */
static inline uint8_t multiply_bytes(unsigned a, unsigned b) {
    unsigned product = a * b + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline Color color_multiplied(Color a, Color b) {
    return (Color){multiply_bytes(a.r, b.r), multiply_bytes(a.g, b.g), multiply_bytes(a.b, b.b),
                   multiply_bytes(a.a, b.a)};
}

/* A colour as one number, with red in its low byte. Compilers keep that in a register, and take a struct
 * apart. */
ALWAYS_INLINE uint32_t color_word(Color color) {
    uint32_t word;
    memcpy(&word, &color, sizeof word);
    return word;
}

ALWAYS_INLINE Color color_of_word(uint32_t word) {
    Color color;
    memcpy(&color, &word, sizeof color);
    return color;
}

/* `opacity` is in 0..1. */
ALWAYS_INLINE Color color_premultiplied(Color color, float opacity) {
    uint32_t word = color_word(color);
    if (UNLIKELY(word < 0xFF000000 || opacity < 1)) {
        /* multiply_bytes on every channel at once, with a byte of room above each. */
        const uint64_t lows = 0x00FF00FF00FF00FF;
        uint8_t alpha = (uint8_t)((float)(word >> 24) * opacity + 0.5f);
        uint64_t spread = (word & 0xFF00FF) | (uint64_t)((word & 0xFF00) | 0xFF000000) << 24;
        uint64_t products = spread * alpha + 0x0080008000800080;
        products = (products + (products >> 8 & lows)) >> 8 & lows;
        word = (uint32_t)(products | products >> 24);
    }
    return color_of_word(word);
}

/* `amount` is in 0..1. */
Color color_mixed(Color from, Color to, float amount);

/* Reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa"; false for anything else. */
bool color_parse(const char *text, size_t length, Color *color);
