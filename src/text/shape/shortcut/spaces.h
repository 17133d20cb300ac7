/* Finds whether a font's rules ever look from one word into the next. */
#pragma once

#include "text/shape/shortcut/rules.h"

/* True only if no rule can match the glyph `space` together with a glyph after it, or pass over it. Text then
 * shapes as its words do, each with the space that follows it. `*steps` grows by the work that this took. */
bool spaces_separate_words(const Rules *rules, uint32_t space, uint32_t *steps);
