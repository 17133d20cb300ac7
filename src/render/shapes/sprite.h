/* Draws images and canvases. */
#pragma once

#include "render/renderer.h"

typedef struct {
    const Image *image; /* or */
    Texture *canvas;
    Area source; /* in texels, inside the picture */
    Rect box;    /* where it goes, about the origin */
    float rotation;
    Point scale;
    Rect slice; /* the widths of a nine-slice's four borders, in texels */
    bool is_sliced, flips_x, flips_y, nearest, smooth;
    Color tint;
    float opacity, z;
} Sprite;

/* Draws the sprite at each of the places, in order. */
bool draw_sprites(Renderer *renderer, const Point *places, size_t count, const Sprite *sprite, Error *error);

/* The same for the commonest call: all of an image, at its own size. */
bool draw_whole_images(Renderer *renderer, const Point *places, size_t count, const Image *image, Color tint,
                       Error *error);
