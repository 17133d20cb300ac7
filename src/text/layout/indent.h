/* Hanging indents. Both functions are for content that has spans. */
#pragma once

#include "text/layout/draft.h"

/* The indent of a line that starts at `offset`. */
float indent_at(const Draft *draft, uint32_t offset);

/* Notes where the lines that follow the draft's last one will start. */
void note_indents(Draft *draft);
