/* AngelCode's BMFont descriptors. Each of the four forms is read as the rows of the text form. */
#pragma once

#include "font/bitmap/sheet.h"

bool bmfont_recognised(const uint8_t *bytes, size_t size);

/* Fills an empty sheet, all but its pages' pixels. */
bool bmfont_parse(Sheet *sheet, const uint8_t *bytes, size_t size, Error *error);

/* Decodes the pages, which are looked for beside the descriptor at `path`. */
bool bmfont_load_pages(Sheet *sheet, const char *path, const BitmapOptions *options, Error *error);

/* Takes over the RGBA pixels of a page, and works out what they hold. */
bool bmfont_set_page(Sheet *sheet, size_t page, Bitmap *rgba, Choice field, Error *error);
