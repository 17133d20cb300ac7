/* Puts images in the atlas. Each part of an image that is drawn is copied there with a border of its own
 * edge, so that a sprite sheet's cells never bleed into each other. */
#pragma once

#include "render/renderer.h"

/* Part of an image as the atlas holds it. */
typedef struct {
    const Image *image;
    Area source;
    int level;      /* how many times it is halved */
    bool is_padded; /* with a transparent texel on each side */
} ImagePart;

/* How many times to halve a picture that is drawn at this scale. */
int image_level(Point scale);

/* Gives the part's quads. Those of a part that was not cached are appended to the renderer's builder, and
 * `run` points there. */
bool image_part_quads(Renderer *renderer, ImagePart part, QuadRun *run, Error *error);

/* Appends the part's quads to the builder in either case. */
bool image_part_append(Renderer *renderer, ImagePart part, Error *error);
