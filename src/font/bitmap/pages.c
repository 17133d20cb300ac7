/* Finding a BMFont's pages, and working out what their pixels hold. */
#include "base/limits.h"
#include "font/bitmap/bmfont.h"
#include "font/bitmap/field.h"
#include "font/bitmap/ink.h"
#include "image/codec.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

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

/* The first page with an edge on it decides for the font. */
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

static bool decode_page_file(Sheet *sheet, Bitmap *rgba, const char *file, Error *error) {
    if (!vec_push(&sheet->page_files, error, NULL))
        return false;
    char *copy = sheet->page_files.items[sheet->page_files.count - 1] = strdup(file);
    return copy ? image_decode_file(rgba, file, error) : FAIL(error, "out of memory");
}

/* Tries the name from the descriptor's folder, then its last part there, as exporters write paths that
 * only their own machine has. `as_given` first tries it from the working folder. */
static bool decode_page(Sheet *sheet, Bitmap *rgba, const char *name, bool as_given, const char *path,
                        Error *error) {
    if (as_given && file_exists(name))
        return decode_page_file(sheet, rgba, name, error);
    int folder = (int)(path_last_part(path) - path);
    size_t room = strlen(path) + strlen(name) + 1;
    char *beside = allocate(room, 1, error);
    if (!beside)
        return false;
    snprintf(beside, room, "%.*s%s", folder, path, name);
    if (!file_exists(beside))
        snprintf(beside, room, "%.*s%s", folder, path, path_last_part(name));
    const char *found = file_exists(beside) ? beside : name[0] == '/' && file_exists(name) ? name : NULL;
    bool ok =
        found ? decode_page_file(sheet, rgba, found, error)
        : as_given
            ? FAIL(error, "there is no file '%s', which 'pages' names", name)
            : FAIL(error, "its page '%s' is missing; put the image there, or name it with the 'pages' option",
                   beside);
    free(beside);
    return ok;
}

static bool load_page(Sheet *sheet, size_t page, const char *path, const BitmapOptions *options,
                      Error *error) {
    if (!sheet_reserve_pages(sheet, page + 1, error))
        return false;
    if (options->pages && page >= options->page_count)
        return FAIL(error, "it has glyphs on page %zu, counting from 0, but 'pages' lists only %zu", page,
                    options->page_count);
    const char *name = options->pages ? options->pages[page] : sheet->pages.items[page].name;
    if (!name || (!*name && !options->pages))
        return FAIL(error, "it has glyphs on page %zu but names no file for it; give the 'pages' option",
                    page);
    Bitmap rgba;
    return decode_page(sheet, &rgba, name, options->pages != NULL, path, error) &&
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
