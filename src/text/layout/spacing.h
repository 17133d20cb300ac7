/* Where things go along a line: letter spacing, tab stops and justification. */
#pragma once

#include "text/layout/line.h"

/* Adds letter spacing, sizes the tabs, and sets each run's `x` and the line's width. */
void space_line(Draft *draft, Line *line);

/* Widens a spaced line to `width` at its spaces and between its ideographs, if it has any and no tab. */
void justify_line(Draft *draft, Line *line, float width);

/* The letter spacing that follows the cluster at `offset`. */
float letter_spacing_at(const Job *job, uint32_t offset);

/* The first tab stop past `pen`, which counts from the side that the line starts on. */
double next_tab_stop(const Job *job, double pen);
