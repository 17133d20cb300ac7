/* Pictures as a grid of free quads, whose outer edges can fade out across one device pixel. */
#pragma once

#include "render/list/emit.h"

enum { SIDE_LEFT = 1, SIDE_TOP = 2, SIDE_RIGHT = 4, SIDE_BOTTOM = 8, ALL_SIDES = 15 };

typedef struct {
    Quad source;         /* what it samples */
    Rect area;           /* in texels, in the transform's coordinates */
    Point first_texel;   /* at the area's top left, counted from the source's place */
    float rim;           /* how far inside the area sampling stops, for a picture with no gutter */
    unsigned soft_sides; /* a set of SIDE_ bits */
    Color color;         /* premultiplied */
} Picture;

bool emit_picture(DrawList *list, const Stack *stack, const Transform *transform, const Picture *picture,
                  Error *error);
