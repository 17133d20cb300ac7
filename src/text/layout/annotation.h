/* What ruby readings and emphasis dots share. Each is laid out as a line of the draft's `readings`, and then
 * copied beside its base. */
#pragma once

#include "text/layout/draft.h"
#include "text/layout/extent.h"

/* These two are in ems of the base. */
#define ANNOTATION_SIZE 0.5f
#define ANNOTATION_GAP 0.05f

/* Empties the readings, which are made on first use. */
bool clear_readings(Draft *draft, Error *error);

/* Adds a line to the readings, in the font of the text at `offset`. Its extent is what its glyphs fill. */
bool shape_annotation(Draft *draft, const char *text, uint32_t offset, Error *error);

/* What the glyphs of the runs [first, end) fill. */
Extent filled_extent(const Draft *draft, uint32_t first, uint32_t end);

/* Makes a copy of a run of the readings belong to that span of the text. */
static inline void make_annotation(Run *run, uint32_t span, uint32_t first_glyph) {
    run->span = span;
    run->first_glyph = first_glyph;
    run->is_annotation = run->raises_glyphs = true;
}
