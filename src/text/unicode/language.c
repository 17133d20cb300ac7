#include "text/unicode/language.h"

#include "base/compiler.h"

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

uint32_t east_asian_sample(hb_language_t language) {
    static const char *const ideographic[] = {"ja", "zh", "cmn", "hak", "lzh", "nan", "wuu", "yue"};
    const char *tag = language ? hb_language_to_string(language) : "";
    if (!*tag || strstr(tag, "-latn"))
        return 0;
    for (size_t i = 0; i < COUNT_OF(ideographic); i++)
        if (language_is(tag, ideographic[i]))
            return FIRST_IDEOGRAPH;
    return language_is(tag, "ko") ? FIRST_HANGUL_SYLLABLE : 0;
}
