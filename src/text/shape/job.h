/* What is being laid out, and the font that it has at each place. */
#pragma once

#include "text/unicode/spans.h"

typedef struct {
    const Content *content;
    Font *font;
    const LayoutStyle *style;
    hb_language_t language;
    float size;           /* of the text, where no span says otherwise */
    float shrink;         /* multiplies every size: below 1 while shrinking to fit */
    bool needs_itemising; /* the shortcut has already declined the text as a whole */
    bool is_phrase;       /* it is a part of a label, and shares that one's budget for learning */
} Job;

typedef enum { ITEM_TEXT, ITEM_TAB, ITEM_CONTROL, ITEM_ICON } ItemKind;

/* Text of one source, size and direction. Any other kind has at most one character and one glyph. */
typedef struct {
    Font *font;
    Source *source; /* the font's own, or a fallback */
    hb_language_t language;
    float size;
    float scale; /* pixels to each unit of its glyphs */
    uint32_t start, end;
    uint32_t first_glyph, end_glyph;
    hb_script_t script;   /* of its first letter */
    uint32_t whole_start; /* its `start` before any line cut it */
    bool mixes_scripts;   /* of those that the shortcut takes; each run of one is shaped apart */
    bool borrows_spaces;  /* its source is a fallback, and its spaces have the width of the font's own */
    uint8_t kind, level;
    bool is_upright;  /* in vertical text, its glyphs are not turned, and `y` counts from the line's centre */
    bool is_combined; /* it is upright, and its digits stand side by side in the room of one character */
    bool from_shortcut; /* its glyphs have no offsets, and their `x` means nothing */
} Item;

/* An item with no text, in the font, size and language that the job has at `offset`. */
bool job_item_at(const Job *job, uint32_t offset, Item *item, Error *error);

/* The end of the spans from `offset` on that differ in nothing but paint, or `limit` if that comes first. */
uint32_t job_stretch_end(const Job *job, uint32_t offset, uint32_t limit);
