/* Draws one glyph that has a place of its own: from a bitmap, as triangles, or as one picture with its
 * effects. */
#pragma once

#include "render/text/composite.h"
#include "render/text/text_job.h"

typedef struct {
    const TextJob *job;
    Rect view; /* what can be seen of the target */
    const Run *run;
    uint32_t glyph;
    const Ink *ink;
    float opacity;
    Transform transform; /* from logical pixels about the glyph's origin */
    Placement placement; /* from texels about it */
    float shift_x;       /* its subpixel phase, in texels */
    Rect gradient_area;  /* in logical pixels about its origin */

    /* The pen stays open while the scale does not change. Zero `pen_scale` for each run and layer. */
    Pen pen;
    float pen_scale;
    bool pen_is_exact;
    LayerRange range;
} GlyphDrawing;

/* Opens the pen at the drawing's scale, unless it is open. */
bool open_glyph_pen(GlyphDrawing *drawing, Layer layer);

bool draw_glyph_layer(GlyphDrawing *drawing, Layer layer);
bool draw_glyph_as_one(GlyphDrawing *drawing);

/* Sends a range whose quads start at `first` in the builder to the draw list, or to the job's picture. */
bool draw_built_range(const TextJob *job, const Placement *placement, const LayerRange *range, size_t first,
                      const LayerColors *colors);
