/* Builds the quads of a layout: finds each glyph's quads, layer by layer, and puts them in place. */
#pragma once

#include "render/renderer.h"
#include "render/text/layer.h"
#include "text/layout/layout.h"

typedef struct {
    const Layout *layout;
    const Font *font;
    const Span *spans; /* NULL for plain text */
    const Ink *ink;
    float scale; /* texels to a logical pixel */
    bool exact;  /* texels will be device pixels: glyphs are hinted and baselines snap */
    bool omits_glyphs, omits_decorations;
    bool is_culled;
    Rect cull; /* in whole texels: glyphs wholly outside it are left out */
    uint32_t layers;
    uint32_t first_line, end_line;
    uint32_t revealed_bytes;
    float shift_x;             /* in texels, for all glyphs */
    const Rect *gradient_area; /* a lone glyph's, from the text that it is part of */
} BuildOptions;

/* Past this em, in texels, glyphs are drawn as triangles. */
#define LARGEST_BITMAP_EM 400.0f

/* Past these sizes, in texels, a bitmap is made smaller and stretched. */
#define LARGEST_EM 512.0f
#define WIDEST_OUTLINE 128.0f
#define WIDEST_BLUR 16.0f

/* Leaves the quads in the renderer's builder. */
bool build_quads(Renderer *renderer, const BuildOptions *options, Error *error);

/* What a run's gradient spans, with y from its baseline. It depends on the layout alone, so the colours hold
 * still while text is revealed, scrolled or animated. */
Rect gradient_area(const BuildOptions *options, const Line *line, const Run *run);

/* The layout of one glyph, with its origin at (0, 0). */
typedef struct {
    Layout layout;
    Line line;
    Run run;
    Glyph glyph;
} LoneGlyph;

/* Narrows the options to one of its glyphs, with no decorations. The result points into `lone`. */
BuildOptions lone_glyph(LoneGlyph *lone, BuildOptions whole, const Run *run, const Glyph *glyph);
