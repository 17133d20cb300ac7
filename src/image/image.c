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
