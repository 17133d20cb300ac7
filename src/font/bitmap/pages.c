/* Loading a BMFont's pages, and working out what their pixels hold. */
#include "base/limits.h"
#include "font/bitmap/bmfont.h"
#include "font/bitmap/field.h"
#include "font/bitmap/ink.h"
#include "font/bitmap/page_file.h"
#include "image/codec.h"

#include <math.h>

/* Below this, a few pixels of a page would stand for a huge glyph. */
#define LEAST_DENSITY (1.0f / 16)

static bool is_on_page(const SheetGlyph *glyph, size_t page) {
    return glyph->page == page && glyph->width > 0 && glyph->height > 0;
}

/* A page may have been resized since it was declared: then its glyphs fit only in proportion. */
static bool place_glyphs(Sheet *sheet, size_t index, Error *error) {
    SheetPage *page = &sheet->pages.items[index];
    float width = (float)page->bitmap.width, height = (float)page->bitmap.height;
    float density = width / max_float(sheet->page_width, 1);
    bool shrunk =
        density < 0.9f && density >= LEAST_DENSITY && fabsf(sheet->page_height * density - height) <= 1;
    for (size_t i = 0; i < sheet->glyphs.count && shrunk; i++) {
        const SheetGlyph *glyph = &sheet->glyphs.items[i];
        if (is_on_page(glyph, index) &&
            (glyph->x + glyph->width > width || glyph->y + glyph->height > height))
            page->density = density;
    }
    for (size_t i = 0; i < sheet->glyphs.count; i++) {
        const SheetGlyph *glyph = &sheet->glyphs.items[i];
        bool outside = glyph->x * page->density >= width || glyph->y * page->density >= height;
        if (is_on_page(glyph, index) && outside && glyph->id > ' ')
            return FAIL(
                error,
                "char %d is at %g, %g, outside page %zu, which is %g by %g pixels; use the image that "
                "was exported with the font",
                glyph->id, glyph->x, glyph->y, index, width, height);
    }
    return true;
}

/* The first page that has a glyph's edge on it decides whether the font is a distance field. */
static void survey_field(Sheet *sheet, size_t index, Choice field) {
    Bitmap *bitmap = &sheet->pages.items[index].bitmap;
    bool expected = field == CHOICE_YES || (field == CHOICE_GUESS && sheet->declares_field);
    if (field == CHOICE_NO || (sheet->surveyed && sheet->field_slope == 0))
        return;
    FieldSurvey survey = field_survey(sheet, index);
    if (expected && bitmap->channels == 4 && !sheet->packed && survey.slope == 0) {
        ink_keep_channel(bitmap, 3); /* a field in the alpha of a colour */
        survey = field_survey(sheet, index);
    }
    if (!sheet->surveyed && (expected || survey.is_field))
        sheet->field_slope = survey.slope;
    sheet->surveyed |= survey.slope > 0;
}

bool bmfont_set_page(Sheet *sheet, size_t page, Bitmap *rgba, Choice field, Error *error) {
    Bitmap *bitmap = &sheet->pages.items[page].bitmap;
    *bitmap = *rgba;
    *rgba = (Bitmap){0};
    if (!place_glyphs(sheet, page, error))
        return false;
    if (!sheet->packed)
        ink_reduce(bitmap);
    survey_field(sheet, page, field);
    if (sheet->field_slope == 0 && !sheet->packed && bitmap->channels == 4 && ink_is_opaque(bitmap, NULL)) {
        ink_remove_background(bitmap, ink_commonest_color(bitmap, NULL));
        ink_reduce(bitmap);
    }
    return true;
}

static bool decode_page(Sheet *sheet, Bitmap *rgba, const char *name, const char *path,
                        const BitmapOptions *options, Error *error) {
    PageFile file = {0};
    bool ok = vec_reserve(&sheet->page_files, 1, error) &&
              page_file_find(&file, &options->reader, name, options->pages != NULL, path, error) &&
              image_decode(rgba, file.bytes.data, file.bytes.size, file.path, error);
    if (file.path)
        sheet->page_files.items[sheet->page_files.count++] = file.path;
    free(file.bytes.data);
    return ok;
}

static bool load_page(Sheet *sheet, size_t page, const char *path, const BitmapOptions *options,
                      Error *error) {
    if (!sheet_reserve_pages(sheet, page + 1, error))
        return false;
    if (options->pages && page >= options->page_count)
        return FAIL(error, "it has glyphs on page %zu, counting from 0, but 'pages' lists only %zu", page,
                    options->page_count);
    GivenPage given =
        options->pages ? options->pages[page] : (GivenPage){.path = sheet->pages.items[page].name};
    if (!options->pages && (!given.path || !*given.path))
        return FAIL(error, "it has glyphs on page %zu but names no file for it; give the 'pages' option",
                    page);
    Bitmap rgba;
    return (given.image ? image_copy_straight(given.image, &rgba, error)
                        : decode_page(sheet, &rgba, given.path, path, options, error)) &&
           bmfont_set_page(sheet, page, &rgba, options->field, error);
}

bool bmfont_load_pages(Sheet *sheet, const char *path, const BitmapOptions *options, Error *error) {
    bool used[MAX_FONT_PAGES] = {0};
    for (size_t i = 0; i < sheet->glyphs.count; i++)
        used[sheet->glyphs.items[i].page] |= is_on_page(&sheet->glyphs.items[i], sheet->glyphs.items[i].page);
    sheet->field_inverted = options->field_inverted;

    size_t total = 0;
    for (size_t page = 0; page < MAX_FONT_PAGES; page++) {
        if (!used[page])
            continue;
        if (!load_page(sheet, page, path, options, error))
            return false;
        total += bitmap_byte_count(&sheet->pages.items[page].bitmap);
        if (total > MAX_FONT_PAGE_BYTES)
            return FAIL(error, "its pages are past the limit of %d MiB in all", MAX_FONT_PAGE_BYTES >> 20);
    }
    if (options->field == CHOICE_YES && sheet->field_slope == 0)
        return FAIL(error, "its pages hold no distance field; leave out the 'distanceField' option");
    return true;
}
