/* Flattens ranges of quads into one picture in the atlas, so that a text fades as one object and a
 * translucent layer does not darken where its glyphs overlap. */
#pragma once

#include "render/renderer.h"

/* The range's quads must be in the renderer's builder, after those of the part before it. */
bool composite_add(Renderer *renderer, const PaintedRange *painted, Error *error);

/* Which picture to make of the parts. */
typedef struct {
    size_t first_part;
    const Rect *limit; /* in whole pixels: nothing outside it is kept; NULL for none */
    bool is_coverage;  /* the parts' colours are left out */
} CompositeRequest;

/* Takes the parts from `first_part` on off the stack, and replaces the builder's quads from theirs on with
 * those of the picture, which `picture` then describes. */
bool composite_finish(Renderer *renderer, CompositeRequest request, LayerRange *picture, Error *error);

/* Replaces all that is in the builder with one picture of it, in these colours at full opacity. */
bool composite_builder(Renderer *renderer, LayerColors colors, const Rect *limit, Error *error);
