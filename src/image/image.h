/* A picture that scripts draw: shared by reference, and never changed once made. */
#pragma once

#include "image/bitmap.h"

typedef struct {
    Bitmap bitmap; /* premultiplied RGBA, at least 1 by 1 */
    uint64_t serial;
    int references;
    bool smooth; /* the filter that drawing uses unless told otherwise */
} Image;

/* Takes over `straight`, an RGBA bitmap with straight alpha, even on failure. */
Image *image_create(Bitmap *straight, Error *error);
Image *image_retain(Image *image);
/* Takes NULL too. */
void image_release(Image *image);

/* Makes `straight` a copy of the image's pixels, with straight alpha. */
bool image_copy_straight(const Image *image, Bitmap *straight, Error *error);
