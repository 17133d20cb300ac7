/* The rules are numbered as in UAX #9. */
#include "text/unicode/bidi_simple.h"

#include "text/unicode/properties.h"
#include "text/unicode/utf8.h"

enum { MOST_CLASS_RUNS = 256, ZERO_WIDTH_NON_JOINER = 0x200C, ZERO_WIDTH_JOINER = 0x200D };

enum {
    L = U_LEFT_TO_RIGHT,
    R = U_RIGHT_TO_LEFT,
    AL = U_RIGHT_TO_LEFT_ARABIC,
    EN = U_EUROPEAN_NUMBER,
    ES = U_EUROPEAN_NUMBER_SEPARATOR,
    ET = U_EUROPEAN_NUMBER_TERMINATOR,
    AN = U_ARABIC_NUMBER,
    CS = U_COMMON_NUMBER_SEPARATOR,
    WS = U_WHITE_SPACE_NEUTRAL,
    ON = U_OTHER_NEUTRAL,
    NSM = U_DIR_NON_SPACING_MARK,
};

enum {
    STRONG = U_MASK(L) | U_MASK(R) | U_MASK(AL),
    NUMBERS = U_MASK(EN) | U_MASK(AN),
    HANDLED = STRONG | NUMBERS | U_MASK(ES) | U_MASK(ET) | U_MASK(CS) | U_MASK(WS) | U_MASK(ON),
};

/* Neighbouring characters of one class. */
typedef struct {
    uint32_t end;
    uint8_t class;
    bool is_single;
} ClassRun;

/* Returns how many runs there are, or 0 for text that is not simple. A mark takes the class before it (W1),
 * and a joiner is passed over (X9). */
static int read_classes(const char *text, uint32_t at, uint32_t end, ClassRun *runs) {
    int count = 0, class = -1;
    while (at < end) {
        uint32_t c = utf8_next(text, &at, end);
        Properties properties = properties_of(c);
        if (UNLIKELY(properties.flags & CHARACTER_CLOSES_PAIR))
            return 0;
        if (properties.direction == class || (properties.direction == NSM && count)) {
            runs[count - 1].is_single = false;
        } else if (U_MASK(properties.direction) & HANDLED && count < MOST_CLASS_RUNS) {
            class = properties.direction;
            runs[count++] = (ClassRun){.class = properties.direction, .is_single = true};
        } else if (!count || (c != ZERO_WIDTH_NON_JOINER && c != ZERO_WIDTH_JOINER)) {
            return 0;
        }
        runs[count - 1].end = at;
    }
    return count;
}

/* P2 and P3. */
static uint8_t level_of_first_letter(const ClassRun *runs, int count) {
    for (int i = 0; i < count; i++)
        if (U_MASK(runs[i].class) & STRONG)
            return runs[i].class != L;
    return 0;
}

/* W2 and W3: digits after Arabic letters are Arabic numbers. */
static void resolve_arabic(ClassRun *runs, int count) {
    bool after_arabic = false;
    for (ClassRun *run = runs; run < runs + count; run++) {
        if (U_MASK(run->class) & STRONG)
            after_arabic = run->class == AL;
        if (after_arabic && (run->class == AL || run->class == EN))
            run->class = run->class == AL ? R : AN;
    }
}

/* W4 and W5: a separator between numbers, and a sign such as % beside one, become part of it. */
static void join_numbers(ClassRun *runs, int count) {
    for (int i = 1; i + 1 < count; i++) {
        uint8_t class = runs[i].class, around = runs[i - 1].class;
        if (runs[i].is_single && around == runs[i + 1].class &&
            ((around == EN && (class == ES || class == CS)) || (around == AN && class == CS)))
            runs[i].class = around;
    }
    for (int i = 0; i < count; i++)
        if (runs[i].class == ET &&
            ((i && runs[i - 1].class == EN) || (i + 1 < count && runs[i + 1].class == EN)))
            runs[i].class = EN;
}

/* W7, then N1 and N2 for whatever is neither a letter nor a number, then I1 and I2. */
static void add_levels(const ClassRun *runs, int count, uint8_t level, LevelRuns *levels) {
    bool last_letter_is_rtl = level, before_is_rtl = level, follows_neutrals = false;
    for (int i = 0; i < count; i++) {
        uint8_t class = runs[i].class == EN && !last_letter_is_rtl ? L : runs[i].class;
        if (!(U_MASK(class) & (STRONG | NUMBERS))) {
            follows_neutrals = true;
            continue;
        }
        bool is_rtl = class != L;
        if (follows_neutrals)
            level_runs_add(levels, runs[i - 1].end, is_rtl != before_is_rtl ? level : is_rtl ? 1 : 2 * level);
        level_runs_add(levels, runs[i].end, class == R ? 1 : class == L ? 2 * level : 2);
        if (U_MASK(class) & STRONG)
            last_letter_is_rtl = is_rtl;
        before_is_rtl = is_rtl;
        follows_neutrals = false;
    }
    if (follows_neutrals)
        level_runs_add(levels, runs[count - 1].end, level);
}

bool bidi_resolve_simple(const char *text, uint32_t start, uint32_t end, uint8_t *level, LevelRuns *runs) {
    ClassRun classes[MOST_CLASS_RUNS];
    int count = read_classes(text, start, end, classes);
    Error unused; /* the caller's other route reports it */
    if (!count || !vec_reserve(runs, count, &unused))
        return false;
    if (*level == LEVEL_OF_FIRST_LETTER)
        *level = level_of_first_letter(classes, count);
    resolve_arabic(classes, count);
    join_numbers(classes, count);
    add_levels(classes, count, *level, runs);
    return true;
}
