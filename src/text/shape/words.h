/* Shapes a run through a cache: word by word where the font's rules never look across a space, and otherwise
 * as a whole. The glyphs are those of one call of shaper_append. */
#pragma once

#include "text/shape/run_cache.h"

/* As shaper_append. */
bool words_shape(Cache *cache, hb_buffer_t **buffer, const RunStyle *style, const RunText *run,
                 Glyphs *glyphs, Error *error);
