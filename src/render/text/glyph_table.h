/* Sets a new label straight from its bytes into the draw list, with no layout and no stamp between.
 * A type case holds the atlas quads of one strike's commonest glyphs by their shortcut codes. */
#pragma once

#include "render/text/positioned_glyphs.h"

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

typedef struct {
    const char *text;
    uint32_t length; /* from 1 to LONGEST_TABLE_LABEL */
    Font *font;
    float scale;
    const Rect *clip; /* NULL for none */
} Label;

/* One layer of a label. */
typedef struct {
    float outline, blur; /* in texels */
    bool silhouette;
    Point origin;   /* the label's top left, on a whole device pixel */
    uint32_t color; /* premultiplied, as a word */
} LayerPass;

/* Gives the same picture as laying the label out, or adds nothing and returns false: that is when some
 * glyph or pair has not been met by the long way yet, or when the clip would cut it, and is never an error.
 */
bool glyph_tables_emit(GlyphTables *tables, Strikes *strikes, DrawList *list, const Label *label,
                       const LayerPass *passes, int count);

void glyph_tables_free(GlyphTables *tables);
