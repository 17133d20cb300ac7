#include "text/unicode/breaks.h"

#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

#include <stdio.h>
#include <string.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>

typedef enum { NO_BREAK, BREAK, UNSURE } Verdict;

void breaks_start(Breaks *breaks, const char *text, uint32_t start, uint32_t end, const char *language) {
    breaks->text = text;
    breaks->start = start;
    breaks->end = end;
    breaks->language = language;
    breaks->tailored = language[0] && (strstr(language, "-u-") || strstr(language, "-U-"));
    breaks->failed = false;
    breaks->marked_kinds = 0;
}

void breaks_free(Breaks *breaks) {
    for (int kind = 0; kind < BREAK_KIND_COUNT; kind++)
        if (breaks->iterators[kind])
            ubrk_close(breaks->iterators[kind]);
    utext_close(breaks->reader);
    vec_free(&breaks->marks);
}

bool breaks_succeeded(const Breaks *breaks, Error *error) {
    return !breaks->failed ||
           FAIL(error, "could not find the text's breaks: out of memory, or ICU has no data");
}

static UBreakIterator *iterator_for(Breaks *breaks, BreakKind kind, UErrorCode *status) {
    static const UBreakIteratorType types[] = {UBRK_CHARACTER, UBRK_WORD, UBRK_LINE, UBRK_SENTENCE};
    const char *language = kind == BREAK_CHARACTER ? "" : breaks->language;
    UBreakIterator **iterator = &breaks->iterators[kind];
    char *opened_for = breaks->iterator_languages[kind];
    if (*iterator && strcmp(opened_for, language) == 0)
        return *iterator;
    if (*iterator)
        ubrk_close(*iterator);
    snprintf(opened_for, sizeof breaks->iterator_languages[kind], "%s", language);

    /* Only the well-formed start of a tag counts. */
    char locale[ULOC_FULLNAME_CAPACITY] = "";
    uloc_forLanguageTag(language, locale, sizeof locale - 1, &(int32_t){0}, &(UErrorCode){U_ZERO_ERROR});
    return *iterator = ubrk_open(types[kind], locale, NULL, 0, status);
}

static bool mark(Breaks *breaks, BreakKind kind) {
    size_t length = breaks->end - breaks->start;
    if (!breaks->marked_kinds) {
        Error unused;
        if (!vec_reserve(&breaks->marks, length + 1, &unused))
            return false;
        memset(breaks->marks.items, 0, length + 1);
    }
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *iterator = iterator_for(breaks, kind, &status);
    breaks->reader = utext_openUTF8(breaks->reader, breaks->text + breaks->start, (int64_t)length, &status);
    if (U_FAILURE(status))
        return false;
    ubrk_setUText(iterator, breaks->reader, &status);
    if (U_FAILURE(status))
        return false;
    for (int32_t at; (at = ubrk_next(iterator)) != UBRK_DONE;)
        breaks->marks.items[at] |= 1 << kind;
    breaks->marked_kinds |= 1 << kind;
    return true;
}

/* Latin, Greek and Cyrillic letters, punctuation, kana, ideographs: none joins a neighbour like itself. */
static bool stands_alone(uint32_t c) {
    return c < 0x300 || (c >= 0x370 && c <= 0x482) || (c >= 0x2010 && c <= 0x2027) ||
           (c >= 0x3000 && c <= 0x3029) || (c >= 0x3041 && c <= 0x3096) || (c >= 0x30A0 && c <= 0x30FF) ||
           (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0xFF01 && c <= 0xFF5E);
}

/* The classes of UAX #29, grouped by what can be said of them without more context. */
typedef enum { ALONE, JOINS_BACK, ANY_OTHER } CharacterClass;

static CharacterClass character_class(uint32_t c) {
    if (stands_alone(c))
        return ALONE;
    switch (u_getIntPropertyValue((UChar32)c, UCHAR_GRAPHEME_CLUSTER_BREAK)) {
    case U_GCB_OTHER:
    case U_GCB_LV:
    case U_GCB_LVT: return ALONE;
    case U_GCB_EXTEND:
    case U_GCB_SPACING_MARK: return JOINS_BACK;
    default: return ANY_OTHER;
    }
}

