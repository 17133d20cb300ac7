/* Sorts numbers, and text by Unicode's default collation. */
#pragma once

#include "base/vec.h"

#include <stdint.h>
#include <unicode/ucol.h>

typedef struct {
    uint64_t word;   /* the eight bytes of its key that are being compared */
    uint32_t index;  /* counts the values from 0, as they were added */
    uint32_t key_at; /* where the rest of its key is */
} SortEntry;

/* A zeroed one is ready to be started. */
typedef struct {
    UCollator *collator;
    bool is_descending;
    Vec(SortEntry) numbers, texts, blanks;
    Vec(uint8_t) keys; /* of the texts; each ends with a NUL */
    Vec(UChar) units;
} Sorter;

bool sorter_start(Sorter *sorter, bool is_descending, Error *error);
void sorter_free(Sorter *sorter);

bool sorter_add_number(Sorter *sorter, double number, Error *error);
/* Case is ignored, and digits count as the number that they spell. */
bool sorter_add_text(Sorter *sorter, const char *text, uint32_t length, Error *error);
/* A value that has no place in the order. */
bool sorter_add_blank(Sorter *sorter, Error *error);

/* Sorts `numbers` and `texts`. Equal values stay as they were added. */
bool sorter_sort(Sorter *sorter, Error *error);
