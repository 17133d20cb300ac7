/* What a script can say about a piece of text. Zero is every field's default. These structs are hashed and
 * compared as bytes, so they have no padding. */
#pragma once

#include "base/color.h"
#include "base/limits.h"
#include "font/font.h"
#include "image/image.h"

typedef enum { ALIGN_START, ALIGN_END, ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT, ALIGN_JUSTIFY } Align;
typedef enum { VALIGN_TOP, VALIGN_MIDDLE, VALIGN_BOTTOM } VerticalAlign;
typedef enum { DIRECTION_AUTO, DIRECTION_LTR, DIRECTION_RTL } Direction;
/* What `anchor_y` is a fraction of: the box, or nothing but the first line's baseline or its capitals'
 * middle. */
typedef enum { ANCHOR_BOX, ANCHOR_BASELINE, ANCHOR_CAP_MIDDLE } AnchorKind;

typedef struct {
    float size;          /* 0: the font's */
    float width, height; /* of the box, where `has_width` and `has_height` say so; `width` wraps */
    float line_height;   /* a multiple of the font's own; 0: 1 */
    float letter_spacing;
    float anchor_x, anchor_y; /* the point of the box that lands on the origin, as fractions of its size */
    float min_size;           /* above 0: shrink, down to this size, until the text fits */
    float tab_width;          /* between the stops that follow `tab_stops`; 0: eight spaces */
    float tab_stops[MAX_TAB_STOPS];
    uint32_t max_lines; /* 0: no limit */
    uint8_t has_width, has_height;
    uint8_t align, vertical_align, direction, anchor_kind;
    uint8_t bold, italic;
    uint8_t ellipsis_off; /* text cut by `max_lines` ends with no mark */
    uint8_t wrap_off;     /* `width` aligns, shrinks and truncates, and breaks no line */
    char language[22];    /* a BCP 47 tag, padded with NULs */
} LayoutStyle;

static inline float style_size(const LayoutStyle *style, const Font *font) {
    return style->size > 0 ? style->size : font->size;
}

typedef struct {
    float width;
    Color color;
} Outline;

typedef struct {
    float x, y, blur;
    Color color;
} Shadow;

typedef struct {
    float radius;
    Color color;
} Glow;

/* The bits of `Ink.given`. */
enum {
    INK_COLOR = 1 << 0,
    INK_GRADIENT = 1 << 1,
    INK_OUTLINES = 1 << 2,
    INK_SHADOW = 1 << 3,
    INK_GLOW = 1 << 4,
    INK_HIGHLIGHT = 1 << 5,
    INK_UNDERLINE = 1 << 6,
    INK_STRIKE = 1 << 7,
    INK_WAVE = 1 << 8,
    INK_SHAKE = 1 << 9,
    INK_RAINBOW = 1 << 10,
};

/* How glyphs are painted; none of it moves them in the layout. A layer with a transparent colour is off. */
typedef struct {
    uint32_t given; /* the fields that were set, and so replace those of an enclosing style */
    Color color;    /* white unless given */
    Color gradient_from, gradient_to;
    Outline outlines[MAX_OUTLINES]; /* each lies outside the one before it, and adds its own width */
    Shadow shadow;
    Glow glow;
    Color highlight;
    float wave, shake; /* amplitudes in pixels */
    float rainbow;     /* turns of the colour wheel a second */
    uint8_t outline_count, gradient_horizontal, underline, strike;
} Ink;

/* Replaces the fields of `ink` that `inner` gives. */
void ink_override(Ink *ink, const Ink *inner);

/* The width of the first `count` outlines together. */
float ink_outline_width(const Ink *ink, int count);

/* What glyphs inside `bounds` cover once the ink's effects and motion are added. */
Rect ink_reach(const Ink *ink, Rect bounds);

/* A stretch of rich text. It runs from the end of the span before it. */
typedef struct {
    Font *font;  /* NULL: the text's */
    Image *icon; /* drawn in place of the span's text, which is one U+FFFC */
    uint64_t font_serial, icon_serial;
    uint32_t end;
    uint32_t link; /* 0 for none, or a number that the owner of the spans gives a meaning */
    float size;    /* 0: that of `font` if there is one, else the text's */
    float scale;   /* multiplies that size; 0: 1 */
    uint8_t bold, italic, unused[2];
    Ink ink;
} Span;

/* Text to lay out. Plain text has no spans. Rich text's spans cover all of it, and its bytes lie straight
 * after them in memory, so that the two are one cache key. */
typedef struct {
    const char *text; /* any bytes: what is not UTF-8 reads as U+FFFD */
    const Span *spans;
    uint32_t length, span_count;
} Content;

static inline const void *content_bytes(const Content *content) {
    return content->span_count ? (const void *)content->spans : content->text;
}

static inline size_t content_size(const Content *content) {
    return content->span_count * sizeof(Span) + content->length;
}
