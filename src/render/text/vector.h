/* Glyphs as triangles, with a fringe one device pixel wide that smooths their edges. */
#pragma once

#include "render/renderer.h"
#include "render/text/layer.h"

typedef struct {
    Source *source;
    uint32_t glyph;
    float outline;       /* in ems */
    Transform transform; /* from ems */
    const Ink *ink;
    Rect gradient_area; /* in ems */
    Layer layer;
    float opacity, z;
} VectorGlyph;

/* Draws nothing, and sets `has_outline` to false, for a glyph that is a picture. */
bool draw_vector_glyph(Renderer *renderer, const VectorGlyph *glyph, bool *has_outline, Error *error);
