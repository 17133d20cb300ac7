/* One paragraph, cut into items and shaped, before it is broken into lines. */
#pragma once

#include "text/shape/font_choice.h"
#include "text/shape/spelling.h"
#include "text/shape/words.h"
#include "text/unicode/bidi.h"
#include "text/unicode/breaks.h"

/* The last space that was set in a fallback source with the width of a font's own. */
typedef struct {
    uint64_t font_serial, source_serial;
    hb_language_t language;
    float size;
    Glyph glyph;
} BorrowedSpace;

/* A zeroed one is ready. */
typedef struct {
    Job job;
    uint32_t start, end;
    Vec(Item) items;
    /* In logical order and in their items' units, with `x` an offset from the pen. After them comes one whose
     * cluster is `end`, and then any that are shaped for a single line. */
    Glyphs glyphs;
    Bidi bidi;
    Breaks breaks;
    Spelling spelling;

    /* These are made on first use, and serve every later paragraph. */
    hb_buffer_t *buffer;
    ClassTables class_tables;
    Cache run_cache;
    BorrowedSpace space;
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

/* What is shaped for bytes [start, end) of the job's text. */
static inline RunText paragraph_text_of(const Paragraph *paragraph, uint32_t start, uint32_t end) {
    return UNLIKELY(paragraph->spelling.differs)
               ? spelling_of(&paragraph->spelling, start, end)
               : (RunText){paragraph->job.content->text, paragraph->start, paragraph->end, start, end};
}
