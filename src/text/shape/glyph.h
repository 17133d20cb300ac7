#pragma once

#include <stdint.h>

/* A placed glyph, in unhinted logical pixels. */
typedef struct {
    uint32_t id;
    float x; /* its origin, from its run's `x` */
    float advance;
    uint32_t cluster; /* the offset of its cluster's first byte */
    float y;          /* its origin, downward from the baseline */
} Glyph;
