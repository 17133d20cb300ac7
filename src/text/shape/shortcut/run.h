/* Cuts a run into a table's units and writes their glyphs. */
#pragma once

#include "text/shape/glyph.h"
#include "text/shape/shortcut/table.h"

/* As `shortcut_shape_run`, for a run that is not empty. `scale` turns font units into pixels. It shapes the
 * text up to the first character that the table refuses, and returns where that is: `start` if it fails. */
uint32_t shape_from_table(UnitTable *table, const char *text, uint32_t start, uint32_t end, float scale,
                          Glyph *glyphs, uint32_t *glyph_count, float *width);

/* See shortcut_encode. */
uint32_t encode_from_table(const UnitTable *table, const uint8_t *text, size_t known, size_t length,
                           uint8_t *encoded);
