/* Cuts a run into a table's units and writes their glyphs. */
#pragma once

#include "text/shape/glyph.h"
#include "text/shape/shortcut/table.h"

/* Shapes the text from `run->start` up to `end`, which is after it, or up to the first character that the
 * table refuses. It sets the run's `end`, which is its start on a failure, its `glyph_count` and its `width`.
 * `glyphs` has room for one glyph a byte, and `scale` turns font units into pixels. */
void shape_from_table(UnitTable *table, const char *text, uint32_t end, float scale, Glyph *glyphs,
                      ScriptRun *run);

/* See shortcut_encode. */
uint32_t encode_from_table(const UnitTable *table, const uint8_t *text, size_t known, size_t length,
                           uint8_t *encoded);
