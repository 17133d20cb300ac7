/* Pre-made distance fields: a glyph's edge is where its one channel, or the median of three, is a half. */
#pragma once

#include "font/bitmap/sheet.h"

typedef struct {
    float slope;   /* the rise in one pixel at an edge, out of 1; 0 if there is no edge */
    bool is_field; /* the rise is gentle and steady, as that of antialiasing, a blur or a glow is not */
} FieldSurvey;

/* Looks at some of the glyphs on one page. */
FieldSurvey field_survey(const Sheet *sheet, size_t page);

/* Sets the glyph's `inverted` and `ink`. */
void field_examine(const Sheet *sheet, SheetGlyph *glyph);

/* Fills coverage whose size, `left` and `top` are set. The top left corner of the glyph's `ink` lands at
 * `corner`, and a pixel of its page is `scale` wide. */
void field_resolve(const Sheet *sheet, const SheetGlyph *glyph, Point corner, float scale, Bitmap *coverage);
