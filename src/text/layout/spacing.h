/* Where things go along a line: letter spacing, tab stops and justification. */
#pragma once

#include "text/layout/draft.h"

/* A line while it is spaced. Its numbers count in these arrays. */
typedef struct {
    const Job *job;
    Line *line;
    Run *runs;
    Glyph *glyphs;
} OpenLine;

static inline OpenLine open_line(const Draft *draft, Line *line) {
    return (OpenLine){&draft->paragraph.job, line, draft->runs.items, draft->glyphs.items};
}

void add_letter_spacing(const OpenLine *open);

/* Sizes the tabs, and sets each run's `x` and the line's width. */
void position_runs(const OpenLine *open);

/* Widens a positioned line to `width` at its spaces and between its ideographs, if it has any and no tab.
 * Returns what it added to each. */
float justify_line(const OpenLine *open, float width);

/* Widens the runs [first, end) by `extra` between them: with half a share at each side of every cluster if
 * they start with an ideograph or kana, which `first_character` tells, and otherwise at their two ends. */
void widen_runs(Run *first, const Run *end, Glyph *glyphs, uint32_t first_character, float extra);

/* The letter spacing that follows the cluster at `offset`. */
float letter_spacing_at(const Job *job, uint32_t offset);

/* All that spacing and justifying added after the cluster of that glyph of the last line. */
float gap_after(const Draft *draft, const Run *run, const Glyph *glyph);

/* The first tab stop past `pen`, which counts from the side that the line starts on. */
double next_tab_stop(const Job *job, double pen);
