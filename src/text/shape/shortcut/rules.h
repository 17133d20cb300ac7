/* The lookups that HarfBuzz applies for one source, script and language. */
#pragma once

#include "font/source.h"
#include "text/shape/shortcut/opentype.h"

/* HarfBuzz turns on the fraction features around this character. The rules are for text without it. */
enum { FRACTION_SLASH = 0x2044 };

typedef enum { SUBSTITUTIONS, POSITIONS, LAYOUT_TABLE_COUNT } LayoutTable;

typedef struct {
    hb_face_t *face;
    hb_blob_t *blobs[LAYOUT_TABLE_COUNT];
    FontTable lookup_lists[LAYOUT_TABLE_COUNT];
    Vec(uint16_t) applied[LAYOUT_TABLE_COUNT]; /* indices into those lists */
    hb_set_t *kerned;                          /* the left glyphs of the old `kern` table's pairs */
    bool kerns_any_glyph;                      /* kerning comes from functions, which cannot be read */
} Rules;

/* Fills in zeroed rules, which are to be freed either way. False if memory runs out or the font is shaped by
 * more than lookups and pairs. */
bool rules_load(Rules *rules, const Source *source, hb_script_t script, hb_language_t language);
void rules_free(Rules *rules);
