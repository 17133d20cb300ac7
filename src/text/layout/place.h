/* Puts finished lines in their box, and the box on its anchor. */
#pragma once

#include "text/layout/layout.h"

/* The lines start at x = 0 and are stacked from y = 0. Moves them and their runs, and returns the box around
 * them. `cap_height` is that of the text's font, in pixels. */
Rect place_lines(Line *lines, uint32_t line_count, Run *runs, const LayoutStyle *style, float cap_height);
