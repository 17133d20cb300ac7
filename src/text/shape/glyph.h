#pragma once

#include "base/vec.h"

#include <stdint.h>

/* A placed glyph, in unhinted logical pixels. Until it is put on a line it is in font units, its `x` is an
 * offset from the pen, and its id may have the flags below. */
typedef struct {
    uint32_t id;
    float x; /* its origin, from its run's `x` */
    float advance;
    uint32_t cluster; /* the offset of its cluster's first byte */
    float y;          /* its origin, downward from the baseline */
} Glyph;

#define GLYPH_HIDDEN 0x40000000u /* it draws nothing and takes no room */
#define GLYPH_UNSAFE 0x80000000u /* breaking the line before it changes the shaping */

typedef Vec(Glyph) Glyphs;
