/* Cuts a run into a table's units and writes their glyphs. */
#pragma once

#include "text/shape/glyph.h"
#include "text/shape/shortcut/table.h"

/* How far a text has been shaped. */
typedef struct {
    uint32_t at;
    uint32_t inner_flag; /* for the id of each glyph that is not the first of its unit */
    Glyph *out;          /* has room for one glyph a byte */
    int64_t pen;         /* in font units */
} TableRun;

/* Goes on up to `end`, which is after `run->at`, or to the first character that the table refuses. After a
 * failure the run is as it was. `scale` turns font units into pixels. */
void shape_from_table(UnitTable *table, const char *text, uint32_t end, float scale, TableRun *run);

/* See shortcut_encode. */
uint32_t encode_from_table(const UnitTable *table, const uint8_t *text, size_t known, size_t length,
                           uint8_t *encoded);
