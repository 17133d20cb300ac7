/* Where a word may be hyphenated, by the patterns of a hyph_*.dic file and libhyphen. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct Hyphenation Hyphenation;

/* The patterns of the file with these bytes. They are kept in the list at `*first` until that is freed, so a
 * style needs no reference to them, and a file is read only once. An error does not name the file. */
Hyphenation *hyphenation_open(Hyphenation **first, const void *bytes, size_t size, Error *error);
void hyphenation_free_all(Hyphenation *first);

/* In the word at `limit` of the paragraph [start, end): the last offset in (floor, limit] that a hyphen may
 * go before, or `floor`. A word that has a soft hyphen is left to that. */
uint32_t hyphenation_last_point(const Hyphenation *hyphenation, const char *text, uint32_t start,
                                uint32_t end, uint32_t floor, uint32_t limit);
