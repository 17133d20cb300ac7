/* A paragraph's embedding levels, by Unicode's bidirectional algorithm. */
#pragma once

#include "text/style.h"
#include "text/unicode/bidi_simple.h"

/* A zeroed one is ready. */
typedef struct {
    uint8_t level;          /* the paragraph's */
    const LevelRun *levels; /* they cover the paragraph; NULL when nothing is right to left */

    LevelRuns runs;
    struct UBiDi *resolver;
    Vec(uint16_t) units;
    Vec(uint32_t) unit_ends; /* for each unit, the offset in the text that it brings the reading to */
} Bidi;

/* Bytes [start, end) of the content are one paragraph, and not empty. The values that markup inserted are
 * isolated from the text around them. */
bool bidi_resolve(Bidi *bidi, const Content *content, uint32_t start, uint32_t end, Direction direction,
                  Error *error);

/* Makes all of the paragraph but its digits run from right to left, whatever its script. */
bool bidi_mirror(Bidi *bidi, const char *text, uint32_t start, uint32_t end, Error *error);

void bidi_free(Bidi *bidi);
