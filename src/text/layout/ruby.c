#include "text/layout/ruby.h"

#include "text/layout/annotation.h"
#include "text/layout/dots.h"
#include "text/layout/ruby_base.h"
#include "text/layout/search.h"
#include "text/layout/spacing.h"
#include "text/shape/shaper.h"
#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

#include <math.h>

/* How far a reading may lie over the neighbour of its base, which is `step` items from the base's own. That
 * is half of a kana, a mark of punctuation or a space, or a quarter if another base follows, so that two
 * readings stay apart. */
static float room_over(const Paragraph *paragraph, const Item *base, int step) {
    const Job *job = &paragraph->job;
    ptrdiff_t index = base - paragraph->items.items + step, count = (ptrdiff_t)paragraph->items.count;
    if (paragraph->bidi.levels || index < 0 || index == count ||
        base[step].first_glyph == base[step].end_glyph)
        return 0;
    const Item *item = base + step;
    const Glyph *glyph = &paragraph->glyphs.items[step > 0 ? item->first_glyph : item->end_glyph - 1];
    const Span *span = job_span_at(job, glyph->cluster);
    uint32_t c = job_character_at(job, glyph->cluster);
    if (span->ruby || span->dots || item->size > base->size ||
        !(c == ' ' || (is_cjk(c) && properties_of(c).script != HB_SCRIPT_HAN)))
        return 0;
    bool is_shared = item->end_glyph - item->first_glyph == 1 && index + step >= 0 && index + step < count &&
                     job_span_at(job, item[step].start)->ruby;
    float advance = glyph->advance * item->scale + min_float(letter_spacing_at(job, glyph->cluster), 0);
    return max_float(advance, 0) / (is_shared ? 4 : 2);
}

/* For a base of the items [first, end). */
static Ruby measure_ruby(const Paragraph *paragraph, const Item *first, const Item *end,
                         float reading_width) {
    Ruby ruby = {first->start, end[-1].end, UINT32_MAX, .excess = reading_width};
    for (const Item *item = first; item < end; item++) {
        for (uint32_t i = item->first_glyph; i < item->end_glyph; i++) {
            const Glyph *glyph = &paragraph->glyphs.items[i];
            if (glyph->id & GLYPH_HIDDEN)
                continue;
            ruby.first_cluster = glyph->cluster < ruby.first_cluster ? glyph->cluster : ruby.first_cluster;
            ruby.advance += glyph->advance * item->scale;
            if (glyph[1].cluster != glyph->cluster)
                ruby.excess -= letter_spacing_at(&paragraph->job, glyph->cluster);
        }
    }
    ruby.excess = max_float(ruby.excess - ruby.advance, 0);
    ruby.overhang_before = min_float(room_over(paragraph, first, -1), ruby.excess / 2);
    ruby.overhang_after = min_float(room_over(paragraph, end - 1, 1), ruby.excess / 2);
    return ruby;
}

/* Readings that are words, such as pinyin, would run together over neighbouring bases. Half a space at each
 * side of the last one keeps them apart. */
static void pad_reading(Draft *readings, const char *reading, float size) {
    Line *line = last_line(readings);
    uint32_t first = utf8_at(reading, 0, (uint32_t)strlen(reading));
    if (!line->run_count || is_cjk(first))
        return;
    Run *runs = readings->runs.items + line->first_run;
    widen_runs(runs, runs + line->run_count, readings->glyphs.items, first, size * ANNOTATION_SIZE / 4);
    line->width += size * ANNOTATION_SIZE / 4;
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
        const char *reading = content_reading(job->content, span);
        if (!shape_annotation(draft, reading, start, error))
            return false;
        if ((first > 0 && job_span_at(job, start - 1)->ruby) ||
            (end < paragraph->items.count && job_span_at(job, items[end].start)->ruby))
            pad_reading(draft->readings, reading, items[first].size);
        if (!vec_push(&draft->rubies, error,
                      measure_ruby(paragraph, items + first, items + end, last_line(draft->readings)->width)))
            return false;
    }
    return true;
}

/* Appends the base's glyphs of one run of the readings, moved down by `y`. */
static bool copy_reading_run(Draft *draft, const RubyBase *base, Run run, float y, Error *error) {
    const Glyph *glyphs = draft->readings->glyphs.items;
    uint32_t first =
        run.first_glyph > base->first_reading_glyph ? run.first_glyph : base->first_reading_glyph;
    uint32_t end = run.first_glyph + run.glyph_count < base->end_reading_glyph
                       ? run.first_glyph + run.glyph_count
                       : base->end_reading_glyph;
    if (first >= end)
        return true;
    float x = glyphs[run.first_glyph].x - glyphs[first].x;
    make_annotation(&run, draft->runs.items[base->first_run].span, (uint32_t)draft->glyphs.count);
    run.glyph_count = end - first;
    run.width = 0;
    for (const Glyph *glyph = glyphs + first; glyph < glyphs + end; glyph++) {
        if (!vec_push(&draft->glyphs, error,
                      (Glyph){glyph->id, glyph->x + x, glyph->advance, glyph->cluster, glyph->y + y}))
            return false;
        run.width += glyph->advance;
    }
    return vec_push(&draft->runs, error, run);
}

static bool copy_reading(Draft *draft, const RubyBase *base, float y, Error *error) {
    const Run *runs = draft->readings->runs.items + base->reading->first_run;
    size_t count = base->reading->run_count;
    for (size_t i = last_not_after(&runs->first_glyph, sizeof *runs, count, base->first_reading_glyph);
         i < count && runs[i].first_glyph < base->end_reading_glyph; i++)
        if (!copy_reading_run(draft, base, runs[i], y, error))
            return false;
    return true;
}

/* Sets the runs from `first` on side by side from `x`, and returns where they end. They keep no width. */
static float place_reading(Draft *draft, size_t first, float x) {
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
    Extent reading = line_extent(base->reading);
    *y = -ceilf(filled_extent(draft, base->first_run, base->end_run).above +
                ANNOTATION_GAP * draft->runs.items[base->first_run].size + reading.below);
    return reading.above - *y;
}

/* `*free_x` is where the reading before this one ended. */
static bool add_reading(Draft *draft, Line *line, const RubyBase *base, float *free_x, Error *error) {
    const Job *job = &draft->paragraph.job;
    const Run *last = &draft->runs.items[base->end_run - 1];
    float gap = gap_after(draft, last, &draft->glyphs.items[last->first_glyph + last->glyph_count - 1]);
    float y, x = draft->runs.items[base->first_run].x, excess = base->reading_width - base->width;
    line_set_extent(line, extent_union(line_extent(line), (Extent){reading_top(draft, base, &y), -INFINITY}));

    size_t first_run = draft->runs.count, first_glyph = draft->glyphs.count;
    uint32_t span = draft->runs.items[base->first_run].span;
    if (base->first_reading_glyph < base->end_reading_glyph && !copy_reading(draft, base, y, error))
        return false;
    const char *reading = content_reading(job->content, &job->content->spans[span]);
    float overhang = base->overhang_left + base->overhang_right;
    if (excess > 0 && overhang > 0)
        x -= excess * base->overhang_left / overhang;
    else if (excess + gap < 0 && first_run < draft->runs.count)
        widen_runs(draft->runs.items + first_run, draft->runs.items + draft->runs.count, draft->glyphs.items,
                   utf8_at(reading, 0, (uint32_t)strlen(reading)), -excess - gap);
    *free_x = place_reading(draft, first_run, max_float(x, *free_x));
    take_base_clusters(draft, first_glyph, base);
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
