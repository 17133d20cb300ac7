/* Where characters, words and sentences start, and where lines may. These are ICU's answers, with the changes
 * of line_rules.h. Most can be told from the characters on either side, so ICU reads the text only when one
 * is asked for that cannot. */
#pragma once

#include "text/style.h"

typedef enum { BREAK_CHARACTER, BREAK_WORD, BREAK_LINE, BREAK_SENTENCE, BREAK_KIND_COUNT } BreakKind;

enum { KEPT_BREAK_ITERATORS = 8 };

typedef struct {
    struct UBreakIterator *icu;
    BreakKind kind;
    LanguageTag language;
} KeptIterator;

/* A zeroed one is ready for breaks_start. */
typedef struct {
    const char *text;
    uint32_t start, end;
    const char *language;

    /* These two may be set after breaks_start. */
    WordBreak word_break;
    const Content *content; /* whose spans may have languages of their own */

    /* Set when ICU could not be run. Every position is then a break, so callers need only look when done. */
    bool failed;

    Vec(uint8_t) marks; /* for each offset from `start`, a bit for each kind in `marked_kinds` */
    uint8_t marked_kinds;
    KeptIterator iterators[KEPT_BREAK_ITERATORS];
    unsigned next_iterator;
    struct UText *reader;
} Breaks;

/* Turns to bytes [start, end) of `text`. `language` is a BCP 47 tag or empty, and is not copied. */
void breaks_start(Breaks *breaks, const char *text, uint32_t start, uint32_t end, const char *language);
void breaks_free(Breaks *breaks);

/* `at` starts a code point, and is strictly between `start` and `end`. */
bool breaks_at(Breaks *breaks, BreakKind kind, uint32_t at);

/* The first break after `at`, or `end`. */
uint32_t breaks_next(Breaks *breaks, BreakKind kind, uint32_t at);
/* The last break before `at` and after `floor`, or `floor`. */
uint32_t breaks_previous(Breaks *breaks, BreakKind kind, uint32_t floor, uint32_t at);

/* False, with the error set, if `failed` is. */
bool breaks_succeeded(const Breaks *breaks, Error *error);
