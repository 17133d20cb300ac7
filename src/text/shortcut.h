/* Shapes ordinary left-to-right text from tables, with exactly HarfBuzz's result, or declines. */
#pragma once

#include "font/font.h"
#include "text/glyph.h"

/* Shapes bytes [start, end) of `text` as one left-to-right run of `script`. `glyphs` has room for one glyph
 * a byte; their `x` counts from the run's start, and `y` is 0. On false, which is never an error, the caller
 * asks HarfBuzz. */
bool shortcut_shape_run(Source *source, hb_script_t script, hb_language_t language, const char *text,
                        uint32_t start, uint32_t end, float size, Glyph *glyphs, uint32_t *glyph_count,
                        float *width);

/* The same for text that nothing has looked at yet. It is true only if, in a left-to-right or automatic
 * paragraph, the text would be a single such run from the font's own source, in which each character is a
 * grapheme cluster of its own and none is a control, a forced break or default-ignorable. */
bool shortcut_shape_text(Font *font, hb_language_t language, const char *text, uint32_t start, uint32_t end,
                         float size, Glyph *glyphs, uint32_t *glyph_count, float *width);
