/* A paragraph as it is drawn, where `case` or a pseudo-language makes that differ from the text that was
 * given. Offsets outside shaping always count in the given text. */
#pragma once

#include "text/shape/job.h"
#include "text/shape/shaper.h"
#include "text/unicode/case.h"

/* A zeroed one is ready. */
typedef struct {
    bool differs;   /* the rest means nothing unless this is set */
    uint32_t start; /* of the paragraph */
    Vec(char) text;
    Vec(uint32_t) origins; /* for each byte of `text`, the offset of the character that it came from */
    Vec(uint32_t) places;  /* for each byte of the paragraph, and for its end, the offset in `text` */
    CaseMapper mapper;
} Spelling;

/* Turns to bytes [start, end) of the job's text. */
bool spelling_start(Spelling *spelling, const Job *job, uint32_t start, uint32_t end, Error *error);
void spelling_free(Spelling *spelling);

/* What bytes [start, end) of the given text are spelled as. */
static inline RunText spelling_of(const Spelling *spelling, uint32_t start, uint32_t end) {
    const uint32_t *places = spelling->places.items;
    return (RunText){spelling->text.items, 0, (uint32_t)spelling->text.count, places[start - spelling->start],
                     places[end - spelling->start]};
}

/* Makes the clusters of glyphs that were shaped from the spelling count in the given text. */
static inline void spelling_restore_clusters(const Spelling *spelling, Glyph *glyphs, size_t count) {
    for (size_t i = 0; UNLIKELY(spelling->differs) && i < count; i++)
        glyphs[i].cluster = spelling->origins.items[glyphs[i].cluster];
}
