/* Fonts whose glyphs are pictures: BMFonts, grid sheets and separator strips. */
#pragma once

#include "base/color.h"
#include "base/reader.h"
#include "font/source.h"
#include "image/image.h"

typedef enum { CHOICE_GUESS, CHOICE_YES, CHOICE_NO } Choice;

typedef struct {
    bool given;
    int width, height; /* of a cell; both 0 for a strip */
    const char *chars; /* UTF-8 or the name of an order; NULL to tell from the pixels */
    size_t chars_size;
    Choice by_column;
    int spacing;
    bool has_spacing, has_key;
    Color key;
} GridOptions;

/* A page that the script gives in place of the descriptor's. One of the two is NULL. */
typedef struct {
    const char *path;
    const Image *image;
} GivenPage;

/* Zeroed, it asks for the defaults. */
typedef struct {
    const GivenPage *pages;
    size_t page_count;
    FileReader reader; /* for the pages; they come from the disk if it has no `read` */
    Choice field, field_inverted;
    GridOptions grid;
} BitmapOptions;

/* Whether any option was given, which is an error for a font of another kind. */
static inline bool bitmap_options_given(const BitmapOptions *options) {
    return options->pages || options->field != CHOICE_GUESS || options->grid.given;
}

/* Whether the bytes are a BMFont descriptor or an image. */
bool bitmap_font_recognised(const void *bytes, size_t size);

/* A source with one reference, which keeps none of the arguments. Its `native_size` is the font's own size.
 * Pages are looked for beside `path`, and an error names it. */
Source *bitmap_font_open(const void *bytes, size_t size, const char *path, const BitmapOptions *options,
                         Error *error);
/* The same, for a grid or strip that is in memory. */
Source *bitmap_font_from_image(const Image *image, const BitmapOptions *options, Error *error);
