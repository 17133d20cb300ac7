/* Finds the phrases of a label's line that fallback fonts draw, such as a translation beside a number. Such a
 * phrase has the same runs wherever it stands, so its layout is cached by itself. */
#pragma once

#include "text/layout/layout.h"

/* Bytes [start, end) of a text: characters past ASCII, and the spaces between them. */
typedef struct {
    uint32_t start, end;
} Phrase;

/* The first in bytes [at, end). If there is none, it is empty and lies at `end`. */
Phrase next_phrase(const char *text, uint32_t at, uint32_t end);

/* Whether a fallback may draw the phrase, and ASCII beside it neither joins it nor changes its font. */
bool phrase_may_stand_alone(const char *text, Phrase phrase, Source *own);

/* Whether the phrase's own layout is one left-to-right line, with a fallback at each end. No glyph of it is
 * then shaped together with what stands beside it. */
bool phrase_stands_alone(const Layout *layout, Source *own);
