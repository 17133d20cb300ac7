/* Carets, selections and links in a Text. Positions are byte offsets.
 *
 * Where two directions meet, a position could be shown beside either neighbour. It is shown beside the one
 * that is less deeply embedded, which gives every position a place of its own. */
#pragma once

#include "text/layout/retained.h"

typedef enum {
    MOVE_LEFT,
    MOVE_RIGHT,
    MOVE_PREVIOUS,
    MOVE_NEXT,
    MOVE_WORD_LEFT,
    MOVE_WORD_RIGHT,
    MOVE_PREVIOUS_WORD,
    MOVE_NEXT_WORD,
    MOVE_UP,
    MOVE_DOWN,
    MOVE_LINE_START,
    MOVE_LINE_END,
} CaretMotion;

/* Returns the caret's line, with its place along that in `*x`. An offset inside a character counts as its
 * start. */
const Line *text_caret(Text *text, Layouter *layouter, uint32_t offset, float *x, Error *error);

/* The position on the point's line whose caret is nearest to it. */
bool text_hit(Text *text, Layouter *layouter, Point point, uint32_t *offset, Error *error);

/* A motion to another line goes to the caret nearest to `aim`, or to its own place if that is NaN. */
bool text_move(Text *text, Layouter *layouter, CaretMotion motion, float aim, uint32_t *offset, Error *error);

/* The word, or the gap between words, that holds `offset`. */
bool text_word(Text *text, Layouter *layouter, uint32_t offset, uint32_t *start, uint32_t *end, Error *error);

/* Fills `text->selection`, line by line and along each. */
bool text_select(Text *text, Layouter *layouter, uint32_t start, uint32_t end, Error *error);

/* The `link` of the span under the point, or 0. */
uint32_t text_link(const Text *text, Point point);
