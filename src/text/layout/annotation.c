#include "text/layout/annotation.h"

#include "text/layout/line.h"
#include "text/unicode/characters.h"
#include "text/unicode/properties.h"

#include <math.h>

/* How far Latin letters reach below the baseline, in ems. */
#define DESCENDER 0.25f

bool clear_readings(Draft *draft, Error *error) {
    if (!draft->readings && !(draft->readings = allocate(1, sizeof(Draft), error)))
        return false;
    draft_start(draft->readings, &draft->paragraph.job);
    return true;
}

/* A font's ascent is far above most of its glyphs. The em square keeps readings close and level, and only
 * glyphs that may stand out of it are measured. */
static Extent run_extent(const Draft *draft, const Run *run) {
    if (!run->source)
        return (Extent){run->ascent, run->descent};
    if (run->is_upright)
        return centered_extent(draft->center, run->size);
    Extent extent = {-INFINITY, -INFINITY};
    for (uint32_t i = run->first_glyph; i < run->first_glyph + run->glyph_count; i++) {
        const Glyph *glyph = &draft->glyphs.items[i];
        uint32_t c = job_character_at(&draft->paragraph.job, glyph->cluster);
        Extent own = em_extent(run->source, run->size);
        if (!is_cjk(c) && !script_is_east_asian(properties_of(c).script)) {
            Rect ink = c < 0x80 && glyph->advance > 0 ? (Rect){0} : source_bounds(run->source, glyph->id);
            own = extent_union(own,
                               (Extent){-ink.top * run->size, max_float(ink.bottom, DESCENDER) * run->size});
        }
        extent = extent_union(extent, (Extent){own.above - glyph->y, own.below + glyph->y});
    }
    return extent;
}

Extent filled_extent(const Draft *draft, uint32_t first, uint32_t end) {
    Extent extent = {first < end ? -INFINITY : 0, first < end ? -INFINITY : 0};
    for (uint32_t i = first; i < end; i++)
        extent = extent_union(extent, run_extent(draft, &draft->runs.items[i]));
    return extent;
}

bool shape_annotation(Draft *draft, const char *text, uint32_t offset, Error *error) {
    const Job *job = &draft->paragraph.job;
    Item base;
    if (!job_item_at(job, offset, &base, error))
        return false;
    Content content = {.text = text, .length = (uint32_t)strlen(text)};
    LayoutStyle style = {.direction = job_is_vertical(job) ? DIRECTION_TTB : DIRECTION_AUTO};
    Draft *readings = draft->readings;
    Paragraph *paragraph = &readings->paragraph;
    paragraph->job = (Job){.content = &content,
                           .font = base.font,
                           .style = &style,
                           .language = base.language,
                           .size = base.size * ANNOTATION_SIZE,
                           .shrink = 1};
    if (!paragraph_shape(paragraph, 0, content.length, error) ||
        !line_add_rest(readings, paragraph_start_place(paragraph), error) ||
        !breaks_succeeded(&paragraph->breaks, error))
        return false;
    Line *line = last_line(readings);
    line_set_extent(line, filled_extent(readings, line->first_run, line->first_run + line->run_count));
    return true;
}
