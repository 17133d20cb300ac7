/* A paragraph's embedding levels, from ICU. */
#pragma once

#include "text/style.h"

/* A zeroed one is ready. */
typedef struct {
    uint8_t level; /* the paragraph's */
    /* One for each UTF-16 unit, or NULL when nothing is right to left. */
    const uint8_t *levels;

    struct UBiDi *resolver;
    Vec(uint16_t) units;
} Bidi;

/* Bytes [start, end) of `text` are one paragraph, and not empty. */
bool bidi_resolve(Bidi *bidi, const char *text, uint32_t start, uint32_t end, Direction direction,
                  Error *error);
void bidi_free(Bidi *bidi);
