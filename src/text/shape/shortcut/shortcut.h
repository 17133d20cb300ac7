/* Shapes ordinary left-to-right text from tables, with exactly HarfBuzz's result, or declines. */
#pragma once

#include "text/shape/shaper.h"

#include <string.h>

/* Appends the glyphs of a left-to-right run that is not empty, in font units. They have no offsets, and their
 * `x` counts from the run's start. GLYPH_UNSAFE tells of every rule but kerning. On false, which is never an
 * error, the caller asks HarfBuzz. */
bool shortcut_append(const RunStyle *style, const RunText *run, Glyphs *glyphs);

/* Whether such a glyph is known to keep its advance if the text ends after it, at `end`. */
bool shortcut_is_unkerned(const RunStyle *style, const char *text, const Glyph *glyph, uint32_t end);

/* As shortcut_append, for a word with no letters in a run of any script. Its glyphs have the form of
 * shaper_append's. */
bool shortcut_append_number(const RunStyle *style, const RunText *run, Glyphs *glyphs);

/* Whether a run is known to shape as its words do, each with the space that follows it. */
bool shortcut_splits_at_spaces(const RunStyle *style);

/* A stretch of text in one script. */
typedef struct {
    uint32_t start, end;
    hb_script_t script, next_script;
    uint32_t glyph_count;
    float width;
    /* The caller sets these before the first run. */
    bool spaced;       /* as in RunStyle */
    bool marks_unsafe; /* glyphs get GLYPH_UNSAFE, as from shortcut_append */
} ScriptRun;

/* What comes before the first run of a text that starts at `start`. */
static inline ScriptRun script_runs_from(uint32_t start) {
    return (ScriptRun){.end = start, .next_script = HB_SCRIPT_COMMON};
}

/* Moves `run` on to the next one before `limit`, in text that nothing has looked at yet, and shapes that. If
 * calls take all of a paragraph in turn, then theirs are the runs that it would be cut into when it is
 * left-to-right or automatic; each character is a grapheme cluster of its own, and none is a control, a
 * forced break or default-ignorable. `glyphs` has room for one glyph a byte, and gets them at `size`. */
bool shortcut_shape_next(Source *source, hb_language_t language, const char *text, uint32_t limit, float size,
                         Glyph *glyphs, ScriptRun *run);

/* The same tables, for a caller that goes straight from text to pixels. The commonest glyphs have one-byte
 * codes, and an ASCII character's is itself. Where the advance of every pair in a string of codes is known,
 * those glyphs and advances are what shortcut_shape_next gives, as one run. */
enum { CODE_COUNT = 256, END_CODE = CODE_COUNT - 1 /* stands for no glyph, and may follow any code */ };

typedef struct {
    uint64_t serial;
    uint16_t advances[CODE_COUNT * CODE_COUNT]; /* in font units, by code_pair; 0 if not known */
} Codes;

ALWAYS_INLINE size_t code_pair(size_t left, size_t right) {
    return left | right << 8;
}

/* The same for two that lie side by side. */
ALWAYS_INLINE size_t code_pair_at(const uint8_t codes[2]) {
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
