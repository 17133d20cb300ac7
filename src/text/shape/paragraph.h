/* One paragraph, cut into items and shaped, before it is broken into lines. */
#pragma once

#include "text/shape/glyph.h"
#include "text/unicode/bidi.h"
#include "text/unicode/breaks.h"

/* What is being laid out. */
typedef struct {
    const Content *content;
    Font *font;
    const LayoutStyle *style;
    hb_language_t language;
    float size;   /* of the text, where no span says otherwise */
    float shrink; /* multiplies every size: below 1 while shrinking to fit */
} Job;

typedef enum { ITEM_TEXT, ITEM_TAB, ITEM_CONTROL, ITEM_ICON } ItemKind;

/* Text that is shaped in one go. Any other kind of item is one character and one glyph. */
typedef struct {
    Font *font;
    Source *source; /* the font's own, or a fallback */
    float size;
    float scale; /* pixels to each unit of its glyphs */
    uint32_t start, end;
    uint32_t first_glyph, end_glyph;
    hb_script_t script;
    uint8_t kind, level;
    bool is_upright; /* in vertical text, its glyphs are not turned, and `y` counts from the line's centre */
    bool from_shortcut; /* its glyphs have no offsets or flags, and their `x` means nothing */
} Item;

/* Flags in the id of a paragraph's glyph. */
#define GLYPH_HIDDEN 0x40000000u /* it stands for a character that draws nothing */
#define GLYPH_UNSAFE 0x80000000u /* breaking the line before it changes the shaping */

/* A zeroed one is ready. */
typedef struct {
    Job job;
    uint32_t start, end;
    Vec(Item) items;
    /* In logical order and in their items' units, with `x` an offset from the pen. After them comes one whose
     * cluster is `end`, and then any that are shaped for a single line. */
    Vec(Glyph) glyphs;
    Bidi bidi;
    Breaks breaks;
    hb_buffer_t *buffer;
} Paragraph;

/* A byte offset, with the item that holds it and the first glyph whose cluster is not before it. */
typedef struct {
    uint32_t offset, item, glyph;
} Place;

/* Turns to bytes [start, end) of the job's text. */
bool paragraph_shape(Paragraph *paragraph, uint32_t start, uint32_t end, Error *error);

/* Gives back the memory that grows with the text, and keeps what has been learned. */
void paragraph_trim(Paragraph *paragraph);
void paragraph_free(Paragraph *paragraph);

/* Appends glyphs for the item's bytes, and points the item at them. */
bool paragraph_shape_item(Paragraph *paragraph, Item *item, Error *error);

/* The same for a mark that is not in the text, such as an ellipsis: `preferred` if the item's font has it,
 * else `plain`. The item gives its font, size and level, and its `start` is the glyphs' cluster. */
bool paragraph_shape_mark(Paragraph *paragraph, Item *item, const char *preferred, const char *plain,
                          Error *error);

/* Takes time in proportion to the distance from `near`. */
Place paragraph_place(const Paragraph *paragraph, Place near, uint32_t offset);

/* Whether the glyphs on either side are known to stay as they are when the text is cut here. */
bool paragraph_cuts_safely(const Paragraph *paragraph, Place place);

/* An item with no text, in the font and size that the job has at `offset`. */
bool job_item_at(const Job *job, uint32_t offset, Item *item, Error *error);

/* Fills `items` for the paragraph, whose `bidi` is resolved. */
bool paragraph_itemise(Paragraph *paragraph, Error *error);

/* The end of the spans from `offset` on that differ in nothing but paint, or `limit` if that comes first. */
uint32_t job_stretch_end(const Job *job, uint32_t offset, uint32_t limit);

/* The span that holds `offset`, or the last one. 0 for plain text. */
static inline uint32_t content_span_at(const Content *content, uint32_t offset) {
    uint32_t low = 0, high = content->span_count ? content->span_count - 1 : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (content->spans[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
