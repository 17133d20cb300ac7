/* Asking fontconfig for fonts in the same way whatever the system's locale and configuration. */
#pragma once

#include "font/language.h"

#include <fontconfig/fontconfig.h>

/* Whether the name stands for a kind of font, as "sans" does, and not for a family. */
bool is_generic_family(const char *family);

/* The regions that write ideographs in forms of their own. */
typedef enum { HAN_NONE, HAN_JAPAN, HAN_KOREA, HAN_CHINA, HAN_TAIWAN, HAN_HONG_KONG } HanRegion;

HanRegion han_region_of_language(const LikelyTag *tag);
/* From the family's name, such as "Noto Sans CJK SC". Such fonts each claim all the regions' languages. */
HanRegion han_region_of_font(const FcPattern *font);
/* Whether the font has the characters of the region's language. */
bool covers_han_region(const FcPattern *font, HanRegion region);

/* A pattern for sorting `fonts`. NULL if there is no memory. */
FcPattern *fontconfig_request(FcConfig *config, const FcFontSet *fonts, const char *family, bool bold,
                              bool italic, const LikelyTag *tag);
