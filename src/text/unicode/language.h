/* BCP 47 language tags. An empty tag names no language, and the system's locale is never used. */
#pragma once

#include <stdbool.h>
#include <unicode/uloc.h>

typedef struct {
    char id[ULOC_FULLNAME_CAPACITY];
} IcuLocale;

/* Only the well-formed start of a tag counts. "pt_BR" is read as "pt-BR". */
IcuLocale language_locale(const char *tag);

/* Whether the tag's first part is `primary`, which is in lower case. */
bool language_is(const char *tag, const char *primary);
