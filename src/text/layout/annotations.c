#include "text/layout/annotations.h"

#include "text/layout/extent.h"
#include "text/layout/line.h"
#include "text/layout/ruby_base.h"
#include "text/layout/spacing.h"
#include "text/shape/shaper.h"
#include "text/unicode/characters.h"
#include "text/unicode/language.h"
#include "text/unicode/utf8.h"

#include <math.h>

/* These two are in ems of the base. */
#define ANNOTATION_SIZE 0.5f
#define ANNOTATION_GAP 0.04f

/* Empties the readings, which are made on first use. */
static bool clear_readings(Draft *draft, Error *error) {
    if (!draft->readings && !(draft->readings = allocate(1, sizeof(Draft), error)))
        return false;
    draft_start(draft->readings, &draft->paragraph.job);
    return true;
}

/* What the glyphs of a run fill. The ascent of a font of ideographs is far above their squares. */
static Extent filled_extent(const Draft *draft, const Run *run) {
    uint32_t c = job_character_at(&draft->paragraph.job, draft->glyphs.items[run->first_glyph].cluster);
    if (run->source && run->is_upright)
        return centered_extent(draft->center, run->size);
    if (run->source && !job_is_vertical(&draft->paragraph.job) &&
        (is_cjk(c) || shaper_script_of(c) == HB_SCRIPT_HANGUL))
        return em_extent(run->source, run->size);
    return (Extent){run->ascent, run->descent};
}

static Extent runs_extent(const Draft *draft, uint32_t first, uint32_t end) {
    Extent extent = {first < end ? -INFINITY : 0, first < end ? -INFINITY : 0};
    for (uint32_t i = first; i < end; i++)
        extent = extent_union(extent, filled_extent(draft, &draft->runs.items[i]));
    return extent;
}

/* Adds a line to the readings, in the font of the text at `offset`. Its extent is what its glyphs fill. */
static bool shape_annotation(Draft *draft, const char *text, uint32_t offset, Error *error) {
    const Job *job = &draft->paragraph.job;
    Item base;
    if (!job_item_at(job, offset, &base, error))
        return false;
    Content content = {.text = text, .length = (uint32_t)strlen(text)};
    LayoutStyle style = {.direction = job_is_vertical(job) ? DIRECTION_TTB : DIRECTION_AUTO};
    hb_language_t language = job_span_at(job, offset)->language;
    Draft *readings = draft->readings;
    Paragraph *paragraph = &readings->paragraph;
    paragraph->job = (Job){.content = &content,
                           .font = base.font,
                           .style = &style,
                           .language = language ? language : job->language,
                           .size = base.size * ANNOTATION_SIZE,
                           .shrink = 1};
    if (!paragraph_shape(paragraph, 0, content.length, error) ||
        !line_add_rest(readings, paragraph_start_place(paragraph), error) ||
        !breaks_succeeded(&paragraph->breaks, error))
        return false;
    Line *line = last_line(readings);
    line_set_extent(line, runs_extent(readings, line->first_run, line->first_run + line->run_count));
    return true;
}

/* How far a reading may lie over the neighbouring glyph: half of a kana, a mark of punctuation or a space,
 * which leaves the other half for a reading on its other side. `base` is the item beside it. */
static float room_over(const Paragraph *paragraph, const Item *base, const Item *item, uint32_t glyph_index) {
    const Glyph *glyph = &paragraph->glyphs.items[glyph_index];
    const Span *span = job_span_at(&paragraph->job, glyph->cluster);
    uint32_t c = job_character_at(&paragraph->job, glyph->cluster);
    if (paragraph->bidi.levels || span->ruby || span->dots || item->size > base->size ||
        !(c == ' ' || (is_cjk(c) && shaper_script_of(c) != HB_SCRIPT_HAN)))
        return 0;
    return max_float(glyph->advance * item->scale +
                         min_float(letter_spacing_at(&paragraph->job, glyph->cluster), 0),
                     0) /
           2;
}

