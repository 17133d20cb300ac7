/* Shapes ordinary left-to-right text from tables, with exactly HarfBuzz's result, or declines. */
#pragma once

#include "text/shape/shaper.h"

#include <string.h>

/* Appends the glyphs of left-to-right text, in font units. They have no offsets, and their `x` counts from
 * the run's start. GLYPH_UNSAFE marks where any rule but kerning ties two of them. On false, which is never
 * an error, the caller asks HarfBuzz. */
bool shortcut_append(const RunStyle *style, const RunText *run, Glyphs *glyphs);

/* Whether such a glyph is known to keep its advance if the text ends after it, at `end`. */
bool shortcut_is_unkerned(const RunStyle *style, const char *text, const Glyph *glyph, uint32_t end);

/* As shortcut_append, for a word with no letters in a run of any script. Its glyphs have the form of
 * shaper_append's. */
bool shortcut_append_number(const RunStyle *style, const RunText *run, Glyphs *glyphs);

/* Whether a run is known to shape as its words do, each with the space that follows it. */
bool shortcut_splits_at_spaces(const RunStyle *style);

typedef struct {
    /* The caller sets this. Glyphs then get GLYPH_UNSAFE, as from shortcut_append. */
    bool marks_unsafe;

    hb_script_t first_script;
    bool mixes_scripts;
    uint32_t glyph_count;
    float width;
} ShortcutResult;

/* Shapes left-to-right text, each run of a script in turn. The style's script is that of the first, or
 * HB_SCRIPT_COMMON to go by the first letter. `glyphs` has room for one glyph a byte, and gets them at
 * `size`. The text need not be itemised: where this takes it, each character is a grapheme cluster of its own
 * and in the source, and none is right-to-left, a control, a forced break or default-ignorable. */
bool shortcut_shape(const RunStyle *style, const RunText *text, float size, Glyph *glyphs,
                    ShortcutResult *result);

/* Whether HarfBuzz neither reorders nor joins the script, which is written from left to right. */
bool shortcut_takes_script(hb_script_t script);

/* The same tables, for a caller that goes straight from text to pixels. The commonest glyphs have one-byte
 * codes, and an ASCII character's is itself. Where the advance of every pair in a string of codes is known,
 * those glyphs and advances are what shortcut_shape gives. */
enum { CODE_COUNT = 256, END_CODE = CODE_COUNT - 1 /* stands for no glyph, and may follow any code */ };

typedef struct {
    uint64_t serial;
    uint16_t advances[CODE_COUNT * CODE_COUNT]; /* in font units, by code_pair; 0 if not known */
} Codes;

static inline size_t code_pair(size_t left, size_t right) {
    return left | right << 8;
}

/* The same for two that lie side by side. */
static inline size_t code_pair_at(const uint8_t codes[2]) {
    uint16_t index;
    memcpy(&index, codes, sizeof index);
    return index;
}

/* The codes for this text, with no language, if there are any. They last until text is next shaped. */
const Codes *shortcut_codes(Source *source, const char *text, uint32_t length);

/* Writes at most `length` codes, and returns how many; 0 if the text has no codes yet. It goes on from the
 * first `known` bytes, which are ASCII with known advances between them, and are in `encoded` already. */
uint32_t shortcut_encode(const Codes *codes, const char *text, uint32_t known, uint32_t length,
                         uint8_t *encoded);

/* False if the code stands for nothing yet. */
bool shortcut_code_glyph(const Codes *codes, uint8_t code, uint32_t *id);
