#include "font/bitmap/bitmap_font.h"

#include "font/bitmap/bmfont.h"
#include "font/bitmap/grid.h"
#include "image/codec.h"

bool bitmap_font_recognised(const void *bytes, size_t size) {
    return image_recognised(bytes, size) || bmfont_recognised(bytes, size);
}

static bool read_bmfont(Sheet *sheet, const void *bytes, size_t size, const char *path,
                        const BitmapOptions *options, Error *error) {
    if (options->grid.given)
        return FAIL(error, "it is a BMFont, and 'grid' is for a picture; leave the option out");
    return bmfont_parse(sheet, bytes, size, error) && bmfont_load_pages(sheet, path, options, error);
}

static bool suits_picture(const BitmapOptions *options, Error *error) {
    if (options->pages || options->field == CHOICE_YES)
        return FAIL(error, "it is a picture, and '%s' is for a BMFont; load the .fnt file instead",
                    options->pages ? "pages" : "distanceField");
    return true;
}

static bool read_picture(Sheet *sheet, const void *bytes, size_t size, const char *path,
                         const BitmapOptions *options, Error *error) {
    Bitmap rgba;
    return suits_picture(options, error) && image_decode(&rgba, bytes, size, path, error) &&
           grid_slice(sheet, &rgba, &options->grid, error);
}

static bool read_image(Sheet *sheet, const Image *image, const BitmapOptions *options, Error *error) {
    Bitmap rgba;
    return suits_picture(options, error) && image_copy_straight(image, &rgba, error) &&
           grid_slice(sheet, &rgba, &options->grid, error);
}

/* Frees the sheet. */
static Source *finish(Sheet *sheet, bool is_read, Error *error) {
    Source *source = is_read && sheet_complete(sheet, error) ? sheet_source_create(sheet, error) : NULL;
    sheet_free(sheet);
    return source;
}

Source *bitmap_font_from_image(const Image *image, const BitmapOptions *options, Error *error) {
    Sheet sheet = {0};
    Source *source = finish(&sheet, read_image(&sheet, image, options, error), error);
    if (!source)
        error_prefix(error, "cannot make a font of the image");
    return source;
}

Source *bitmap_font_open(const void *bytes, size_t size, const char *path, const BitmapOptions *options,
                         Error *error) {
    Sheet sheet = {0};
    bool ok = bmfont_recognised(bytes, size) ? read_bmfont(&sheet, bytes, size, path, options, error)
                                             : read_picture(&sheet, bytes, size, path, options, error);
    Source *source = finish(&sheet, ok, error);
    if (!source)
        error_prefix(error, "cannot load font '%s'", path);
    return source;
}
