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

bool next_ruby_base(const Draft *draft, const Line *line, RubyBase *base) {
    const Run *runs = draft->runs.items;
    uint32_t line_end = line->first_run + line->run_count;
    for (bool has_start = false; !has_start;) {
        if (base->end_run == line_end)
            return false;
        *base =
            (RubyBase){ruby_of(draft, base->end_run), .first_run = base->end_run, .end_run = base->end_run};
        do {
            has_start |=
                base->ruby && first_cluster(draft, &runs[base->end_run]) == base->ruby->first_cluster;
            base->width += runs[base->end_run++].width;
        } while (base->end_run < line_end && ruby_of(draft, base->end_run) == base->ruby);
    }
    bool ends_line = base->end_run == line_end || runs[base->end_run].hangs;
    base->overhang_left = base->first_run == line->first_run ? 0 : base->ruby->overhang_before;
    base->overhang_right = ends_line ? 0 : base->ruby->overhang_after;
    return true;
}

void spread_ruby_bases(Draft *draft, const Line *line) {
    const Job *job = &draft->paragraph.job;
    for (RubyBase base = before_first_base(line); next_ruby_base(draft, line, &base);) {
        float extra = base.ruby->reading_width - base.overhang_left - base.overhang_right - base.width;
        if (extra > 0)
            widen_runs(draft->runs.items + base.first_run, draft->runs.items + base.end_run,
                       draft->glyphs.items, job_character_at(job, base.ruby->start), extra);
    }
}

float ruby_spread_at(const Draft *draft, uint32_t offset, uint32_t line_start) {
    const Ruby *ruby = draft_ruby_at(draft, offset);
    if (!ruby || ruby->start != offset || offset < line_start)
        return 0;
    return ruby->excess - ruby->overhang_after - (offset == line_start ? 0 : ruby->overhang_before);
}
