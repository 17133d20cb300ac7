/* Where text goes to HarfBuzz to be shaped. */
#pragma once

#include "font/source.h"

/* The id that a default-ignorable character's glyph comes back with. It has no advance. */
enum { HIDDEN_GLYPH = 0x7FFFFFFF };

typedef struct {
    const char *text;
    uint32_t context_start, context_end; /* the paragraph */
    uint32_t start, end;                 /* the run */
    hb_script_t script;
    hb_language_t language;
    bool rtl;
    bool spaced; /* letters will be moved apart, so optional ligatures are off */
} ShapeRequest;

/* Leaves the run's glyphs in `buffer`, in logical order and font units, with offsets into `text` as clusters.
 * A left-to-right kern is always in the advance of the pair's first glyph. */
bool shaper_shape(hb_buffer_t *buffer, Source *source, const ShapeRequest *request, Error *error);

/* HB_SCRIPT_COMMON for a character that takes the script of its run: common, inherited and unknown ones. */
hb_script_t shaper_script_of(uint32_t codepoint);

/* Writes where the font puts the carets inside a ligature, in ems from the glyph's left edge and in rising
 * order. Returns how many there are, or 0 if the font does not say or has more than `most`. */
uint32_t shaper_ligature_carets(const Source *source, uint32_t glyph, bool rtl, float *ems, uint32_t most);
