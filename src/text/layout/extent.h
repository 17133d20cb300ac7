#pragma once

#include "font/source.h"

/* The room that a line needs above and below its baseline. */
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
