/* Colours with 8 bits a channel. Styles hold them straight; the draw list holds them premultiplied. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t r, g, b, a;
} Color;

#define COLOR_WHITE ((Color){255, 255, 255, 255})
#define COLOR_BLACK ((Color){0, 0, 0, 255})

/* a * b / 255, rounded. */
static inline uint8_t multiply_bytes(unsigned a, unsigned b) {
    unsigned product = a * b + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline Color color_multiplied(Color a, Color b) {
    return (Color){multiply_bytes(a.r, b.r), multiply_bytes(a.g, b.g), multiply_bytes(a.b, b.b),
                   multiply_bytes(a.a, b.a)};
}

/* `opacity` is in 0..1. */
static inline Color color_premultiplied(Color color, float opacity) {
    if (color.a == 255 && opacity >= 1)
        return color;
    uint8_t alpha = (uint8_t)((float)color.a * opacity + 0.5f);
    color.a = 255;
    return color_multiplied(color, (Color){alpha, alpha, alpha, alpha});
}

/* `amount` is in 0..1. */
Color color_mixed(Color from, Color to, float amount);

/* Reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa"; false for anything else. */
bool color_parse(const char *text, size_t length, Color *color);
