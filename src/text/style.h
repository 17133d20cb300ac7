/* What a script can say about a piece of text. text/style_keys.h lists the fields. */
#pragma once

#include "base/color.h"
#include "base/limits.h"
#include "font/font.h"
#include "image/image.h"
#include "text/style_keys.h"

#include <string.h>

typedef enum { ALIGN_START, ALIGN_END, ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT, ALIGN_JUSTIFY } Align;
typedef enum { VALIGN_TOP, VALIGN_MIDDLE, VALIGN_BOTTOM } VerticalAlign;
typedef enum { DIRECTION_AUTO, DIRECTION_LTR, DIRECTION_RTL, DIRECTION_TTB } Direction;
/* What lands on the origin: a point of the box, the first baseline, or the middle of the first capitals. */
typedef enum { ANCHOR_BOX, ANCHOR_BASELINE, ANCHOR_CAP_MIDDLE } AnchorKind;
/* WORD_BREAK_AUTO keeps words whole where the language is Korean. */
typedef enum { WORD_BREAK_AUTO, WORD_BREAK_NORMAL, WORD_BREAK_KEEP } WordBreak;
typedef enum { CASE_NONE, CASE_UPPER, CASE_LOWER, CASE_TITLE } TextCase;
/* PSEUDO_REFUSED is none whatever the default. */
typedef enum { PSEUDO_NONE, PSEUDO_LONG, PSEUDO_ACCENTED, PSEUDO_MIRRORED, PSEUDO_REFUSED } Pseudo;

typedef const struct Hyphenation *Patterns; /* they last as long as the module */
typedef float TabStops[MAX_TAB_STOPS];
typedef char LanguageTag[22]; /* BCP 47, padded with NULs */

/* Fails if the text cannot be a tag. */
bool language_tag_set(LanguageTag tag, const char *text, size_t length, Error *error);

typedef struct {
    LAYOUT_KEYS(DECLARE_FIELD, DECLARE_FIELD)
    uint8_t padding[8 - FIELDS_SIZE(LAYOUT_KEYS) % 8]; /* to a whole number of words */
} LayoutStyle;

#define LAYOUT_KEY_INDEX(key, ...) LAYOUT_INDEX_##key,
enum { LAYOUT_KEYS(LAYOUT_KEY_INDEX, SKIP_ROW) LAYOUT_KEY_COUNT };

/* A set of layout keys, written `(LayoutKeys){{WITH(size), WITH(width)}}`. */
typedef struct {
    bool has[LAYOUT_KEY_COUNT];
} LayoutKeys;

#define WITH(key) [LAYOUT_INDEX_##key] = true

/* Whether every key but these has its default. A fast route asks this with the keys that it acts on. */
ALWAYS_INLINE bool layout_style_has_only(const LayoutStyle *style, LayoutKeys keys) {
    static const LayoutStyle defaults;
#define AND_IS_ALLOWED(key, type, field, ...)                                                                \
    &&(keys.has[LAYOUT_INDEX_##key] ||                                                                       \
       memcmp((const char *)&style->field, (const char *)&defaults.field, sizeof(type)) == 0)
    return true LAYOUT_KEYS(AND_IS_ALLOWED, AND_IS_ALLOWED);
#undef AND_IS_ALLOWED
}

/* Gives the style the language and pseudo-language of `defaults`, where it has none. */
void style_add_defaults(LayoutStyle *style, const LayoutStyle *defaults);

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

typedef Outline OutlineList[MAX_OUTLINES]; /* each lies outside the one before it, and adds its own width */

#define INK_KEY_INDEX(key, ...) INK_INDEX_##key,
enum { INK_KEYS(INK_KEY_INDEX, SKIP_ROW) INK_KEY_COUNT };

/* A key's bit in `Ink.given`. */
#define INK_BIT(key) (1u << INK_INDEX_##key)

/* How glyphs are painted. A layer with a transparent colour is off. */
typedef struct {
    uint32_t given; /* the keys that were set, which replace those of an enclosing style */
    INK_KEYS(DECLARE_FIELD, DECLARE_FIELD)
    uint8_t padding[8 - (sizeof(uint32_t) + FIELDS_SIZE(INK_KEYS)) % 8]; /* to a whole number of words */
} Ink;

/* Replaces the fields of `ink` that `inner` gives. A colour also replaces a gradient. */
void ink_override(Ink *ink, const Ink *inner);

/* The width of the first `count` outlines together. */
float ink_outline_width(const Ink *ink, int count);

/* What glyphs inside `bounds` cover once the ink's effects and motion are added. */
Rect ink_effect_bounds(const Ink *ink, Rect bounds);

/* No line breaks inside a span that has either of the last two, nor just before one that continues. */
typedef enum { NO_BREAK_OFF, NO_BREAK_STARTS, NO_BREAK_CONTINUES } NoBreak;

/* A stretch of rich text. It runs from the end of the span before it. */
typedef struct {
    Font *font;  /* NULL: the text's */
    Image *icon; /* drawn in place of the span's text, which is one U+FFFC */
    uint64_t font_serial, icon_serial;
    hb_language_t language; /* NULL: the text's */
    uint32_t end;
    uint32_t ruby; /* 0 for none, or 1 + the offset of its reading, which all of a base's spans share */
    uint32_t link; /* 0 for none, or a number that the owner of the spans gives a meaning */
    float size;    /* 0: that of `font` if there is one, else the text's */
    float scale;   /* multiplies that size; 0: 1 */
    uint8_t bold, italic;
    uint8_t isolate_depth;   /* how many inserted values enclose it; each is isolated for direction */
    uint8_t isolates_opened; /* how many of those values start where it does */
    uint8_t indent_depth, indents_opened; /* the same for hanging indents */
    uint8_t no_break;                     /* a NoBreak */
    uint8_t dots;                         /* for emphasis */
    uint8_t padding[4];
    Ink ink;
} Span;

/* Text to lay out. Plain text has no spans. Rich text's spans cover all of it. Its spans, its bytes and its
 * ruby readings, each ended by a NUL, lie one after another in memory, so that they are one cache key. */
typedef struct {
    const char *text; /* any bytes: what is not UTF-8 reads as U+FFFD */
    const Span *spans;
    uint32_t length, span_count, readings_size;
} Content;

static inline const void *content_bytes(const Content *content) {
    return content->span_count ? (const void *)content->spans : content->text;
}

static inline size_t content_size(const Content *content) {
    return content->span_count * sizeof(Span) + content->length + content->readings_size;
}

static inline const char *content_reading(const Content *content, const Span *span) {
    return content->text + content->length + span->ruby - 1;
}

/* Whether the text, drawn with `ink`, has a wave, a shake or a rainbow anywhere. */
bool content_is_animated(const Content *content, const Ink *ink);

static inline uint32_t span_start(const Content *content, const Span *span) {
    return span > content->spans ? span[-1].end : 0;
}
