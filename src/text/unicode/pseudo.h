/* Pseudo-languages, which show what translation will do to a screen while its text stays readable. */
#pragma once

#include "text/style.h"

enum { LONGEST_PSEUDO_SPELLING = 4 };

/* Writes the code points that stand for `c`, and returns how many. The two flags are for the ends of a text.
 */
uint32_t pseudo_spell(Pseudo pseudo, uint32_t c, bool is_first, bool is_last,
                      uint32_t spelled[LONGEST_PSEUDO_SPELLING]);
