/* Where a line may end. */
#pragma once

#include "text/layout/line.h"

/* Whether a line may start at `offset`, which is inside the paragraph, with no hyphen added. */
bool may_break_at(Paragraph *paragraph, uint32_t offset);

/* The last place in (floor, limit] where the style's patterns put a hyphen in the word at `limit`, or
 * `floor`. */
uint32_t last_hyphenation_point(Paragraph *paragraph, uint32_t floor, uint32_t limit);

/* The last character boundary that is not past `limit`. */
uint32_t whole_characters(Paragraph *paragraph, uint32_t start, uint32_t limit);

/* Where the spaces before `end` start, or `floor`. */
Place before_spaces(const Paragraph *paragraph, uint32_t floor, Place end);

/* The best end for a line from `start` whose text overflows at `limit`. Sets `*breaks_word` if there was no
 * good one, and the end may then be past `limit`. */
uint32_t choose_line_end(Draft *draft, uint32_t start, uint32_t limit, LineMark *mark, bool *breaks_word);

/* The mark for a line that ends at a place where may_break_at holds. */
LineMark mark_before(const Paragraph *paragraph, uint32_t start, uint32_t end);
