/* COLRv1 glyphs. HarfBuzz walks a glyph's graph of paints, from version 7 on, and these files fill in pixels.
 */
#pragma once

#include "font/source.h"

#define CAN_PAINT_GLYPHS HB_VERSION_ATLEAST(7, 0, 0)

#if CAN_PAINT_GLYPHS

/* Premultiplied red, green, blue and alpha, from 0 to 1. */
typedef float Rgba __attribute__((vector_size(16), aligned(4)));

static inline Rgba rgba_of(hb_color_t color) {
    Rgba opaque = {hb_color_get_red(color), hb_color_get_green(color), hb_color_get_blue(color), 255};
    return opaque * ((float)hb_color_get_alpha(color) / (255 * 255));
}

/* composite.c: `source` on `backdrop`, by the W3C's rules for compositing and blending. */
Rgba rgba_composite(Rgba source, Rgba backdrop, hb_paint_composite_mode_t mode);

typedef enum { GRADIENT_LINEAR, GRADIENT_RADIAL, GRADIENT_SWEEP } ColorGradientKind;

/* In the font's units, y up. */
typedef struct {
    ColorGradientKind kind;
    Point from, to;   /* the ends of the line, or the circles' centres; a sweep turns about `from` */
    Point across;     /* linear: from `from` to here the colour stays the same */
    float start, end; /* the circles' radii, or a sweep's angles */
    hb_paint_extend_t extend;
    const hb_color_stop_t *stops; /* at least one, in order */
    size_t stop_count;
} ColorGradient;

/* gradient.c */
Rgba color_gradient_at(const ColorGradient *gradient, Point point);

#endif
