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

/* Appends the runs of a line of the readings, moved down by `y`. */
bool copy_annotation(Draft *draft, const Line *annotation, uint32_t span, float y, Error *error);

/* Sets the runs from `first` on side by side from `x`, and returns where they end. They keep no width. */
float place_annotation(Draft *draft, size_t first, float x);
