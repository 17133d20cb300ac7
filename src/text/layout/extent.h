/* How tall runs and lines are. */
#pragma once

#include "text/layout/layout.h"

/* The room that something needs above and below a baseline. */
typedef struct {
    float above, below;
} Extent;

static inline Extent source_extent(const Source *source, float size, float line_height) {
    const SourceMetrics *metrics = &source->metrics;
    float gap = metrics->line_gap;
    if (line_height > 0)
        gap += (line_height - 1) * (metrics->ascent + metrics->descent + gap);
    return (Extent){(metrics->ascent + gap / 2) * size, (metrics->descent + gap / 2) * size};
}

static inline Extent extent_union(Extent a, Extent b) {
    return (Extent){max_float(a.above, b.above), max_float(a.below, b.below)};
}

/* How far above the baseline the middle of a vertical line is. */
static inline float source_center(const Source *source, float size) {
    return (source->metrics.ascent - source->metrics.descent) / 2 * size;
}

/* An extent of that thickness about a middle that is `center` above the baseline. */
static inline Extent centered_extent(float center, float thickness) {
    return (Extent){center + thickness / 2, thickness / 2 - center};
}

/* The square that ideographs and icons fill, which is centred on the capitals. */
static inline Extent em_extent(const Source *source, float size) {
    return centered_extent(source->metrics.cap_height / 2 * size, size);
}

/* Starts a run with no glyphs yet, whose first will be `first_glyph`. It is written in place, because copying
 * a struct that was just written field by field stalls the processor. */
static inline void run_init(Run *run, Source *source, float size, uint32_t first_glyph) {
    memset(run, 0, sizeof *run);
    run->source = source;
    run->size = size;
    run->ascent = source->metrics.ascent * size;
    run->descent = source->metrics.descent * size;
    run->first_glyph = first_glyph;
}

/* A line's `baseline` counts from its top until it is stacked. */
static inline Extent line_extent(const Line *line) {
    return (Extent){line->baseline, line->height - line->baseline};
}

static inline void line_set_extent(Line *line, Extent extent) {
    line->baseline = extent.above;
    line->height = extent.above + extent.below;
}

/* Puts the line at `*bottom`, and moves that past it. */
static inline void stack_line(Line *line, double *bottom) {
    line->y = (float)*bottom;
    line->baseline = (float)(*bottom + line->baseline);
    *bottom += line->height;
}
