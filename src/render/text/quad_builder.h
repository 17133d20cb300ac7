/* Builds the quads of a layout: finds each glyph's, layer by layer, and puts them in place. */
#pragma once

#include "render/text/pen.h"

typedef struct {
    const Layout *layout;
    const Font *font;
    const Span *spans; /* NULL for plain text */
    const Ink *ink;
    float scale; /* texels to a logical pixel */
    bool exact;  /* texels will be device pixels: glyphs are hinted and baselines snap */
    bool omits_glyphs;
    bool is_culled;
    Rect cull; /* in whole texels: glyphs wholly outside it are left out */
    uint32_t layers;
    uint32_t first_line, end_line;
    uint32_t revealed_bytes;
} BuildOptions;

/* Replaces the ranges of the renderer's builder, and appends their quads to it. */
bool build_quads(Renderer *renderer, const BuildOptions *options, Error *error);

/* Vertical text turns all but its upright glyphs and its icons a quarter clockwise. What is turned is built
 * in its line's coordinates, and what is not in the screen's. */
static inline bool run_is_turned(const Layout *layout, const Run *run) {
    return layout->is_vertical && run->source && !run->is_upright;
}

/* A rectangle of the screen's coordinates in those of a vertical line. */
static inline Rect rect_in_vertical_line(Rect rect) {
    return (Rect){rect.top, -rect.right, rect.bottom, -rect.left};
}

/* What a run's gradient spans, in the coordinates that `is_turned` says. It depends on the layout alone, so
 * the colours hold still while text is revealed, scrolled or animated. */
Rect gradient_area(const BuildOptions *options, const Line *line, const Run *run, bool is_turned);

/* Appends the quads of a run that is an icon, and describes them, but for their span, in `range`. The icon's
 * glyph is at `origin`, in texels. */
bool build_icon(Renderer *renderer, const BuildOptions *options, const Run *run, Point origin,
                LayerRange *range, Error *error);