/* For a base of the items [first, end). */
static Ruby measure_ruby(const Paragraph *paragraph, const Item *first, const Item *end,
                         float reading_width) {
    Ruby ruby = {first->start, end[-1].end, UINT32_MAX, reading_width, .excess = reading_width};
    for (const Item *item = first; item < end; item++) {
        for (uint32_t i = item->first_glyph; i < item->end_glyph; i++) {
            const Glyph *glyph = &paragraph->glyphs.items[i];
            if (glyph->id & GLYPH_HIDDEN)
                continue;
            ruby.first_cluster = glyph->cluster < ruby.first_cluster ? glyph->cluster : ruby.first_cluster;
            ruby.excess -= glyph->advance * item->scale;
            if (glyph[1].cluster != glyph->cluster)
                ruby.excess -= letter_spacing_at(&paragraph->job, glyph->cluster);
        }
    }
    ruby.excess = max_float(ruby.excess, 0);
    if (first > paragraph->items.items && first[-1].first_glyph < first[-1].end_glyph)
        ruby.overhang_before =
            min_float(room_over(paragraph, first, first - 1, first[-1].end_glyph - 1), ruby.excess / 2);
    if (end < paragraph->items.items + paragraph->items.count && end->first_glyph < end->end_glyph)
        ruby.overhang_after =
            min_float(room_over(paragraph, end - 1, end, end->first_glyph), ruby.excess / 2);
    return ruby;
}

bool shape_readings(Draft *draft, Error *error) {
    const Paragraph *paragraph = &draft->paragraph;
    const Job *job = &paragraph->job;
    draft->rubies.count = 0;
    if (!clear_readings(draft, error))
        return false;
    for (size_t first = 0, end; first < paragraph->items.count; first = end) {
        const Item *items = paragraph->items.items;
        uint32_t start = items[first].start;
        const Span *span = job_span_at(job, start);
        for (end = first + 1;
             end < paragraph->items.count && job_span_at(job, items[end].start)->ruby == span->ruby;)
            end++;
        /* A base that goes on from the paragraph before has had its reading. */
        if (!span->ruby || (start > 0 && job_span_at(job, start - 1)->ruby == span->ruby))
            continue;
        if (!shape_annotation(draft, content_reading(job->content, span), start, error) ||
            !vec_push(&draft->rubies, error,
                      measure_ruby(paragraph, items + first, items + end, last_line(draft->readings)->width)))
            return false;
    }
    return true;
}

/* Appends the runs of a line of the readings, moved by `y`. The caller places them along the line. */
static bool copy_annotation(Draft *draft, const Line *annotation, uint32_t span, float y, Error *error) {
    const Draft *readings = draft->readings;
    for (uint32_t r = annotation->first_run; r < annotation->first_run + annotation->run_count; r++) {
        Run run = readings->runs.items[r];
        if (!vec_reserve(&draft->glyphs, run.glyph_count, error))
            return false;
        Glyph *glyphs = draft->glyphs.items + draft->glyphs.count;
        for (uint32_t i = 0; i < run.glyph_count; i++) {
            glyphs[i] = readings->glyphs.items[run.first_glyph + i];
            glyphs[i].y += y;
        }
        run.first_glyph = (uint32_t)draft->glyphs.count;
        run.span = span;
        run.is_annotation = run.raises_glyphs = true;
        draft->glyphs.count += run.glyph_count;
        if (!vec_push(&draft->runs, error, run))
            return false;
    }
    return true;
}

/* Sets the runs from `first` on side by side from `x`, and returns where they end. They keep no width. */
static float place_annotation(Draft *draft, size_t first, float x) {
    for (Run *run = draft->runs.items + first; run < draft->runs.items + draft->runs.count; run++) {
        run->x = x;
        x += run->width;
        run->width = 0;
    }
    return x;
}

/* Shares out the base's clusters among the glyphs from `first` on, so that the two are revealed together. */
static void take_base_clusters(Draft *draft, size_t first, const RubyBase *base) {
    const Run *last = &draft->runs.items[base->end_run - 1];
    uint64_t start = draft->runs.items[base->first_run].first_glyph;
    uint64_t base_count = last->first_glyph + last->glyph_count - start, count = draft->glyphs.count - first;
    for (uint64_t i = 0; i < count; i++)
        draft->glyphs.items[first + i].cluster = draft->glyphs.items[start + i * base_count / count].cluster;
}

