/* Makes a stretch of a shaped paragraph into a line: glyphs in pixels, in runs, in visual order. */
#pragma once

#include "text/layout/layout.h"
#include "text/shape/paragraph.h"

typedef enum { MARK_NONE, MARK_HYPHEN, MARK_ELLIPSIS } Mark;

typedef struct {
    Place start, visible_end, end; /* spaces hang from `visible_end` */
    Mark mark;                     /* drawn after the text */
} LineRange;

typedef struct {
    Item item;
    bool hangs;
    bool needs_shaping; /* cutting it out of its item may have changed its glyphs */
} Piece;

/* A layout being made. Lines start at x = 0 until they are placed. A zeroed one is ready. */
typedef struct {
    Paragraph paragraph;
    Vec(Glyph) glyphs;
    Vec(Run) runs;
    Vec(Line) lines;
    double bottom;
    bool cramped; /* text was cut, or a word broken, to fit */

    /* For one line at a time. */
    Vec(Piece) pieces;
    Vec(uint8_t) levels;
    Vec(int32_t) order;
} Draft;

/* Appends a line, whose `y` and `baseline` count from 0. */
bool line_add(Draft *draft, const LineRange *range, Error *error);
/* Takes back the last one. */
void line_remove(Draft *draft);

static inline Line *last_line(const Draft *draft) {
    return &draft->lines.items[draft->lines.count - 1];
}
