#include "text/layout/dots.h"

#include "text/layout/annotation.h"
#include "text/layout/line.h"
#include "text/layout/spacing.h"
#include "text/unicode/characters.h"
#include "text/unicode/language.h"

static bool takes_dot(uint32_t c) {
    return !(U_GET_GC_MASK((UChar32)c) & (U_GC_Z_MASK | U_GC_P_MASK | U_GC_CC_MASK));
}

/* Chinese has its dots under horizontal text. */
static bool has_dots_below(const Job *job, const Span *span) {
    const char *language = hb_language_to_string(span->language ? span->language : job->language);
    return !job_is_vertical(job) && language && language_is(language, "zh");
}

/* Adds a line with one dot to the readings: a sesame dot in vertical text, if a font has one. */
static bool shape_dot(Draft *draft, uint32_t offset, Error *error) {
    Draft *readings = draft->readings;
    if (job_is_vertical(&draft->paragraph.job)) {
        if (!shape_annotation(draft, "\xEF\xB9\x85", offset, error))
            return false;
        if (last_line(readings)->run_count && readings->glyphs.items[readings->glyphs.count - 1].id)
            return true;
        line_remove(readings);
    }
    return shape_annotation(draft, "\xE2\x80\xA2", offset, error);
}

/* Puts the last of the readings over each character of the cluster [start, end). `area` has the cluster's two
 * sides, and the dots' baseline as its top. */
static bool add_cluster_dots(Draft *draft, const Run *run, uint32_t start, uint32_t end, Rect area,
                             Error *error) {
    Breaks *breaks = &draft->paragraph.breaks;
    const Line *dot = last_line(draft->readings);
    uint32_t count = 0, index = 0;
    for (uint32_t at = start; at < end; at = breaks_next(breaks, BREAK_CHARACTER, at))
        count += !is_invisible(job_character_at(&draft->paragraph.job, at));
    for (uint32_t at = start; at < end; at = breaks_next(breaks, BREAK_CHARACTER, at)) {
        uint32_t c = job_character_at(&draft->paragraph.job, at);
        index += !is_invisible(c);
        if (!takes_dot(c) || is_invisible(c))
            continue;
        size_t first_run = draft->runs.count, first_glyph = draft->glyphs.count;
        if (!copy_annotation(draft, dot, run->span, area.top, error))
            return false;
        float along = (area.right - area.left) * ((float)index - 0.5f) / (float)count;
        place_annotation(draft, first_run,
                         (run->level & 1 ? area.right - along : area.left + along) - dot->width / 2);
        for (size_t i = first_glyph; i < draft->glyphs.count; i++)
            draft->glyphs.items[i].cluster = at;
    }
    return true;
}

/* The end of the cluster that starts at `offset`. `*near` is a place close to it, and is moved there. */
static uint32_t cluster_end(const Paragraph *paragraph, Place *near, uint32_t offset) {
    *near = paragraph_place(paragraph, *near, offset + 1);
    return paragraph->glyphs.items[near->glyph].cluster;
}

bool add_dots(Draft *draft, Line *line, uint32_t run_index, float clearance, Place *near, Error *error) {
    const Job *job = &draft->paragraph.job;
    const Run run = draft->runs.items[run_index];
    const Span *span = &job->content->spans[run.span];
    uint32_t offset = draft->glyphs.items[run.first_glyph].cluster;
    if (!span->dots || run.hangs || run.is_mark)
        return true;
    if ((!draft->readings && !clear_readings(draft, error)) || !shape_dot(draft, offset, error))
        return false;
    Extent base = filled_extent(draft, run_index, run_index + 1),
           dot = centered_extent(0, run.size * ANNOTATION_SIZE);
    Extent shaped = line_extent(last_line(draft->readings));
    float middle =
        has_dots_below(job, span) ? base.below + dot.above : -(max_float(base.above, clearance) + dot.below);
    line_set_extent(line, extent_union(line_extent(line), (Extent){dot.above - middle, dot.below + middle}));

    Rect area = {.top = middle + (shaped.above - shaped.below) / 2, .left = run.x, .right = run.x};
    for (uint32_t i = run.first_glyph, end = i + run.glyph_count; i < end; i++) {
        const Glyph *glyph = &draft->glyphs.items[i];
        uint32_t start = glyph->cluster;
        area.right += glyph->advance;
        if (i + 1 < end && glyph[1].cluster == start)
            continue;
        Rect letters = area;
        letters.right -= gap_after(draft, &draft->runs.items[run_index], glyph);
        uint32_t limit = cluster_end(&draft->paragraph, near, start);
        if (!add_cluster_dots(draft, &run, start, limit < line->end_byte ? limit : line->end_byte, letters,
                              error))
            return false;
        area.left = area.right;
    }
    line_remove(draft->readings);
    return true;
}
