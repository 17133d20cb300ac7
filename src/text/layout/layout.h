/* The one layout that measuring, drawing and hit-testing share. It holds glyph ids and unhinted positions
 * in logical pixels from the point that the text is drawn at, so it is the same at every DPI and zoom. */
#pragma once

#include "text/shape/glyph.h"
#include "text/style.h"
#include "text/unicode/breaks.h"

/* Glyphs of one source, size and span on one line, left to right. Characters that draw nothing by their
 * nature (controls, default-ignorables) have no glyph; a space has one, and a tab has the space's, or
 * else a blank one. */
typedef struct {
    Source *source; /* NULL for an icon, which has one glyph and fills `width` by `ascent` + `descent` */
    float size;
    float x, width;        /* without spaces that hang past a wrap: what an underline spans */
    float ascent, descent; /* about the baseline: what a highlight covers */
    uint32_t first_glyph, glyph_count;
    uint32_t span;      /* an index into the content's spans, if it has any */
    bool raises_glyphs; /* some glyph's `y` is not 0 */
    bool is_tab;
    bool is_mark;       /* a hyphen or an ellipsis that the text does not have */
    bool hangs;         /* spaces past a wrap: `width` is 0 */
    bool is_upright;    /* in vertical text: its glyphs are drawn unturned */
    bool is_annotation; /* ruby or emphasis dots, which follow the line's own runs: `width` is 0 */
    uint8_t level;      /* of bidi embedding: odd for right to left */
} Run;

typedef struct {
    uint32_t first_byte, end_byte; /* with the spaces at a wrap, and without a line ending */
    uint32_t first_run, run_count; /* left to right */
    float x, y, width, height;
    float baseline; /* from the origin, like `y` */
    float indent;   /* empty room before it, on the side that it starts from */
    uint8_t level;  /* its paragraph's */
} Line;

/* The ways in which a text does not fit, as bits. */
typedef enum {
    OVERFLOW_SPILLS = 1, /* past `width` or `height` */
    OVERFLOW_BROKEN = 2, /* a line ends where none may, as inside a word */
    OVERFLOW_CUT = 4,    /* `maxLines` or `wrap = false` hides some of it */
} Overflow;

/* A layout owns nothing, and its sources last as long as the fonts that it was made from. */
typedef struct {
    const Glyph *glyphs;
    const Run *runs;
    const Line *lines; /* top to bottom; at least one */
    uint32_t glyph_count, run_count, line_count;
    Rect box;           /* around the lines, which may be narrower or wider than the style's `width` */
    float largest_size; /* of any run */
    float center;       /* how far the middle of a vertical line is above its baseline */
    bool is_vertical;
    bool has_levels;  /* its last paragraph went through the bidirectional algorithm */
    uint8_t overflow; /* Overflow bits */
} Layout;

/* Lines, runs and glyphs have x along the line and y across it. Vertical text is that picture turned a
 * quarter clockwise, and these give where a part of it is seen. Only a layout's `box` is already turned. */
static inline Point layout_point(const Layout *layout, float x, float y) {
    return layout->is_vertical ? (Point){0 - y, x} : (Point){x, y};
}

static inline Rect layout_rect(const Layout *layout, Rect rect) {
    return layout->is_vertical ? (Rect){0 - rect.bottom, rect.left, 0 - rect.top, rect.right} : rect;
}

/* The reverse of layout_point. */
static inline Point layout_point_in_lines(const Layout *layout, Point seen) {
    return layout->is_vertical ? (Point){seen.y, 0 - seen.x} : seen;
}

/* Where a line is seen. */
static inline Rect line_rect(const Layout *layout, const Line *line) {
    return layout_rect(layout, (Rect){line->x, line->y, line->x + line->width, line->y + line->height});
}

/* Holds working memory, ICU's iterators and the layout cache. */
typedef struct Layouter Layouter;

Layouter *layouter_create(Error *error);
void layouter_destroy(Layouter *layouter);
/* Sets the style whose language and pseudo-language a Text takes when it has none. It is not copied. */
void layouter_use_defaults(Layouter *layouter, const LayoutStyle *defaults);
const LayoutStyle *layouter_defaults(const Layouter *layouter);
/* Frees the memory of a huge text once it has gone unused for a few frames. */
void layouter_end_frame(Layouter *layouter);

/* `style` is NULL for the defaults. The result lasts until the next call of this function.
 * `caches` is false for a short text that may never come again, such as a counter's. */
const Layout *layout_text(Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
                          bool caches, Error *error);

/* The least `width` at which no word is broken, or for vertical text the least `height`. `style` may be NULL,
 * and its box and limits do not count. The last layout of layout_text does not outlast the call. */
bool layout_least_width(Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
                        float *width, Error *error);

/* The offsets at which the content's characters (grapheme clusters) start, in reading order, and then its
 * length: `count` + 1 numbers. They last until the next call of this function, and leave a layout valid. */
const uint32_t *layout_characters(Layouter *layouter, const Content *content, uint32_t *count, Error *error);

/* The same for any kind of boundary: where words and the gaps between them start, or where lines may. The two
 * functions share their memory. `language` is a BCP 47 tag, or empty. */
const uint32_t *layout_breaks(Layouter *layouter, const Content *content, BreakKind kind,
                              const char *language, uint32_t *count, Error *error);

/* The memory that holds a kept layout. A zeroed one is empty; its owner frees `bytes`. */
typedef struct {
    void *bytes;
    size_t capacity;
} LayoutMemory;

/* Like layout_text, but into memory that the caller keeps and reuses. A failure leaves `layout` and `memory`
 * as they were. */
bool layout_into(Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
                 Layout *layout, LayoutMemory *memory, Error *error);
