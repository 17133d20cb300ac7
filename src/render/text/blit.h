/* Draws atlas quads into bitmaps in main memory, as the GPU would. */
#pragma once

#include "render/text/emit_text.h"

typedef struct {
    Rect area;       /* in whole pixels */
    Bitmap coverage; /* of the shape that is being gathered */
    Bitmap color;    /* has no pixels if only coverage is wanted */
    Rect gathered;   /* around what `coverage` holds, in its own pixels */
} BlitTarget;

/* `pixels` are as many zeroes as blit_target_size says. */
size_t blit_target_size(Rect area, bool is_coverage);
void blit_target(BlitTarget *target, Rect area, bool is_coverage, uint8_t *pixels);

typedef struct {
    const Atlas *atlas;
    const PaintedRange *painted;
    Transform to_target, to_quads;
    bool is_copied; /* its texels are the target's pixels */
} BlitSource;

static inline bool moves_by_whole_pixels(const Transform *t) {
    return t->a == 1 && t->d == 1 && transform_keeps_axes(t) && t->x == snapped(t->x) &&
           t->y == snapped(t->y);
}

/* False if the range has no area. */
bool blit_source(BlitSource *source, const Atlas *atlas, const PaintedRange *painted,
                 const BlitTarget *target);

/* Adds a coverage quad to the shape that is being gathered, or paints that shape and then a colour quad.
 * False if the quad misses the target. */
bool blit_quad(BlitTarget *target, const BlitSource *source, const Quad *quad);

/* Paints the gathered shape in the source's colours, and starts another. */
void blit_coverage(BlitTarget *target, const BlitSource *source);
