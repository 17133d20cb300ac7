#include "font/language.h"

#include <string.h>
#include <unicode/uloc.h>

LikelyTag likely_tag(hb_language_t language) {
    LikelyTag tag = {0};
    if (!language)
        return tag;
    char given[ULOC_FULLNAME_CAPACITY] = "", likely[ULOC_FULLNAME_CAPACITY] = "";
    UErrorCode status = U_ZERO_ERROR;
    uloc_forLanguageTag(hb_language_to_string(language), given, sizeof given - 1, NULL, &status);
    uloc_getLanguage(given, tag.language, sizeof tag.language - 1, &status);
    tag.names_region = uloc_getCountry(given, tag.region, sizeof tag.region, &status) > 0;
    tag.names_variety = uloc_getScript(given, tag.script, sizeof tag.script, &status) > 0 || tag.names_region;
    uloc_addLikelySubtags(given, likely, sizeof likely - 1, &status);
    uloc_getScript(likely, tag.script, sizeof tag.script, &status);
    uloc_getCountry(likely, tag.region, sizeof tag.region, &status);
    return status == U_STRING_NOT_TERMINATED_WARNING || U_FAILURE(status) ? (LikelyTag){0} : tag;
}

int language_match(const LikelyTag *listed, const LikelyTag *text) {
    if (!*text->language || strcmp(listed->language, text->language) != 0)
        return 0;
    if (!listed->names_variety)
        return 1;
    if (strcmp(listed->script, text->script) != 0)
        return 0;
    if (!listed->names_region)
        return 2;
    return strcmp(listed->region, text->region) == 0 ? BEST_LANGUAGE_MATCH : 1;
}