/* How far above the baseline a reading reaches, and in `*y` where its own baseline is. */
static float reading_top(const Draft *draft, const RubyBase *base, float *y) {
    Extent reading = line_extent(&draft->readings->lines.items[base->ruby - draft->rubies.items]);
    *y = -(runs_extent(draft, base->first_run, base->end_run).above +
           ANNOTATION_GAP * draft->runs.items[base->first_run].size + reading.below);
    return reading.above - *y;
}

/* `*free_x` is where the reading before this one ended. */
static bool add_reading(Draft *draft, Line *line, const RubyBase *base, float *free_x, Error *error) {
    const Job *job = &draft->paragraph.job;
    const Run *last = &draft->runs.items[base->end_run - 1];
    float gap = gap_after(draft, last, &draft->glyphs.items[last->first_glyph + last->glyph_count - 1]);
    float y, x = draft->runs.items[base->first_run].x, excess = base->ruby->reading_width - base->width;
    line_set_extent(line, extent_union(line_extent(line), (Extent){reading_top(draft, base, &y), -INFINITY}));

    size_t first_run = draft->runs.count, first_glyph = draft->glyphs.count;
    uint32_t span = draft->runs.items[base->first_run].span;
    if (!copy_annotation(draft, &draft->readings->lines.items[base->ruby - draft->rubies.items], span, y,
                         error))
        return false;
    const char *reading = content_reading(job->content, &job->content->spans[span]);
    float overhang = base->overhang_left + base->overhang_right;
    if (excess > 0 && overhang > 0)
        x -= excess * base->overhang_left / overhang;
    else if (excess + gap < 0 && first_run < draft->runs.count)
        widen_runs(draft->runs.items + first_run, draft->runs.items + draft->runs.count, draft->glyphs.items,
                   utf8_at(reading, 0, (uint32_t)strlen(reading)), -excess - gap);
    *free_x = place_annotation(draft, first_run, max_float(x, *free_x));
    take_base_clusters(draft, first_glyph, base);
    return true;
}

static bool takes_dot(uint32_t c) {
    return !(U_GET_GC_MASK((UChar32)c) & (U_GC_Z_MASK | U_GC_P_MASK | U_GC_CC_MASK | U_GC_CF_MASK));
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

/* Puts `dot` over the middle of each character of a glyph's cluster, which covers [left, right]. */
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

/* `clearance` is how far above the baseline a reading over the run reaches, or 0. */
static bool add_dots(Draft *draft, Line *line, uint32_t run_index, float clearance, Place *near,
                     Error *error) {
    const Job *job = &draft->paragraph.job;
    const Run run = draft->runs.items[run_index];
    const Span *span = &job->content->spans[run.span];
    uint32_t offset = draft->glyphs.items[run.first_glyph].cluster;
    if (!span->dots || run.hangs || offset >= line->end_byte)
        return true;
    if ((!draft->readings && !clear_readings(draft, error)) || !shape_dot(draft, offset, error))
        return false;
    Extent base = filled_extent(draft, &run), dot = centered_extent(0, run.size * ANNOTATION_SIZE);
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

bool annotate_line(Draft *draft, Place start, Error *error) {
    Line *line = last_line(draft);
    float free_x = -INFINITY, y;
    uint32_t run = line->first_run;
    RubyBase base = before_first_base(line);
    for (bool has_base = true; has_base;) {
        has_base = next_ruby_base(draft, line, &base);
        if (has_base && !add_reading(draft, line, &base, &free_x, error))
            return false;
        float top = has_base ? reading_top(draft, &base, &y) : 0;
        for (; run < base.end_run; run++)
            if (!add_dots(draft, line, run, run >= base.first_run ? top : 0, &start, error))
                return false;
    }
    line->run_count = (uint32_t)draft->runs.count - line->first_run;
    return true;
}
