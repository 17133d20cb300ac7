/* Bounds the pile that a letter's marks make, so that a line of chat cannot draw over the lines around it. */
#pragma once

#include "text/shape/glyph.h"

/* Hides the marks that stand far from their letter, where there are more in a row than any language writes.
 * The glyphs are those of a run that ends at `end`, in logical order and in units of which `em` make an em.
 */
void hide_tall_piles(Glyph *glyphs, size_t count, const char *text, uint32_t end, float em, bool is_vertical);
