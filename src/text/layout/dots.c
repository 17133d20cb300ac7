#include "text/layout/dots.h"

#include "text/layout/annotation.h"
#include "text/layout/line.h"
#include "text/layout/spacing.h"
#include "text/unicode/language.h"
#include "text/unicode/properties.h"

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
    return shape_annotation(draft, "\xE2\x80\xA2", offset, error) &&
           (last_line(readings)->run_count ||
            FAIL(error, "the font's rules leave no glyph for an emphasis dot"));
}

/* Makes the draft's dot the one for the text at `offset`. */
static bool find_dot(Draft *draft, uint32_t offset, Error *error) {
    Dot *dot = &draft->dot;
    Item base;
    if (!job_item_at(&draft->paragraph.job, offset, &base, error))
        return false;
    bool is_vertical = job_is_vertical(&draft->paragraph.job);
    if (dot->font_serial == base.font->serial && dot->language == base.language &&
        dot->base_size == base.size && dot->is_vertical == is_vertical)
        return true;
    if ((!draft->rubies.count && !clear_readings(draft, error)) || !shape_dot(draft, offset, error))
        return false;
    const Line *line = last_line(draft->readings);
    const Run *run = &draft->readings->runs.items[line->first_run];
    *dot = (Dot){base.font->serial, base.language, base.size,
                 is_vertical,       *run,          draft->readings->glyphs.items[run->first_glyph]};
    dot->glyph.x -= line->width / 2;
    dot->glyph.y += line->baseline - line->height / 2;
    line_remove(draft->readings);
    return true;
}

/* The dots over one run, which go into one run of their own. */
typedef struct {
    Draft *draft;
    Glyph dot; /* centred on x = 0 */
    bool rtl;
} Dots;

/* Puts a dot over each character of the cluster [start, end), which lies from `left` to `right`. */
static bool add_cluster_dots(const Dots *dots, uint32_t start, uint32_t end, float left, float right,
                             Error *error) {
    Paragraph *paragraph = &dots->draft->paragraph;
    size_t first = dots->draft->glyphs.count;
    float count = 0;
    for (uint32_t at = start; at < end; at = breaks_next(&paragraph->breaks, BREAK_CHARACTER, at)) {
        uint32_t c = job_character_at(&paragraph->job, at);
        if (properties_of(c).flags & CHARACTER_INVISIBLE)
            continue;
        /* Until the characters have been counted, `x` holds the dot's place among them. */
        if (takes_dot(c) &&
            !vec_push(&dots->draft->glyphs, error,
                      (Glyph){dots->dot.id, count + 0.5f, dots->dot.advance, at, dots->dot.y}))
            return false;
        count++;
    }
    for (size_t i = first; i < dots->draft->glyphs.count; i++) {
        Glyph *glyph = &dots->draft->glyphs.items[i];
        float along = (right - left) * glyph->x / count;
        glyph->x = dots->dot.x + (dots->rtl ? right - along : left + along);
    }
    return true;
}

static bool add_run_dots(const Dots *dots, const Line *line, const Run *run, Place *near, Error *error) {
    const Draft *draft = dots->draft;
    float left = 0, right = 0;
    for (uint32_t i = run->first_glyph, end = i + run->glyph_count; i < end; i++) {
        const Glyph *glyph = &draft->glyphs.items[i];
        right += glyph->advance;
        if (i + 1 < end && glyph[1].cluster == glyph->cluster)
            continue;
        *near = paragraph_place(&draft->paragraph, *near, glyph->cluster + 1);
        uint32_t next_cluster = draft->paragraph.glyphs.items[near->glyph].cluster;
        if (!add_cluster_dots(dots, glyph->cluster,
                              next_cluster < line->end_byte ? next_cluster : line->end_byte, left,
                              right - gap_after(draft, run, glyph), error))
            return false;
        left = right;
    }
    return true;
}

bool add_dots(Draft *draft, Line *line, uint32_t run_index, float clearance, Place *near, Error *error) {
    const Job *job = &draft->paragraph.job;
    const Run *run = &draft->runs.items[run_index];
    const Span *span = &job->content->spans[run->span];
    if (!span->dots || run->hangs || run->is_mark)
        return true;
    if (!find_dot(draft, draft->glyphs.items[run->first_glyph].cluster, error))
        return false;
    Run added = draft->dot.run;
    Dots dots = {draft, draft->dot.glyph, run->level & 1};

    float radius = run->size * ANNOTATION_SIZE / 2;
    Extent base = filled_extent(draft, run_index, run_index + 1);
    float middle =
        has_dots_below(job, span) ? base.below + radius : -(max_float(base.above, clearance) + radius);
    line_set_extent(line, extent_union(line_extent(line), (Extent){radius - middle, radius + middle}));
    dots.dot.y += middle;

    make_annotation(&added, run->span, (uint32_t)draft->glyphs.count);
    added.x = run->x;
    added.width = 0;
    if (!add_run_dots(&dots, line, run, near, error))
        return false;
    added.glyph_count = (uint32_t)draft->glyphs.count - added.first_glyph;
    return !added.glyph_count || vec_push(&draft->runs, error, added);
}
