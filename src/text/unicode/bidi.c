#include "text/unicode/bidi.h"

#include "text/unicode/utf8.h"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

enum { FIRST_RTL_CHARACTER = 0x590, MOST_BRACKETS = 256 };

static bool has_rtl(const char *text, uint32_t at, uint32_t end) {
    const uint32_t reversing = U_MASK(U_RIGHT_TO_LEFT) | U_MASK(U_RIGHT_TO_LEFT_ARABIC) |
                               U_MASK(U_ARABIC_NUMBER) | U_MASK(U_RIGHT_TO_LEFT_EMBEDDING) |
                               U_MASK(U_RIGHT_TO_LEFT_OVERRIDE) | U_MASK(U_RIGHT_TO_LEFT_ISOLATE);
    while (at < end) {
        uint32_t c = utf8_next(text, &at, end);
        if (c >= FIRST_RTL_CHARACTER && U_MASK(u_charDirection((UChar32)c)) & reversing)
            return true;
    }
    return false;
}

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

static int32_t convert(uint16_t *units, const char *text, uint32_t at, uint32_t end) {
    Brackets brackets;
    brackets.depth = brackets.shown = 0;
    int32_t count = 0;
    while (at < end) {
        UChar32 c = (UChar32)utf8_next(text, &at, end);
        UCharDirection direction = u_charDirection(c);
        if (direction == U_BLOCK_SEPARATOR) /* a control that ends no line, and so no paragraph */
            c = '\t';
        else if (direction == U_OTHER_NEUTRAL && is_one_bracket_too_many(&brackets, c))
            c = '!';
        U16_APPEND_UNSAFE(units, count, c);
    }
    return count;
}

bool bidi_resolve(Bidi *bidi, const char *text, uint32_t start, uint32_t end, Direction direction,
                  Error *error) {
    static const UBiDiLevel asked[] = {[DIRECTION_AUTO] = UBIDI_DEFAULT_LTR, [DIRECTION_RTL] = 1};
    bidi->level = 0;
    bidi->levels = NULL;
    if (direction != DIRECTION_RTL && !has_rtl(text, start, end))
        return true;
    if (!bidi->resolver)
        bidi->resolver = ubidi_open();
    if (!bidi->resolver || !vec_reserve(&bidi->units, end - start, error))
        return FAIL_MEMORY(error);

    UErrorCode status = U_ZERO_ERROR;
    int32_t count = convert(bidi->units.items, text, start, end);
    ubidi_setPara(bidi->resolver, bidi->units.items, count, asked[direction], NULL, &status);
    bidi->levels = ubidi_getLevels(bidi->resolver, &status);
    bidi->level = ubidi_getParaLevel(bidi->resolver);
    return U_SUCCESS(status) || FAIL_MEMORY(error);
}

void bidi_free(Bidi *bidi) {
    if (bidi->resolver)
        ubidi_close(bidi->resolver);
    vec_free(&bidi->units);
    *bidi = (Bidi){0};
}
