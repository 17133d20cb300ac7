#include "text/unicode/hyphenation_file.h"

#include "base/hash.h"
#include "base/map.h"

#include <hyphen.h>
#include <string.h>
#include <unicode/ucnv.h>

enum { LONGEST_RULE = MAX_CHARS - 3, MOST_UTF8_GROWTH = 3 };

typedef struct {
    const char *start;
    size_t length;
} FileLine;

static bool starts_with(FileLine line, const char *prefix) {
    return line.length >= strlen(prefix) && memcmp(line.start, prefix, strlen(prefix)) == 0;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

/* Takes a line from the front of `rest`, without the blanks at its ends. */
static FileLine take_line(FileLine *rest) {
    FileLine line = {rest->start, 0};
    while (line.length < rest->length && line.start[line.length] != '\n' && line.start[line.length] != '\r')
        line.length++;
    size_t taken = line.length + (line.length < rest->length);
    taken += taken < rest->length && line.start[line.length] == '\r' && line.start[taken] == '\n';
    *rest = (FileLine){rest->start + taken, rest->length - taken};
    while (line.length && is_blank(line.start[line.length - 1]))
        line.length--;
    while (line.length && is_blank(*line.start))
        line = (FileLine){line.start + 1, line.length - 1};
    return line;
}

/* The first line names the encoding of the others. A byte order mark overrules it. */
static UConverter *open_encoding(FileLine *rest, Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    bool has_mark = starts_with(*rest, "\xEF\xBB\xBF");
    FileLine line = take_line(rest);
    if (starts_with(line, "microsoft-"))
        line = (FileLine){line.start + strlen("microsoft-"), line.length - strlen("microsoft-")};
    char name[32] = "UTF-8";
    if (!has_mark)
        snprintf(name, sizeof name, "%.*s", (int)line.length, line.start);
    /* Only a known name goes on, since ICU takes any other for a file's. */
    UConverter *converter = ucnv_countAliases(name, &status) ? ucnv_open(name, &status) : NULL;
    if (!converter)
        return FAIL_NULL(error,
                         status == U_MEMORY_ALLOCATION_ERROR
                             ? "out of memory"
                             : "it is no hyphenation dictionary: its first line must name an encoding, "
                               "such as UTF-8 or ISO8859-1");
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    return converter;
}

static bool is_setting(FileLine line) {
    static const char *const names[] = {
        "LEFTHYPHENMIN ",          "RIGHTHYPHENMIN ", "COMPOUNDLEFTHYPHENMIN ",
        "COMPOUNDRIGHTHYPHENMIN ", "NOHYPHEN ",       "NEXTLEVEL"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (starts_with(line, names[i]))
            return true;
    return false;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Cuts the pattern at its end, and tells whether it allows any break. A pattern such as "c1k/k=k" changes the
 * spelling at its break, which layout cannot do, so it is made to forbid that break. */
static bool trim_pattern(char *pattern, size_t *length) {
    size_t end = strcspn(pattern, "/ \t");
    bool respells = pattern[end] == '/', breaks = false;
    for (size_t i = 0; i < end; i++) {
        bool allows = is_digit(pattern[i]) && pattern[i] & 1;
        if (allows && respells)
            pattern[i] = '8';
        breaks |= allows && !respells;
    }
    *length = end;
    return breaks;
}

static bool add_line(PatternText *patterns, const char *line, size_t length, Error *error) {
    if (!vec_reserve(patterns, length + 1, error))
        return false;
    memcpy(patterns->items + patterns->count, line, length);
    patterns->count += length;
    patterns->items[patterns->count++] = '\n';
    return true;
}

/* libhyphen lets a rule replace an earlier one for the same letters, and leaks that one, so it is made a
 * comment. `starts` has the place of each rule of this level. */
static bool add_rule(PatternText *patterns, Map *starts, FileLine rule, Error *error) {
    char letters[LONGEST_RULE];
    size_t count = 0, length = starts_with(rule, "NOHYPHEN ") ? strlen("NOHYPHEN ") : rule.length;
    for (size_t i = 0; i < length; i++)
        if (!is_digit(rule.start[i]))
            letters[count++] = rule.start[i];
    uint64_t key = hash_bytes(0, letters, count) >> 1;
    const uint64_t *earlier = map_find(starts, key);
    if (earlier)
        patterns->items[*earlier] = '%';
    return map_put(starts, key, patterns->count, error) && add_line(patterns, rule.start, rule.length, error);
}

static bool has_control(FileLine line) {
    for (size_t i = 0; i < line.length; i++)
        if ((unsigned char)line.start[i] < ' ' && line.start[i] != '\t')
            return true;
    return false;
}

static bool add_rules(UConverter *converter, FileLine rest, PatternText *patterns, Map *starts,
                      Error *error) {
    bool breaks = false, has_levels = false;
    for (int number = 2; rest.length; number++) {
        FileLine line = take_line(&rest);
        if (has_control(line))
            return FAIL(error, "line %d is not text", number);
        if (!line.length || *line.start == '%' || *line.start == '#')
            continue;
        char rule[MAX_CHARS * MOST_UTF8_GROWTH + 1];
        UErrorCode status = U_ZERO_ERROR;
        if (line.length > MAX_CHARS)
            return FAIL(error, "line %d is longer than the limit of %d bytes", number, MAX_CHARS);
        size_t length = (size_t)ucnv_toAlgorithmic(UCNV_UTF8, converter, rule, sizeof rule, line.start,
                                                   (int32_t)line.length, &status);
        if (status == U_MEMORY_ALLOCATION_ERROR)
            return FAIL_MEMORY(error);
        if (U_FAILURE(status))
            return FAIL(error, "line %d is not in the encoding that the first line names", number);
        if (starts_with(line, "NEXTLEVEL") && has_levels)
            return FAIL(error, "line %d is a second NEXTLEVEL", number);
        if (starts_with(line, "NEXTLEVEL")) {
            has_levels = true;
            map_clear(starts);
        }
        if (!is_setting(line))
            breaks |= trim_pattern(rule, &length);
        /* libhyphen passes over a longer rule too, but prints a warning. */
        if (length <= LONGEST_RULE && strspn(rule, "0123456789") < length &&
            !add_rule(patterns, starts, (FileLine){rule, length}, error))
            return false;
    }
    return breaks || FAIL(error, "it has no hyphenation patterns");
}

bool hyphenation_file_read(const char *bytes, size_t size, PatternText *patterns, Error *error) {
    if (size > MAX_HYPHENATION_BYTES)
        return FAIL(error, "it is larger than the limit of %d MiB", MAX_HYPHENATION_BYTES >> 20);
    FileLine rest = {bytes, size};
    UConverter *converter = open_encoding(&rest, error);
    Map starts = {0};
    bool read = converter && add_line(patterns, "UTF-8", strlen("UTF-8"), error) &&
                add_rules(converter, rest, patterns, &starts, error);
    map_free(&starts);
    ucnv_close(converter);
    return read;
}
