/* Chooses how much of a paragraph goes on a line, and cuts what does not fit. */
#pragma once

#include "text/layout/line.h"

/* Adds one line from `*at`, and moves that to its end. `text_follows` says that the paragraph is not the
 * last. A trial that overflows may add none. */
bool wrap_line(Draft *draft, Place *at, bool text_follows, Error *error);

/* The width of the paragraph's text between two places, by its advances before it is cut into lines. */
double paragraph_width(const Draft *draft, Place from, Place to);

static inline bool draft_is_full(const Draft *draft) {
    return draft->lines.count == draft->paragraph.job.style->max_lines && draft->lines.count;
}
