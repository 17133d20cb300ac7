#include "text/layout/ruby_base.h"

#include "text/layout/spacing.h"

/* A run's glyphs lie in reading order or in the reverse. */
static uint32_t first_cluster(const Draft *draft, const Run *run) {
    return draft->glyphs.items[run->first_glyph + (run->level & 1 ? run->glyph_count - 1 : 0)].cluster;
}

/* Spaces that hang and an ellipsis are no part of a base. */
static const Ruby *ruby_of(const Draft *draft, uint32_t index) {
    const Run *run = &draft->runs.items[index];
    return run->hangs || run->is_mark ? NULL : draft_ruby_at(draft, first_cluster(draft, run));
}

/* How many of the reading's glyphs go with the base's bytes before `offset`. It splits no cluster. */
static uint32_t reading_share(const Ruby *ruby, const Glyph *glyphs, uint32_t count, bool rtl,
                              uint32_t offset) {
    uint64_t length = ruby->end - ruby->start, before = offset < ruby->start ? 0 : offset - ruby->start;
    uint32_t share = before >= length ? count : (uint32_t)((before * count + length / 2) / length);
    share = rtl ? count - share : share;
    while (share > 0 && share < count && glyphs[share].cluster == glyphs[share - 1].cluster)
        share++;
    return share;
}

/* A base that is wider than a line is broken, and its reading is shared out in proportion. */
static void find_reading(const Draft *draft, const Line *line, RubyBase *base) {
    const Draft *readings = draft->readings;
    const Line *reading = base->reading = &readings->lines.items[base->ruby - draft->rubies.items];
    if (!reading->run_count)
        return;
    const Run *first = &readings->runs.items[reading->first_run], *last = first + reading->run_count - 1;
    const Glyph *glyphs = readings->glyphs.items + first->first_glyph;
    uint32_t count = last->first_glyph + last->glyph_count - first->first_glyph;
    bool rtl = reading->level & 1;
    uint32_t from = reading_share(base->ruby, glyphs, count, rtl, rtl ? line->end_byte : line->first_byte);
    uint32_t to = reading_share(base->ruby, glyphs, count, rtl, rtl ? line->first_byte : line->end_byte);
    base->first_reading_glyph = first->first_glyph + from;
    base->end_reading_glyph = first->first_glyph + to;
    for (uint32_t i = from; i < to; i++)
        base->reading_width += glyphs[i].advance;
}

bool next_ruby_base(const Draft *draft, const Line *line, RubyBase *base) {
    const Run *runs = draft->runs.items;
    uint32_t line_end = line->first_run + line->run_count;
    for (bool has_start = false; !has_start;) {
        if (base->end_run == line_end)
            return false;
        *base =
            (RubyBase){ruby_of(draft, base->end_run), .first_run = base->end_run, .end_run = base->end_run};
        do {
            uint32_t cluster = first_cluster(draft, &runs[base->end_run]);
            has_start |= base->ruby && (cluster == base->ruby->first_cluster || cluster == line->first_byte);
            base->width += runs[base->end_run++].width;
        } while (base->end_run < line_end && ruby_of(draft, base->end_run) == base->ruby);
    }
    bool ends_line = base->end_run == line_end || runs[base->end_run].hangs;
    base->overhang_left = base->first_run == line->first_run ? 0 : base->ruby->overhang_before;
    base->overhang_right = ends_line ? 0 : base->ruby->overhang_after;
    find_reading(draft, line, base);
    return true;
}

void spread_ruby_bases(Draft *draft, const Line *line) {
    const Job *job = &draft->paragraph.job;
    for (RubyBase base = before_first_base(line); next_ruby_base(draft, line, &base);) {
        float extra = base.reading_width - base.overhang_left - base.overhang_right - base.width;
        if (extra > 0)
            widen_runs(draft->runs.items + base.first_run, draft->runs.items + base.end_run,
                       draft->glyphs.items, job_character_at(job, base.ruby->start), extra);
    }
}

float ruby_stretch_at(const Draft *draft, uint32_t offset, uint32_t line_start) {
    const Ruby *ruby = draft_ruby_at(draft, offset);
    if (!ruby || ruby->advance <= 0)
        return 1;
    float overhang = ruby->overhang_after + (ruby->start > line_start ? ruby->overhang_before : 0);
    return 1 + (ruby->excess - overhang) / ruby->advance;
}
