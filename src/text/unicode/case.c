#include "text/unicode/case.h"

#include "text/unicode/language.h"
#include "text/unicode/properties.h"
#include "text/unicode/utf8.h"

#include <stdio.h>
#include <string.h>
#include <unicode/ucasemap.h>
#include <unicode/ustring.h>

enum { MOST_GROWTH = 3 /* no character's bytes grow more than so many times */, IOTA_SUBSCRIPT = 0x345 };

void case_mapper_free(CaseMapper *mapper) {
    vec_free(&mapper->result);
    ucasemap_close(mapper->map);
    mapper->map = NULL;
}

static UCaseMap *map_for(CaseMapper *mapper, const char *language, UErrorCode *status) {
    if (mapper->map && strcmp(mapper->map_language, language) == 0)
        return mapper->map;
    ucasemap_close(mapper->map);
    snprintf(mapper->map_language, sizeof mapper->map_language, "%s", language);
    IcuLocale locale = language_locale(language);
    return mapper->map = ucasemap_open(locale.id, 0, status);
}

static bool is_mark(uint32_t c) {
    return properties_of(c).flags & CHARACTER_MARK;
}

/* How many characters that are not marks `given` became, the first of which is `result`. Context and
 * language add, remove and change marks and letters, but never change this number. */
static int letters_from(uint32_t given, uint32_t result, TextCase change) {
    UChar32 c = (UChar32)given;
    if (is_mark(given))
        return given == IOTA_SUBSCRIPT && change == CASE_UPPER;
    if (given < 0x80 || result == given || (UChar32)result == u_tolower(c) || (UChar32)result == u_totitle(c))
        return 1;
    if (change == CASE_TITLE &&
        properties_of(given).script == HB_SCRIPT_GREEK) /* an iota subscript stays a mark */
        return 1;
    UChar alone[2], upper[8];
    int32_t length = 0;
    U16_APPEND_UNSAFE(alone, length, c);
    length = u_strToUpper(upper, COUNT_OF(upper), alone, length, "", &(UErrorCode){U_ZERO_ERROR});
    int count = 0;
    for (int32_t i = 0; i < length; i++)
        count += !U16_IS_TRAIL(upper[i]) && !is_mark(upper[i]);
    return count;
}

uint32_t case_result_end(const CaseMapper *mapper, uint32_t at, uint32_t given, TextCase change) {
    const char *result = mapper->result.items;
    uint32_t end = (uint32_t)mapper->result.count;
    int letters = at < end ? letters_from(given, utf8_at(result, at, end), change) : 0;
    for (uint32_t next = at; at < end; at = next)
        if (!is_mark(utf8_next(result, &next, end)) && !letters--)
            break;
    return at;
}

bool case_map(CaseMapper *mapper, const char *text, uint32_t length, TextCase change, const char *language,
              Error *error) {
    int32_t size = (int32_t)length, room = MOST_GROWTH * size + 1;
    mapper->result.count = 0;
    if (!vec_reserve(&mapper->result, room, error))
        return false;
    UErrorCode status = U_ZERO_ERROR;
    UCaseMap *map = map_for(mapper, language, &status);
    if (U_FAILURE(status))
        return FAIL_MEMORY(error);
    char *out = mapper->result.items;
    size = change == CASE_UPPER   ? ucasemap_utf8ToUpper(map, out, room, text, size, &status)
           : change == CASE_LOWER ? ucasemap_utf8ToLower(map, out, room, text, size, &status)
                                  : ucasemap_utf8ToTitle(map, out, room, text, size, &status);
    if (U_FAILURE(status))
        return FAIL(error, "could not change the text's case: out of memory, or ICU has no data");
    mapper->result.count = (size_t)size;
    return true;
}