static Verdict character_verdict(uint32_t before, uint32_t after) {
    CharacterClass first = character_class(before), second = character_class(after);
    if (first == ALONE && second == ALONE)
        return before == '\r' && after == '\n' ? NO_BREAK : BREAK;
    /* A virama joins the consonant after it, and nothing joins a control. */
    if (first == JOINS_BACK && stands_alone(after))
        return BREAK;
    return first != ANY_OTHER && second == JOINS_BACK && before > SOFT_HYPHEN ? NO_BREAK : UNSURE;
}

/* The classes of UAX #14, grouped by what can be said of them without more context. */
typedef enum { OTHER, LETTER, IDEOGRAPH, SPACE, OPENER, CLOSER, INFIX, QUOTE } LineClass;

static LineClass line_class(uint32_t c) {
    if ((c | 0x20) - 'a' < 26)
        return LETTER;
    if (c == ' ')
        return SPACE;
    switch (u_getIntPropertyValue((UChar32)c, UCHAR_LINE_BREAK)) {
    case U_LB_ALPHABETIC:
    case U_LB_HEBREW_LETTER:
    case U_LB_NUMERIC: return LETTER;
    case U_LB_IDEOGRAPHIC:
    case U_LB_H2:
    case U_LB_H3: return IDEOGRAPH;
    case U_LB_OPEN_PUNCTUATION: return OPENER;
    case U_LB_CLOSE_PUNCTUATION:
    case U_LB_CLOSE_PARENTHESIS:
    case U_LB_EXCLAMATION: return CLOSER;
    case U_LB_INFIX_NUMERIC: return INFIX;
    default: return c == '"' || c == '\'' ? QUOTE : OTHER;
    }
}

static Verdict verdict_after_spaces(const Breaks *breaks, uint32_t at) {
    while (at > breaks->start) {
        LineClass before = line_class(utf8_previous(breaks->text, breaks->start, &at));
        if (before != SPACE)
            return before == OTHER || before == OPENER ? UNSURE : BREAK;
    }
    return UNSURE;
}

static Verdict line_verdict(const Breaks *breaks, uint32_t at, uint32_t first, uint32_t second) {
    LineClass before = line_class(first), after = line_class(second);
    if (before == OTHER || after == OTHER)
        return UNSURE;
    if (before == SPACE && after != SPACE)
        return after == LETTER || after == IDEOGRAPH ? verdict_after_spaces(breaks, at) : UNSURE;
    if (after == SPACE || after == CLOSER || after == INFIX || after == QUOTE || before == OPENER ||
        before == QUOTE || (before == LETTER && after == LETTER))
        return NO_BREAK;
    return after == IDEOGRAPH && (before == IDEOGRAPH || before == CLOSER) ? BREAK : UNSURE;
}

bool breaks_at(Breaks *breaks, BreakKind kind, uint32_t at) {
    if (!(breaks->marked_kinds & 1 << kind)) {
        uint32_t before = utf8_before(breaks->text, breaks->start, at);
        uint32_t after = utf8_at(breaks->text, at, breaks->end);
        Verdict verdict = UNSURE;
        if (kind == BREAK_CHARACTER)
            verdict = character_verdict(before, after);
        else if (kind == BREAK_LINE && !breaks->tailored)
            verdict = line_verdict(breaks, at, before, after);
        if (verdict != UNSURE)
            return verdict == BREAK;
        breaks->failed = breaks->failed || !mark(breaks, kind);
        if (breaks->failed)
            return true;
    }
    return breaks->marks.items[at - breaks->start] & 1 << kind;
}

uint32_t breaks_next(Breaks *breaks, BreakKind kind, uint32_t at) {
    do
        utf8_next(breaks->text, &at, breaks->end);
    while (at < breaks->end && !breaks_at(breaks, kind, at));
    return at;
}

uint32_t breaks_previous(Breaks *breaks, BreakKind kind, uint32_t floor, uint32_t at) {
    while (at > floor) {
        utf8_previous(breaks->text, floor, &at);
        if (at > floor && breaks_at(breaks, kind, at))
            break;
    }
    return at;
}
