#include "text/bounds.h"

#include <math.h>

/* How far drawing may move an outline's edge: by its subpixel phase, and by hinting. */
#define PHASE_SLACK 0.125f
#define HINTING_RISE 1.0f
#define HINTING_DROP 0.5f

static Rect glyph_bounds(const Layout *layout, const Run *run) {
    Rect bounds = {0};
    for (uint32_t i = 0; i < run->glyph_count; i++) {
        const Glyph *glyph = &layout->glyphs[run->first_glyph + i];
        Rect shape = rect_scaled(source_bounds(run->source, glyph->id), run->size);
        bounds = rect_union(bounds, rect_moved(shape, glyph->x, glyph->y));
    }
    return bounds;
}

static Rect stroke_bounds(const Run *run, float offset, float thickness) {
    return (Rect){0, offset * run->size, run->width, (offset + thickness) * run->size};
}

/* From the run's origin. */
static Rect run_bounds(const Layout *layout, const Run *run, const Ink *ink) {
    Rect cell = {0, -run->ascent, run->width, run->descent}, bounds = cell;
    if (run->source) {
        const SourceMetrics *metrics = &run->source->metrics;
        bounds = glyph_bounds(layout, run);
        if (!run->source->whole_pixels && !rect_is_empty(bounds))
            bounds = (Rect){bounds.left - PHASE_SLACK, bounds.top - HINTING_RISE, bounds.right + PHASE_SLACK,
                            bounds.bottom + HINTING_DROP};
        if (ink->underline)
            bounds = rect_union(bounds,
                                stroke_bounds(run, metrics->underline_offset, metrics->underline_thickness));
        if (ink->strike)
            bounds =
                rect_union(bounds, stroke_bounds(run, metrics->strike_offset, metrics->strike_thickness));
    }
    if (!rect_is_empty(bounds))
        bounds = ink_reach(ink, bounds);
    return ink->highlight.a ? rect_union(bounds, cell) : bounds;
}

Rect layout_ink_bounds(const Layout *layout, const Content *content, const Ink *ink) {
    Rect bounds = {layout->box.left, layout->box.top, layout->box.left, layout->box.top};
    for (const Line *line = layout->lines; line < layout->lines + layout->line_count; line++) {
        for (uint32_t i = 0; i < line->run_count; i++) {
            const Run *run = &layout->runs[line->first_run + i];
            Ink own = *ink;
            if (content->span_count)
                ink_override(&own, &content->spans[run->span].ink);
            own.shadow.x = roundf(own.shadow.x);
            own.shadow.y = roundf(own.shadow.y);
            bounds = rect_union(bounds,
                                rect_moved(run_bounds(layout, run, &own), run->x, snapped(line->baseline)));
        }
    }
    if (rect_is_empty(bounds))
        return bounds;
    bounds = rect_grown(bounds, -1.0f / 1024); /* so that a rounding error adds no pixel */
    return (Rect){floorf(bounds.left), floorf(bounds.top), ceilf(bounds.right), ceilf(bounds.bottom)};
}
