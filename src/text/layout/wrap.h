/* Breaks text into paragraphs and lines. */
#pragma once

#include "text/layout/line.h"

/* Fills the draft with the job's lines, stacked from y = 0, at the largest size that the style lets fit. */
bool wrap_text(Draft *draft, const Job *job, Error *error);
