/* Puts finished lines in their box, and the box on its anchor. */
#pragma once

#include "text/layout/layout.h"

/* A measured length, passed back as a limit, must fit whatever rounding did to it. */
static inline double with_tolerance(float limit) {
    return limit * (1 + 1e-6) + 1e-3;
}

/* A vertical style as its lines see it: `width` along them and `height` across them. */
LayoutStyle style_along_lines(const LayoutStyle *style);

/* `lines` and `runs` are the layout's own. The lines start at x = 0 and are stacked from y = 0. Moves them
 * and their runs, sets the layout's box and notes if it spills. `cap_height` is that of the text's font, in
 * pixels. */
void place_lines(Layout *layout, Line *lines, Run *runs, const LayoutStyle *style, float cap_height);
