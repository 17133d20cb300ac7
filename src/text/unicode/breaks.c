#include "text/unicode/breaks.h"

#include "text/unicode/characters.h"
#include "text/unicode/language.h"
#include "text/unicode/line_rules.h"
#include "text/unicode/properties.h"
#include "text/unicode/spans.h"
#include "text/unicode/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <unicode/ubrk.h>

void breaks_start(Breaks *breaks, const char *text, uint32_t start, uint32_t end, const char *language) {
    breaks->text = text;
    breaks->start = start;
    breaks->end = end;
    breaks->language = language;
    breaks->word_break = WORD_BREAK_AUTO;
    breaks->content = NULL;
    breaks->failed = false;
    breaks->marked_kinds = 0;
}

static void close_iterator(KeptIterator *iterator) {
    if (iterator->icu)
        ubrk_close(iterator->icu);
    iterator->icu = NULL;
}

static void close_iterators(Breaks *breaks) {
    for (int i = 0; i < KEPT_BREAK_ITERATORS; i++)
        close_iterator(&breaks->iterators[i]);
    breaks->reader = utext_close(breaks->reader);
}

void breaks_free(Breaks *breaks) {
    close_iterators(breaks);
    vec_free(&breaks->marks);
}

bool breaks_succeeded(const Breaks *breaks, Error *error) {
    return !breaks->failed ||
           FAIL(error, "could not find the text's breaks: out of memory, or ICU has no data");
}

static const char *language_at(const Breaks *breaks, uint32_t at) {
    return breaks->content ? content_language_at(breaks->content, at, breaks->language) : breaks->language;
}

/* For Japanese and Korean, ICU's default lets small kana and the long vowel mark start a line. */
static void ask_for_strict_lines(IcuLocale *locale, UErrorCode *status) {
    char given[16];
    if (!uloc_getKeywordValue(locale->id, "lb", given, sizeof given, &(UErrorCode){U_ZERO_ERROR}))
        uloc_setKeywordValue("lb", "strict", locale->id, sizeof locale->id, status);
}

static UBreakIterator *iterator_for(Breaks *breaks, BreakKind kind, const char *language,
                                    UErrorCode *status) {
    static const UBreakIteratorType types[] = {UBRK_CHARACTER, UBRK_WORD, UBRK_LINE, UBRK_SENTENCE};
    for (KeptIterator *kept = breaks->iterators; kept < breaks->iterators + KEPT_BREAK_ITERATORS; kept++)
        if (kept->icu && kept->kind == kind && strcmp(kept->language, language) == 0)
            return kept->icu;
    KeptIterator *iterator = &breaks->iterators[breaks->next_iterator++ % KEPT_BREAK_ITERATORS];
    close_iterator(iterator);
    iterator->kind = kind;
    snprintf(iterator->language, sizeof iterator->language, "%s", language);
    IcuLocale locale = language_locale(language);
    if (kind == BREAK_LINE && *language)
        ask_for_strict_lines(&locale, status);
    return iterator->icu = ubrk_open(types[kind], locale.id, NULL, 0, status);
}

/* Marks the breaks in [from, to), which is in one language. ICU sees the whole paragraph around it. */
static bool mark_range(Breaks *breaks, BreakKind kind, uint32_t from, uint32_t to) {
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *iterator =
        iterator_for(breaks, kind, kind == BREAK_CHARACTER ? "" : language_at(breaks, from), &status);
    breaks->reader =
        utext_openUTF8(breaks->reader, breaks->text + breaks->start, breaks->end - breaks->start, &status);
    if (U_SUCCESS(status))
        ubrk_setUText(iterator, breaks->reader, &status);
    if (U_FAILURE(status))
        return false;
    int32_t first = (int32_t)(from - breaks->start), end = (int32_t)(to - breaks->start);
    for (int32_t at = first ? ubrk_following(iterator, first - 1) : ubrk_next(iterator);
         at != UBRK_DONE && at < end; at = ubrk_next(iterator))
        breaks->marks.items[at] |= 1 << kind;
    return true;
}

