#include "text/layout/bounds.h"

#include <math.h>

/* How far drawing may move an edge sideways, to a subpixel phase. */
#define PHASE_SLACK 0.125f
/* Past this size, making a bitmap costs too much, and hinting is allowed for with a margin. */
#define LARGEST_SIZE_TRIED 128.0f
#define HINTING_MARGIN 2.0f

/* The glyphs that have been looked at, by their ids. */
typedef struct {
    struct Seen {
        const Source *source;
        uint32_t id;
        float size;
        Rect bounds;
    } glyphs[256];
    bool has_failed;
    Error *error;
} Memo;

/* Hinting moves the top and the bottom by amounts that only the bitmap tells. */
static Rect drawn_bounds(Source *source, uint32_t id, float size, Memo *memo) {
    Rect shape = rect_scaled(source_bounds(source, id), size);
    if (source_has_hard_edges(source, size) || rect_is_empty(shape))
        return shape;
    Rect hinted = rect_grown(shape, HINTING_MARGIN);
    if (size <= LARGEST_SIZE_TRIED && !memo->has_failed) {
        Bitmap bitmap = {0};
        RasterRequest request = {.glyph = id, .size = size, .hinted = true};
        memo->has_failed = !source_rasterise(source, request, &bitmap, memo->error);
        hinted = (Rect){.top = (float)bitmap.top, .bottom = (float)(bitmap.top + bitmap.height)};
        bitmap_free(&bitmap);
    }
    return (Rect){shape.left - PHASE_SLACK, min_float(shape.top, hinted.top), shape.right + PHASE_SLACK,
                  max_float(shape.bottom, hinted.bottom)};
}

/* From the run's origin, as it is seen. */
static Rect glyph_bounds(const Layout *layout, const Run *run, Memo *memo) {
    Rect bounds = {0};
    for (uint32_t i = 0; i < run->glyph_count; i++) {
        const Glyph *glyph = &layout->glyphs[run->first_glyph + i];
        struct Seen *seen = &memo->glyphs[glyph->id % COUNT_OF(memo->glyphs)];
        if (seen->source != run->source || seen->id != glyph->id || seen->size != run->size)
            *seen = (struct Seen){run->source, glyph->id, run->size,
                                  drawn_bounds(run->source, glyph->id, run->size, memo)};
        Point origin = layout_point(layout, glyph->x, snapped(glyph->y));
        bounds =
            rect_union(bounds, rect_moved(run->is_upright ? seen->bounds : layout_rect(layout, seen->bounds),
                                          origin.x, origin.y));
    }
    /* Each glyph of vertical text snaps to a pixel on its own. */
    return layout->is_vertical && !rect_is_empty(bounds) ? rect_grown(bounds, 1) : bounds;
}

static Rect stroke_bounds(const Run *run, float offset, float thickness) {
    return (Rect){0, offset * run->size, run->width, (offset + thickness) * run->size};
}

/* From the run's origin, as it is seen. Lines follow the metrics of the chosen `font`, and not a fallback's.
 */
static Rect run_bounds(const Layout *layout, const Run *run, const Font *font, const Ink *ink, Memo *memo) {
    Rect cell = layout_rect(layout, (Rect){0, -run->ascent, run->width, run->descent});
    Rect bounds = run->source ? glyph_bounds(layout, run, memo) : cell;
    if (layout->is_vertical && (ink->underline || ink->strike)) {
        bounds = rect_union(bounds, cell);
    } else {
        const SourceMetrics *metrics = &font->source->metrics;
        if (ink->underline)
            bounds = rect_union(bounds,
                                stroke_bounds(run, metrics->underline_offset, metrics->underline_thickness));
        if (ink->strike)
            bounds =
                rect_union(bounds, stroke_bounds(run, metrics->strike_offset, metrics->strike_thickness));
    }
    if (!rect_is_empty(bounds))
        bounds = ink_effect_bounds(ink, bounds);
    return ink->highlight.a ? rect_union(bounds, cell) : bounds;
}

bool layout_ink_bounds(const Layout *layout, const Content *content, const Font *font, const Ink *ink,
                       Rect *result, Error *error) {
    Rect bounds = {layout->box.left, layout->box.top, layout->box.left, layout->box.top};
    Memo memo = {.error = error};
    for (const Line *line = layout->lines; line < layout->lines + layout->line_count; line++) {
        for (uint32_t i = 0; i < line->run_count; i++) {
            const Run *run = &layout->runs[line->first_run + i];
            Ink own = *ink;
            const Span *span = content->span_count ? &content->spans[run->span] : NULL;
            if (span)
                ink_override(&own, &span->ink);
            own.shadow.x = roundf(own.shadow.x);
            own.shadow.y = roundf(own.shadow.y);
            Point origin = layout_point(layout, run->x, snapped(line->baseline));
            bounds = rect_union(
                bounds,
                rect_moved(run_bounds(layout, run, span && span->font ? span->font : font, &own, &memo),
                           origin.x, origin.y));
        }
    }
    Rect inner = rect_grown(bounds, -1.0f / 1024); /* so that a rounding error adds no pixel */
    *result = rect_is_empty(bounds)
                  ? bounds
                  : (Rect){floorf(inner.left), floorf(inner.top), ceilf(inner.right), ceilf(inner.bottom)};
    return !memo.has_failed;
}
