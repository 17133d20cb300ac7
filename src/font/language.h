/* Language tags, as far as they bear on the choice of a font. */
#pragma once

#include <hb.h>
#include <stdbool.h>

/* A tag with its likely script and region filled in, so that "zh-TW" and "zh-Hant" are alike. A zeroed one
 * is no language. */
typedef struct {
    char language[12], script[6], region[4];
    bool names_variety, names_region; /* the tag itself gives a script or a region; a region */
} LikelyTag;

/* `language` may be HB_LANGUAGE_INVALID. */
LikelyTag likely_tag(hb_language_t language);

enum { BEST_LANGUAGE_MATCH = 3 };

/* How well fonts that are listed for one language suit text in another, from 0, for not at all. */
int language_match(const LikelyTag *listed, const LikelyTag *text);
