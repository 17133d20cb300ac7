/* How characters stand in vertical text, by Unicode's Vertical_Orientation (UAX #50). */
#pragma once

#include "text/shape/shaper.h"

typedef enum {
    TURNED,
    UPRIGHT,
    UPRIGHT_IF_IT_HAS_A_FORM, /* such as a bracket, which is turned if the font has no vertical form for it */
} Orientation;

/* Fails if ICU lacks the data. */
bool vertical_orientation(uint32_t codepoint, Orientation *orientation, Error *error);

/* The end of the number of one or two digits that starts at `run->start` and should stand upright, or
 * `run->start` if there is none. A number that is part of turned text is turned with it. */
uint32_t vertical_number_end(const RunText *run);

/* Takes such a number's glyphs as they are shaped across the page, and sets them in one em of a vertical
 * line. */
void vertical_combine(Glyph *glyphs, size_t count, const Source *source);
