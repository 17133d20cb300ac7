/* Shapes a run through a cache: word by word where the font's rules never look across a space, and otherwise
 * as a whole. The glyphs are those of one call of shaper_append. */
#pragma once

#include "base/cache.h"
#include "text/shape/shaper.h"

/* As shaper_append. A zeroed cache is ready. Unless `space` is NULL, each space in the run gets that glyph,
 * and the words between are shaped apart. */
bool words_shape(Cache *cache, hb_buffer_t **buffer, const RunStyle *style, const RunText *run,
                 const Glyph *space, Glyphs *glyphs, Error *error);
