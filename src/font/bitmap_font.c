#include "font/bitmap_font.h"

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

static bool read_picture(Sheet *sheet, const void *bytes, size_t size, const char *path,
                         const BitmapOptions *options, Error *error) {
    if (options->pages || options->field == CHOICE_YES)
        return FAIL(error, "it is a picture, and '%s' is for a BMFont; load the .fnt file instead",
                    options->pages ? "pages" : "distanceField");
    Bitmap rgba;
    return image_decode(&rgba, bytes, size, path, error) && grid_slice(sheet, &rgba, &options->grid, error);
}

Source *bitmap_font_open(const void *bytes, size_t size, const char *path, const BitmapOptions *options,
                         Error *error) {
    Sheet sheet = {0};
    bool ok = bmfont_recognised(bytes, size) ? read_bmfont(&sheet, bytes, size, path, options, error)
                                             : read_picture(&sheet, bytes, size, path, options, error);
    Source *source = ok && sheet_complete(&sheet, error) ? sheet_source_create(&sheet, error) : NULL;
    sheet_free(&sheet);
    if (!source)
        error_prefix(error, "cannot load font '%s'", path);
    return source;
}
