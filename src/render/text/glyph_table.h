/* A glyph table holds the atlas quads of one strike's commonest glyphs by their shortcut codes. With it, a
 * new label goes from its bytes to the draw list with no layout between: see emit_from_glyph_tables. */
#pragma once

#include <stdint.h>

enum { GLYPH_TABLE_COUNT = 32 };

typedef struct GlyphTable GlyphTable;

typedef struct {
    uint64_t codes_serial;
    uint64_t size_and_scale;   /* two floats' bits */
    uint64_t outline_and_blur; /* the same, and a silhouette sets the top one */
} GlyphTableKey;

typedef struct {
    struct {
        GlyphTableKey key;
        GlyphTable *table;
    } entries[GLYPH_TABLE_COUNT];
    unsigned next_replaced;
} GlyphTables;

void glyph_tables_free(GlyphTables *tables);
