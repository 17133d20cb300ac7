/* Where text goes to HarfBuzz to be shaped. */
#pragma once

#include "base/limits.h"
#include "font/source.h"
#include "text/shape/glyph.h"
#include "text/unicode/properties.h"

/* All that shaping depends on but the text. */
typedef struct {
    Source *source;
    hb_language_t language;
    hb_script_t script;
    hb_direction_t direction;
    bool spaced; /* letters will be moved apart, so optional ligatures are off */
} RunStyle;

typedef struct {
    const char *text;
    uint32_t context_start, context_end; /* the paragraph */
    uint32_t start, end;                 /* the run */
} RunText;

/* Appends the run's glyphs in logical order and font units, with offsets into `text` as clusters. A
 * left-to-right kern is always in the advance of the pair's first glyph. In a vertical run, `x` and `advance`
 * go down the line, and `y` to the left of its centre. The caller frees `*buffer`, at first NULL. */
bool shaper_append(hb_buffer_t **buffer, const RunStyle *style, const RunText *run, Glyphs *glyphs,
                   Error *error);

/* Leaves the glyphs of a short run in `buffer`, as HarfBuzz gives them but in logical order. */
bool shaper_fill_buffer(hb_buffer_t *buffer, const RunStyle *style, const RunText *run, Error *error);

/* The id in that buffer of a default-ignorable character's glyph. It has no advance. */
enum { HIDDEN_GLYPH = 0x7FFFFFFF };

enum { MOST_RUN_FEATURES = MAX_FONT_SETTINGS + 2 };

/* Writes the features that a run is shaped with, and returns how many. */
unsigned shaper_features(const RunStyle *style, hb_feature_t features[MOST_RUN_FEATURES]);

/* The font that text is shaped with. When an allocation fails, HarfBuzz goes on without the table or lookup
 * that it was reading, for as long as the face lasts, and `errno` is the only sign. So this font has a face
 * of its own, and a caller that sees ENOMEM after using it discards it. */
hb_font_t *shaper_font(Source *source);
void shaper_discard_font(Source *source);

/* Writes where the font puts the carets inside a ligature, in ems from the glyph's left edge and in rising
 * order. Returns how many there are, or 0 if the font does not say or has more than `most`. */
uint32_t shaper_ligature_carets(const Source *source, uint32_t glyph, bool rtl, float *ems, uint32_t most);
