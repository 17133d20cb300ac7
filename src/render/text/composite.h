/* Flattens a text and its effects into one picture, so that it fades as one object and a translucent
 * layer does not darken where its glyphs overlap. */
#pragma once

#include "render/text/quad_builder.h"

/* Replaces the builder's quads, which were built with `options`, with the picture. */
bool composite(Renderer *renderer, const BuildOptions *options, Error *error);
