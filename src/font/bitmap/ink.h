/* Telling ink from background by a picture's pixels, since what files say of their channels is often wrong.
 * Bitmaps are coverage or RGBA with straight alpha. */
#pragma once

#include "font/bitmap/sheet.h"

static inline Region region_of(const Bitmap *bitmap) {
    return (Region){0, 0, bitmap->width, bitmap->height};
}

static inline Color color_at(const Bitmap *rgba, int x, int y) {
    const uint8_t *pixel = bitmap_at(rgba, x, y);
    return (Color){pixel[0], pixel[1], pixel[2], pixel[3]};
}

/* Fully transparent colours are all the same. */
static inline bool same_color(Color a, Color b) {
    return a.a == b.a && (!a.a || (a.r == b.r && a.g == b.g && a.b == b.b));
}

/* Whether all that shows is white, or all of it black, so that alpha alone is the glyph. */
bool ink_is_plain(const Bitmap *rgba, Region region);

/* The smallest part of `region` that holds all its pixels that are not 0 in `channel`. */
Region ink_region(const Bitmap *bitmap, Region region, int channel);

/* Whether no pixel is partly transparent. */
bool ink_is_hard_edged(const Bitmap *bitmap);

/* These two pass over pixels of the colour `ignored`, which may be NULL. */
bool ink_is_opaque(const Bitmap *rgba, const Color *ignored);
Color ink_commonest_color(const Bitmap *rgba, const Color *ignored);

/* Makes one colour transparent. */
void ink_remove_color(Bitmap *rgba, Color color);

/* Makes the background transparent. One ink on it becomes white, and its blends with the background partly
 * transparent; several inks keep their colours. */
void ink_remove_background(Bitmap *rgba, Color background);

/* Turns plain ink, or opaque greys on a dark ground, into coverage, and leaves anything else as it is. */
void ink_reduce(Bitmap *rgba);

/* Makes coverage of one channel. */
void ink_keep_channel(Bitmap *rgba, int channel);
