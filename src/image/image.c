#include "image/image.h"

#include "base/serial.h"

#include <stdlib.h>

Image *image_create(Bitmap *straight, Error *error) {
    Image *image = allocate(1, sizeof *image, error);
    if (!image) {
        bitmap_free(straight);
        return NULL;
    }
    bitmap_premultiply(straight);
    *image = (Image){.bitmap = *straight, .serial = serial_next(), .references = 1, .smooth = true};
    *straight = (Bitmap){0};
    return image;
}

Image *image_retain(Image *image) {
    image->references++;
    return image;
}

void image_release(Image *image) {
    if (!image || --image->references)
        return;
    bitmap_free(&image->bitmap);
    free(image);
}

bool image_copy_straight(const Image *image, Bitmap *straight, Error *error) {
    const Bitmap *own = &image->bitmap;
    if (!bitmap_create(straight, own->width, own->height, 4, error))
        return false;
    bitmap_copy(straight, 0, 0, own, 0, 0, own->width, own->height);
    bitmap_unpremultiply(straight);
    return true;
}
