#include "text/unicode/language.h"

#include <stdio.h>
#include <string.h>

IcuLocale language_locale(const char *tag) {
    char hyphenated[ULOC_FULLNAME_CAPACITY];
    snprintf(hyphenated, sizeof hyphenated, "%s", tag);
    for (char *underscore = hyphenated; (underscore = strchr(underscore, '_'));)
        *underscore = '-';
    IcuLocale locale = {""};
    uloc_forLanguageTag(hyphenated, locale.id, sizeof locale.id - 1, &(int32_t){0},
                        &(UErrorCode){U_ZERO_ERROR});
    return locale;
}

bool language_is(const char *tag, const char *primary) {
    for (; *primary; primary++, tag++)
        if ((*tag | 0x20) != *primary)
            return false;
    return !*tag || *tag == '-' || *tag == '_';
}
