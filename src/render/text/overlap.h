/* Finds glyphs whose ink overlaps, as at the joins of Arabic and along Devanagari's headline. In a
 * translucent colour the overlaps would be darker than the rest, so such glyphs are merged into one bitmap.
 */
#pragma once

#include "render/text/composite.h"

/* Whether any of these overlap, which lie in the order of their line. */
bool quads_overlap(Renderer *renderer, const Quad *quads, size_t count);

typedef enum { OVERLAP_NONE, OVERLAP_IN_RANGES, OVERLAP_ACROSS_SPANS } Overlap;

/* These two are for the builder's ranges among `layers`. The second cannot merge across spans. */
Overlap find_overlap(Renderer *renderer, uint32_t layers);
bool merge_overlaps(Renderer *renderer, uint32_t layers, Error *error);
