#pragma once

#include "text/layout/draft.h"

/* The width of the widest piece of the job's text that has no place to break in it. */
bool measure_least_width(Draft *draft, const Job *job, float *width, Error *error);
