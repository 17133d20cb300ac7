#include "text/unicode/bidi.h"

#include "base/routes.h"
#include "text/unicode/properties.h"
#include "text/unicode/spans.h"
#include "text/unicode/utf8.h"

#include <unicode/ubidi.h>
#include <unicode/utf16.h>

_Static_assert(LEVEL_OF_FIRST_LETTER == UBIDI_DEFAULT_LTR, "one value serves both routes");

enum { MOST_BRACKETS = 256, FIRST_STRONG_ISOLATE = 0x2068, POP_ISOLATE = 0x2069, WORD_JOINER = 0x2060 };

/* ICU searches every bracket since the outermost unclosed one for each neutral character. To keep that
 * linear, it is shown only so many; the standard itself gives up at a depth of 63. */
typedef struct {
    UChar32 closers[MOST_BRACKETS];
    int depth, shown;
} Brackets;

static bool is_one_bracket_too_many(Brackets *brackets, UChar32 c) {
    if (brackets->depth && c == brackets->closers[brackets->depth - 1]) {
        if (!--brackets->depth)
            brackets->shown = 0;
    } else if (u_getIntPropertyValue(c, UCHAR_BIDI_PAIRED_BRACKET_TYPE) == U_BPT_OPEN) {
        if (brackets->shown == MOST_BRACKETS)
            return true;
        brackets->shown++;
        brackets->closers[brackets->depth++] = u_getBidiPairedBracket(c);
    }
    return false;
}

/* Writes the UTF-16 that ICU is shown: the paragraph, with an isolate round each inserted value. */
typedef struct {
    Bidi *bidi;
    uint32_t at;
    Brackets brackets;
    uint32_t depth;                   /* of inserted values */
    uint32_t unclosed[UINT8_MAX + 1]; /* at each depth, the text's own isolates that are open */
} Transcript;

static bool put(Transcript *transcript, UChar32 c, Error *error) {
    Bidi *bidi = transcript->bidi;
    if (!vec_reserve(&bidi->units, U16_MAX_LENGTH, error) ||
        !vec_reserve(&bidi->unit_ends, U16_MAX_LENGTH, error))
        return false;
    U16_APPEND_UNSAFE(bidi->units.items, bidi->units.count, c);
    while (bidi->unit_ends.count < bidi->units.count)
        bidi->unit_ends.items[bidi->unit_ends.count++] = transcript->at;
    return true;
}

/* A value can neither close the isolate that it is in, nor leave one of its own open. */
static UChar32 shown_character(Transcript *transcript, UChar32 c) {
    uint32_t *unclosed = &transcript->unclosed[transcript->depth];
    switch (properties_of((uint32_t)c).direction) {
    case U_BLOCK_SEPARATOR: return '\t'; /* a control that ends no line, and so no paragraph */
    case U_OTHER_NEUTRAL: return is_one_bracket_too_many(&transcript->brackets, c) ? '!' : c;
    case U_FIRST_STRONG_ISOLATE:
    case U_LEFT_TO_RIGHT_ISOLATE:
    case U_RIGHT_TO_LEFT_ISOLATE: ++*unclosed; return c;
    case U_POP_DIRECTIONAL_ISOLATE:
        if (!*unclosed)
            return transcript->depth ? WORD_JOINER : c;
        --*unclosed;
        return c;
    default: return c;
    }
}

/* Leaves the values that are deeper than `kept`, then enters new ones down to `depth`. */
static bool change_depth(Transcript *transcript, uint32_t kept, uint32_t depth, Error *error) {
    for (; transcript->depth > kept; transcript->depth--)
        for (uint32_t i = 0; i <= transcript->unclosed[transcript->depth]; i++)
            if (!put(transcript, POP_ISOLATE, error))
                return false;
    while (transcript->depth < depth) {
        transcript->unclosed[++transcript->depth] = 0;
        if (!put(transcript, FIRST_STRONG_ISOLATE, error))
            return false;
    }
    return true;
}

/* The outermost `bare_depth` values get no isolate. */
static bool transcribe(Bidi *bidi, const Content *content, uint32_t start, uint32_t end, uint32_t bare_depth,
                       Error *error) {
    Transcript transcript; /* its arrays are not zeroed */
    transcript.bidi = bidi;
    transcript.at = start;
    transcript.brackets.depth = transcript.brackets.shown = 0;
    transcript.depth = bare_depth;
    transcript.unclosed[bare_depth] = 0;
    bidi->units.count = bidi->unit_ends.count = 0;
    for (uint32_t index = content_span_at(content, start); transcript.at < end; index++) {
        uint32_t span_end = end;
        if (content->span_count) {
            const Span *span = &content->spans[index];
            span_end = span->end < end ? span->end : end;
            uint32_t kept =
                transcript.at == start ? bare_depth : (uint32_t)(span->isolate_depth - span->isolates_opened);
            if (!change_depth(&transcript, kept, span->isolate_depth, error))
                return false;
        }
        while (transcript.at < span_end) {
            UChar32 c = (UChar32)utf8_next(content->text, &transcript.at, end);
            if (!put(&transcript, shown_character(&transcript, c), error))
                return false;
        }
    }
    return true;
}

