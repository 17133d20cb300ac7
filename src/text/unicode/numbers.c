#include "text/unicode/numbers.h"

#include "text/unicode/language.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/unumberformatter.h>
#include <unicode/upluralrules.h>
#include <unicode/ures.h>
#include <unicode/ustring.h>

enum { KEPT_FORMATTERS = 8, SKELETON_SIZE = 160, MOST_UNITS = NUMBER_TEXT_SIZE / 3 };

typedef struct {
    NumberFormat format;
    UNumberFormatter *formatter;
    UPluralRules *rules; /* NULL until they are needed */
} Formatter;

struct Formatters {
    Formatter kept[KEPT_FORMATTERS];
    unsigned next;
    UFormattedNumber *result;
};

static void close_formatter(Formatter *formatter) {
    unumf_close(formatter->formatter);
    uplrules_close(formatter->rules);
    *formatter = (Formatter){0};
}

Formatters *formatters_create(Error *error) {
    return allocate(1, sizeof(Formatters), error);
}

void formatters_destroy(Formatters *formatters) {
    for (int i = 0; i < KEPT_FORMATTERS; i++)
        close_formatter(&formatters->kept[i]);
    unumf_closeResult(formatters->result);
    free(formatters);
}

/* For a language that it has no data for, ICU would use the system's locale. */
static IcuLocale known_locale(const char *language) {
    IcuLocale locale = language_locale(language);
    UErrorCode status = U_ZERO_ERROR;
    ures_close(ures_open(NULL, locale.id, &status));
    return status == U_USING_DEFAULT_WARNING ? (IcuLocale){""} : locale;
}

/* A skeleton is ICU's description of a format. */
static void write_skeleton(const NumberFormat *format, char skeleton[SKELETON_SIZE]) {
    static const char *const styles[] = {"", "percent scale/100", "compact-short"};
    static const char zeros[] = "00000000000000000000", hashes[] = "####################";
    _Static_assert(sizeof zeros > MAX_NUMBER_DIGITS && sizeof hashes > MAX_NUMBER_DIGITS,
                   "each must be as long as the longest number");
    int most = format->most_decimals < 0 && format->style == NUMBER_PERCENT ? 0 : format->most_decimals;
    int length =
        snprintf(skeleton, SKELETON_SIZE, "rounding-mode-half-up %s %s %s integer-width/*%.*s",
                 styles[format->style], format->ungrouped ? "group-off" : "",
                 format->always_signed ? "sign-except-zero" : "sign-negative", format->least_digits, zeros);
    if (most >= 0)
        snprintf(skeleton + length, (size_t)(SKELETON_SIZE - length), " .%.*s%.*s", format->least_decimals,
                 zeros, most - format->least_decimals, hashes);
}

static Formatter *formatter_for(Formatters *formatters, const NumberFormat *format, UErrorCode *status) {
    for (Formatter *kept = formatters->kept; kept < formatters->kept + KEPT_FORMATTERS; kept++)
        if (kept->formatter && memcmp(&kept->format, format, sizeof *format) == 0)
            return kept;
    Formatter *formatter = &formatters->kept[formatters->next++ % KEPT_FORMATTERS];
    close_formatter(formatter);
    char skeleton[SKELETON_SIZE];
    UChar units[SKELETON_SIZE];
    write_skeleton(format, skeleton);
    IcuLocale locale = known_locale(format->language);
    formatter->format = *format;
    formatter->formatter = unumf_openForSkeletonAndLocale(u_uastrcpy(units, skeleton), -1, locale.id, status);
    return formatter;
}

/* Leaves the number in `formatters->result`. */
static Formatter *prepare(Formatters *formatters, Number number, const NumberFormat *format,
                          UErrorCode *status) {
    if (!formatters->result)
        formatters->result = unumf_openResult(status);
    Formatter *formatter = formatter_for(formatters, format, status);
    if (number.is_integer)
        unumf_formatInt(formatter->formatter, number.integer, formatters->result, status);
    else
        unumf_formatDouble(formatter->formatter, number.real, formatters->result, status);
    return formatter;
}

static bool finish(Formatter *formatter, const UChar *units, int32_t count, char *text, UErrorCode status,
                   Error *error) {
    u_strToUTF8(text, NUMBER_TEXT_SIZE, NULL, units, count, &status);
    if (U_SUCCESS(status))
        return true;
    close_formatter(formatter);
    return status == U_MEMORY_ALLOCATION_ERROR
               ? FAIL_MEMORY(error)
               : FAIL(error, "cannot write the number (%s)", u_errorName(status));
}

bool number_format(Formatters *formatters, Number number, const NumberFormat *format,
                   char text[NUMBER_TEXT_SIZE], Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    UChar units[MOST_UNITS];
    Formatter *formatter = prepare(formatters, number, format, &status);
    int32_t count = unumf_resultToString(formatters->result, units, MOST_UNITS, &status);
    return finish(formatter, units, count, text, status, error);
}

bool number_plural(Formatters *formatters, Number number, const NumberFormat *format,
                   char text[NUMBER_TEXT_SIZE], Error *error) {
    UErrorCode status = U_ZERO_ERROR;
    UChar units[sizeof "other"];
    Formatter *formatter = prepare(formatters, number, format, &status);
    if (!formatter->rules) {
        IcuLocale locale = language_locale(format->language);
        formatter->rules = uplrules_openForType(
            locale.id, format->ordinal ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL, &status);
    }
    int32_t count =
        uplrules_selectFormatted(formatter->rules, formatters->result, units, COUNT_OF(units), &status);
    return finish(formatter, units, count, text, status, error);
}
