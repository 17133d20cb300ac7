/* Puts glyphs of one source, size and layer into the renderer's builder. */
#pragma once

#include "render/atlas/phase.h"
#include "render/renderer.h"
#include "render/text/layer.h"
#include "text/layout/layout.h"

/* Past this em, in texels, glyphs are drawn as triangles. */
#define LARGEST_BITMAP_EM 400.0f

/* Past these sizes, in texels, a bitmap is made smaller and stretched. */
#define LARGEST_EM 512.0f
#define WIDEST_OUTLINE 128.0f
#define WIDEST_BLUR 16.0f

/* Keeps a quad's coordinates within 16 bits. */
#define FARTHEST_TEXEL 31000.0f

/* Its positions are in the coordinates of its quads, which are texels of its strike. */
typedef struct {
    Strike *strike;
    Source *source;
    float stretch;       /* how much its quads must be enlarged */
    uint8_t added_flags; /* for their range */

    float scale;     /* from the layout's pixels */
    int phase_count; /* 1 for a font with hard edges */

    /* These are set by pen_move. */
    float x;
    int shift; /* whole texels more, which leave the glyphs' phases alone */
    int baseline;

    /* Unless this is set, every glyph is on the baseline and shows. */
    bool checks_glyphs;
    Rect near;               /* glyphs outside it are left out */
    uint32_t revealed_bytes; /* and so are those from this byte on */
} Pen;

/* `shape` is in texels, of which a logical pixel has `scale`. The pen starts at the origin. */
bool pen_open(Pen *pen, Renderer *renderer, const Run *run, Layer layer, LayerShape shape, float scale,
              bool exact, Error *error);

static inline void pen_move(Pen *pen, float x, int shift, int baseline) {
    /* Snapping the start once keeps the gaps between a pixel font's letters the same wherever it stands. */
    pen->x = pen->phase_count == 1 ? snapped(x) : x;
    pen->shift = shift;
    pen->baseline = baseline;
}

/* Rasterises the glyphs that the strike lacks, and counts their quads in `range`. */
bool pen_add_glyphs(Renderer *renderer, const Pen *pen, const Glyph *glyph, size_t count, LayerRange *range,
                    Error *error);