/* How many values hold all of a paragraph, and the most that hold any part of it. */
typedef struct {
    uint32_t around, deepest;
} ValueDepths;

static ValueDepths value_depths(const Content *content, uint32_t start, uint32_t end) {
    if (!content->span_count)
        return (ValueDepths){0};
    const Span *span = &content->spans[content_span_at(content, start)];
    ValueDepths depths = {span->isolate_depth, span->isolate_depth};
    while (span++->end < end) {
        uint32_t kept = span->isolate_depth - span->isolates_opened;
        depths.around = kept < depths.around ? kept : depths.around;
        depths.deepest = span->isolate_depth > depths.deepest ? span->isolate_depth : depths.deepest;
    }
    return depths;
}

static bool resolve_with_icu(Bidi *bidi, const Content *content, uint32_t start, uint32_t end,
                             uint32_t bare_depth, Error *error) {
    if (!bidi->resolver && !(bidi->resolver = ubidi_open()))
        return FAIL_MEMORY(error);
    if (!transcribe(bidi, content, start, end, bare_depth, error))
        return false;
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(bidi->resolver, bidi->units.items, (int32_t)bidi->units.count, bidi->level, NULL, &status);
    const UBiDiLevel *levels = ubidi_getLevels(bidi->resolver, &status);
    if (U_FAILURE(status))
        return FAIL_MEMORY(error);
    bidi->level = ubidi_getParaLevel(bidi->resolver);
    /* Of the units that stand for no text, only the lowest level between two characters can matter. */
    uint8_t gap_level = UINT8_MAX;
    for (size_t i = 0; i < bidi->units.count; i++) {
        if (bidi->unit_ends.items[i] == start) {
            gap_level = levels[i] < gap_level ? levels[i] : gap_level;
            continue;
        }
        LevelRuns *runs = &bidi->runs;
        if (!vec_reserve(runs, 2, error))
            return false;
        if (runs->count && gap_level < levels[i] && gap_level < runs->items[runs->count - 1].level)
            level_runs_add(runs, start, gap_level);
        start = bidi->unit_ends.items[i];
        level_runs_add(runs, start, levels[i]);
        gap_level = UINT8_MAX;
    }
    return true;
}

bool bidi_resolve(Bidi *bidi, const Content *content, uint32_t start, uint32_t end, Direction direction,
                  Error *error) {
    /* A value that is the whole paragraph gives it its direction. Any other has no say in that. */
    ValueDepths depths = value_depths(content, start, end);
    uint32_t bare_depth = direction == DIRECTION_AUTO ? depths.around : 0;
    bidi->level = direction == DIRECTION_AUTO ? LEVEL_OF_FIRST_LETTER : direction == DIRECTION_RTL;
    bidi->runs.count = 0;
    if (depths.deepest == bare_depth && route_is_open(ROUTE_SIMPLE_BIDI) &&
        bidi_resolve_simple(content->text, start, end, &bidi->level, &bidi->runs))
        route_note(ROUTE_SIMPLE_BIDI);
    else if (!resolve_with_icu(bidi, content, start, end, bare_depth, error))
        return false;
    bidi->levels = bidi->runs.items;
    return true;
}

bool bidi_mirror(Bidi *bidi, const char *text, uint32_t start, uint32_t end, Error *error) {
    bidi->level = 1;
    bidi->runs.count = 0;
    for (uint32_t at = start; at < end;) {
        bool is_digit = u_isdigit((UChar32)utf8_next(text, &at, end));
        if (!vec_reserve(&bidi->runs, 1, error))
            return false;
        level_runs_add(&bidi->runs, at, is_digit ? 2 : 1);
    }
    bidi->levels = bidi->runs.items;
    return true;
}

void bidi_free(Bidi *bidi) {
    if (bidi->resolver)
        ubidi_close(bidi->resolver);
    vec_free(&bidi->runs);
    vec_free(&bidi->units);
    vec_free(&bidi->unit_ends);
    *bidi = (Bidi){0};
}
