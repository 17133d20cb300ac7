/* BCP 47 language tags. An empty tag names no language, and the system's locale is never used. */
#pragma once

#include <hb.h>
#include <stdbool.h>
#include <unicode/uloc.h>

typedef struct {
    char id[ULOC_FULLNAME_CAPACITY];
} IcuLocale;

/* Only the well-formed start of a tag counts. "pt_BR" is read as "pt-BR". */
IcuLocale language_locale(const char *tag);

/* Whether the tag's first part is `primary`, which is in lower case. */
bool language_is(const char *tag, const char *primary);

enum { FIRST_IDEOGRAPH = 0x4E00, FIRST_HANGUL_SYLLABLE = 0xAC00 };

/* A letter that every font for the language has, if that is Chinese, Japanese or Korean, and otherwise 0. */
uint32_t east_asian_sample(hb_language_t language);
