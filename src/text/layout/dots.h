/* Emphasis dots. */
#pragma once

#include "text/layout/draft.h"

/* Appends the dots of a run of the last line, if its span has them, and makes the line tall enough.
 * `clearance` is how far above the baseline a reading over the run reaches, or 0. `*near` is any place close
 * to the run. */
bool add_dots(Draft *draft, Line *line, uint32_t run_index, float clearance, Place *near, Error *error);
