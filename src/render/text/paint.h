/* The part of a text's style that leaves its layout alone. */
#pragma once

#include "text/style.h"

#include <math.h>

#define PAINT_KEY_INDEX(key, ...) PAINT_INDEX_##key,
enum { PAINT_KEYS(PAINT_KEY_INDEX, SKIP_ROW) PAINT_KEY_COUNT };

/* A key's bit in `TextPaint.given`. */
#define PAINT_BIT(key) (1u << PAINT_INDEX_##key)

typedef struct {
    Ink ink;
    uint32_t given; /* the keys that were set, apart from the ink's */
    PAINT_KEYS(DECLARE_FIELD, DECLARE_FIELD)
} TextPaint;

#define DEFAULT_TEXT_PAINT                                                                                   \
    {                                                                                                        \
        .ink.color = {255, 255, 255, 255}, .opacity = 1, .scale_x = 1, .scale_y = 1, .reveal = INFINITY,     \
        .time = NAN                                                                                          \
    }
