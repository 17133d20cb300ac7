/* The lookups that HarfBuzz applies for runs of one style. */
#pragma once

#include "text/shape/shaper.h"
#include "text/shape/shortcut/lookups.h"

/* HarfBuzz turns on the fraction features around this character. */
enum { FRACTION_SLASH = 0x2044 };

typedef struct {
    hb_face_t *face;
    hb_blob_t *blobs[LAYOUT_TABLE_COUNT];
    FontTable lookup_lists[LAYOUT_TABLE_COUNT];
    Vec(uint16_t) applied[LAYOUT_TABLE_COUNT]; /* indices into those lists */
    hb_set_t *kerned;     /* of the old `kern` table's pairs, the glyphs that are read first */
    bool kerns_any_glyph; /* kerning comes from functions, which cannot be read */
    bool has_glyph_classes;
} Rules;

/* Fills in zeroed rules, which are to be freed either way. False if memory runs out or the font is shaped by
 * more than lookups and pairs. */
bool rules_load(Rules *rules, const RunStyle *style, bool with_fractions);
void rules_free(Rules *rules);

static inline FontTable rules_lookup(const Rules *rules, LayoutTable table, uint32_t index) {
    return child_in_list(rules->lookup_lists[table], 0, index);
}

/* The lookup flag that makes a rule pass over a glyph that is no mark, or 0. In a font with no classes of
 * glyph, that is `guess`. */
uint32_t rules_flag_that_ignores(const Rules *rules, uint32_t glyph, uint32_t guess);