static bool try_marking(Breaks *breaks, BreakKind kind) {
    errno = 0;
    for (uint32_t from = breaks->start, to; from < breaks->end; from = to) {
        to = breaks->content && kind != BREAK_CHARACTER
                 ? content_language_end(breaks->content, from, breaks->end)
                 : breaks->end;
        if (!mark_range(breaks, kind, from, to) || errno == ENOMEM) {
            close_iterators(breaks);
            breaks->marked_kinds = 0;
            return false;
        }
    }
    breaks->marked_kinds |= 1 << kind;
    return true;
}

static bool mark(Breaks *breaks, BreakKind kind) {
    size_t length = breaks->end - breaks->start;
    Error unused;
    if (!vec_reserve(&breaks->marks, length, &unused))
        return false;
    for (int tries = 0; tries < TRIES_WITHOUT_MEMORY; tries++) {
        if (!breaks->marked_kinds)
            memset(breaks->marks.items, 0, length);
        if (try_marking(breaks, kind))
            return true;
    }
    return false;
}

/* The classes of UAX #29, grouped by what can be said of them without more context. */
typedef enum { ALONE, JOINS_BACK, ANY_OTHER } GraphemeClass;

static GraphemeClass grapheme_class(Properties properties) {
    if (properties_start_cluster(properties))
        return ALONE;
    return properties.grapheme == U_GCB_EXTEND || properties.grapheme == U_GCB_SPACING_MARK ? JOINS_BACK
                                                                                            : ANY_OTHER;
}

static Verdict character_verdict(const Breaks *breaks, uint32_t at) {
    Properties before = properties_of(utf8_before(breaks->text, breaks->start, at));
    Properties after = properties_of(utf8_at(breaks->text, at, breaks->end));
    GraphemeClass first = grapheme_class(before), second = grapheme_class(after);
    if (first == ANY_OTHER || second == ANY_OTHER)
        return UNSURE;
    if (second == JOINS_BACK)
        return NO_BREAK;
    /* A virama joins the consonant after it. */
    bool may_be_conjunct = first == JOINS_BACK && after.script != HB_SCRIPT_COMMON &&
                           after.script != HB_SCRIPT_LATIN && !script_is_east_asian(after.script);
    return may_be_conjunct ? UNSURE : BREAK;
}

static bool asks_for_own_rules(const char *language) {
    return *language && (strstr(language, "-u-") || strstr(language, "-U-"));
}

static Verdict verdict_of(const Breaks *breaks, BreakKind kind, uint32_t at) {
    if (kind == BREAK_CHARACTER)
        return character_verdict(breaks, at);
    return kind == BREAK_LINE && !asks_for_own_rules(language_at(breaks, at))
               ? line_verdict(breaks->text, breaks->start, breaks->end, at)
               : UNSURE;
}

static bool icu_breaks_at(Breaks *breaks, BreakKind kind, uint32_t at) {
    if (!(breaks->marked_kinds & 1 << kind)) {
        Verdict verdict = verdict_of(breaks, kind, at);
        if (verdict != UNSURE)
            return verdict == BREAK;
        breaks->failed = breaks->failed || !mark(breaks, kind);
        if (breaks->failed)
            return true;
    }
    return breaks->marks.items[at - breaks->start] & 1 << kind;
}

static bool keeps_words(const Breaks *breaks, uint32_t at) {
    return breaks->word_break == WORD_BREAK_AUTO ? language_is(language_at(breaks, at), "ko")
                                                 : breaks->word_break == WORD_BREAK_KEEP;
}

bool breaks_at(Breaks *breaks, BreakKind kind, uint32_t at) {
    if (!icu_breaks_at(breaks, kind, at))
        return false;
    return kind != BREAK_LINE ||
           !(line_strands_quote(breaks->text, breaks->start, breaks->end, at) ||
             (keeps_words(breaks, at) && line_splits_word(breaks->text, breaks->start, breaks->end, at)));
}

uint32_t breaks_next(Breaks *breaks, BreakKind kind, uint32_t at) {
    const unsigned char *bytes = (const unsigned char *)breaks->text + at;
    if (kind == BREAK_CHARACTER && at + 1 < breaks->end && (bytes[0] | bytes[1]) < 0x80 && bytes[0] != '\r')
        return at + 1;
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
