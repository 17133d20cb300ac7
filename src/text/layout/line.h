/* Makes a stretch of a shaped paragraph into a line: glyphs in pixels, in runs, in visual order. */
#pragma once

#include "text/layout/draft.h"

typedef enum { MARK_NONE, MARK_HYPHEN, MARK_ELLIPSIS } LineMark;

typedef struct {
    Place start, visible_end, end; /* spaces hang from `visible_end` */
    LineMark mark;                 /* drawn after the text */
} LineRange;

/* Appends a line, whose `y` and `baseline` count from 0. */
bool line_add(Draft *draft, const LineRange *range, Error *error);
/* Appends one with all of the paragraph from `start` on. */
bool line_add_rest(Draft *draft, Place start, Error *error);
/* Takes back the last one. */
void line_remove(Draft *draft);

static inline Place paragraph_start_place(const Paragraph *paragraph) {
    return (Place){paragraph->start, 0, 0};
}

static inline Place paragraph_end_place(const Paragraph *paragraph) {
    return (Place){paragraph->end, (uint32_t)paragraph->items.count, (uint32_t)paragraph->glyphs.count - 1};
}
