/* Goes through a text's paragraphs. */
#pragma once

#include "text/layout/draft.h"

/* Fills the draft with the job's lines, stacked from y = 0, at the largest size that the style lets fit. */
bool lay_out_paragraphs(Draft *draft, const Job *job, Error *error);

/* Shapes the paragraph at `*start` of the draft's job, and moves `*start` to the next one. */
bool shape_next_paragraph(Draft *draft, uint32_t *start, Error *error);
