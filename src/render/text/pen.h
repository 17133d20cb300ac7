/* Puts the glyphs of one run, from one strike, into the renderer's builder. */
#pragma once

#include "render/atlas/phase.h"
#include "render/renderer.h"
#include "text/shape/glyph.h"

/* Keeps a quad's coordinates within 16 bits. */
#define FARTHEST_TEXEL 24000.0f

/* Where a run's glyphs go, in a range's coordinates. */
typedef struct {
    Strike *strike;
    Source *source;
    float scale; /* from the layout's pixels */
    float x;     /* of the run */
    int shift;   /* whole texels more, which leave the glyphs' phases alone */
    int baseline;
    Stepper stepper;

    /* Unless this is set, every glyph is on the baseline and shows. */
    bool checks_glyphs;
    Rect near;               /* glyphs outside it are left out */
    uint32_t revealed_bytes; /* and so are those from this byte on */
} Pen;

/* Rasterises the glyphs that the strike lacks. */
bool pen_add_glyphs(Renderer *renderer, const Pen *pen, const Glyph *glyph, size_t count, LayerRange *range,
                    Error *error);
