#include "text/unicode/line_rules.h"

#include "text/unicode/characters.h"
#include "text/unicode/properties.h"
#include "text/unicode/utf8.h"

/* The classes of UAX #14, grouped by what can be said of them without more context. */
typedef enum { OTHER, LETTER, IDEOGRAPH, SPACE, OPENER, CLOSER, INFIX, QUOTE } LineClass;

static LineClass line_class(uint32_t c) {
    switch (properties_of(c).line_break) {
    case U_LB_SPACE: return SPACE;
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

static Verdict verdict_after_spaces(const char *text, uint32_t start, uint32_t at) {
    while (at > start) {
        LineClass before = line_class(utf8_previous(text, start, &at));
        if (before != SPACE)
            return before == OTHER || before == OPENER ? UNSURE : BREAK;
    }
    return UNSURE;
}

Verdict line_verdict(const char *text, uint32_t start, uint32_t end, uint32_t at) {
    LineClass before = line_class(utf8_before(text, start, at)), after = line_class(utf8_at(text, at, end));
    if (before == OTHER || after == OTHER)
        return UNSURE;
    if (before == SPACE && after != SPACE)
        return after == LETTER || after == IDEOGRAPH ? verdict_after_spaces(text, start, at) : UNSURE;
    if (after == SPACE || after == CLOSER || after == INFIX || after == QUOTE || before == OPENER ||
        before == QUOTE || (before == LETTER && after == LETTER))
        return NO_BREAK;
    return after == IDEOGRAPH && (before == IDEOGRAPH || before == CLOSER) ? BREAK : UNSURE;
}

#define LINE_CLASS(name) (UINT64_C(1) << U_LB_##name)
#define LINE_ENDS                                                                                            \
    (LINE_CLASS(MANDATORY_BREAK) | LINE_CLASS(CARRIAGE_RETURN) | LINE_CLASS(LINE_FEED) |                     \
     LINE_CLASS(NEXT_LINE))

static bool is_of(uint32_t c, uint64_t classes) {
    return classes >> properties_of(c).line_break & 1;
}

/* French typists also put thin spaces inside quotation marks. */
static bool is_gap(uint32_t c) {
    return is_hanging_space(c) && c != '\t' && c != ZERO_WIDTH_SPACE;
}

static bool is_quote(uint32_t c, UCharCategory side) {
    return is_of(c, LINE_CLASS(QUOTATION)) && u_charType((UChar32)c) == (int8_t)side;
}

/* Languages differ in which mark opens, so its place among its neighbours decides. */
static bool may_stand_beside_quotation(uint32_t c, uint64_t more_classes) {
    return is_hanging_space(c) ||
           is_of(c, LINE_ENDS | LINE_CLASS(QUOTATION) | LINE_CLASS(GLUE) | more_classes);
}

bool line_strands_quote(const char *text, uint32_t start, uint32_t end, uint32_t at) {
    const uint64_t after_closing = LINE_CLASS(WORD_JOINER) | LINE_CLASS(CLOSE_PUNCTUATION) |
                                   LINE_CLASS(CLOSE_PARENTHESIS) | LINE_CLASS(EXCLAMATION) |
                                   LINE_CLASS(INFIX_NUMERIC) | LINE_CLASS(BREAK_SYMBOLS) |
                                   LINE_CLASS(INSEPARABLE);
    uint32_t left = at, right = at, before = utf8_previous(text, start, &left);
    if (!is_gap(before))
        return false;
    while (is_gap(before) && left > start)
        before = utf8_previous(text, start, &left);
    if (is_quote(before, U_INITIAL_PUNCTUATION) &&
        (left == start ||
         may_stand_beside_quotation(utf8_before(text, start, left), LINE_CLASS(OPEN_PUNCTUATION))))
        return true;
    return before != ZERO_WIDTH_SPACE && is_quote(utf8_next(text, &right, end), U_FINAL_PUNCTUATION) &&
           (right == end || may_stand_beside_quotation(utf8_at(text, right, end), after_closing));
}

static bool is_east_asian_letter(uint32_t c) {
    return script_is_east_asian(properties_of(c).script) || (is_cjk(c) && u_isalnum((UChar32)c));
}

/* Full-width punctuation holds a space of its own. */
static bool is_wide(uint32_t c, uint64_t classes) {
    return is_cjk(c) && is_of(c, classes);
}

bool line_splits_word(const char *text, uint32_t start, uint32_t end, uint32_t at) {
    const uint64_t parting = LINE_ENDS | LINE_CLASS(HYPHEN) | LINE_CLASS(BREAK_AFTER) |
                             LINE_CLASS(BREAK_BOTH) | LINE_CLASS(CONTINGENT_BREAK) | LINE_CLASS(INSEPARABLE);
    uint32_t after = utf8_at(text, at, end), before;
    do
        before = utf8_previous(text, start, &at);
    while (at > start && properties_of(before).flags & CHARACTER_MARK);
    return (is_east_asian_letter(before) || is_east_asian_letter(after)) && !is_hanging_space(before) &&
           !is_of(before, parting) &&
           !is_wide(before, LINE_CLASS(CLOSE_PUNCTUATION) | LINE_CLASS(EXCLAMATION)) &&
           !is_wide(after, LINE_CLASS(OPEN_PUNCTUATION));
}
