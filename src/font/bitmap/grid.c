#include "font/bitmap/grid.h"

#include "font/bitmap/cells.h"
#include "font/bitmap/ink.h"

/* Unicode has no more characters than this. It also bounds what a picture of tiny cells can cost. */
enum { MOST_CELLS = 0x110000 };

static bool add_cell(Cells *cells, Region region, Error *error) {
    if (cells->all.count == MOST_CELLS)
        return FAIL(error, "the picture has more than %d cells; check the 'grid' option", MOST_CELLS);
    return vec_push(&cells->all, error, (SheetCell){.region = region});
}

static bool cut_grid(Cells *cells, const Bitmap *picture, int width, int height, Error *error) {
    if (width > picture->width || height > picture->height)
        return FAIL(
            error,
            "a cell of %d by %d is larger than the picture, which is %d by %d; check the 'grid' option",
            width, height, picture->width, picture->height);
    cells->columns = (size_t)(picture->width / width);
    for (int y = 0; y + height <= picture->height; y += height)
        for (int x = 0; x + width <= picture->width; x += width)
            if (!add_cell(cells, (Region){x, y, width, height}, error))
                return false;
    return true;
}

static bool is_filled_with(const Bitmap *picture, Region region, Color color) {
    for (int y = region.y; y < region.y + region.height; y++)
        for (int x = region.x; x < region.x + region.width; x++)
            if (!same_color(color_at(picture, x, y), color))
                return false;
    return true;
}

/* The separator may run down the whole band or only mark its top row. A transparent one also shows within
 * glyphs, so there only whole columns separate them. */
static bool cut_band(Cells *cells, const Bitmap *picture, int top, int height, Color separator,
                     Error *error) {
    for (int x = 0; x < picture->width; x++) {
        int left = x;
        while (x < picture->width &&
               !is_filled_with(picture, (Region){x, top, 1, separator.a ? 1 : height}, separator))
            x++;
        if (x > left && !add_cell(cells, (Region){left, top, x - left, height}, error))
            return false;
    }
    return true;
}

/* Rows that are all of the separator's colour divide the picture into bands of glyphs. */
static bool cut_strip(Cells *cells, const Bitmap *picture, Color separator, Error *error) {
    if (!separator.a)
        return cut_band(cells, picture, 0, picture->height, separator, error);
    for (int y = 0; y < picture->height; y++) {
        int top = y;
        while (y < picture->height && !is_filled_with(picture, (Region){0, y, picture->width, 1}, separator))
            y++;
        if (y > top && !cut_band(cells, picture, top, y - top, separator, error))
            return false;
    }
    return true;
}

/* The colour of the space, or else the commonest. Bold or block glyphs may well
 * cover more of a sheet than its background does. */
static Color background_of(const Bitmap *picture, const Cells *cells, const Color *separator,
                           const GridOptions *options) {
    Color commonest = ink_commonest_color(picture, separator), background = commonest;
    const SheetCell *spaces[2];
    cells_find_spaces(cells, options, spaces);
    for (size_t i = 0; i < COUNT_OF(spaces) && spaces[i]; i++) {
        Region region = spaces[i]->region;
        Color color = color_at(picture, region.x, region.y);
        if (!is_filled_with(picture, region, color))
            continue;
        if (same_color(color, commonest))
            return color;
        background = color;
    }
    return background;
}

static void clear_background(Bitmap *picture, const Cells *cells, const Color *separator,
                             const GridOptions *options) {
    bool opaque = !options->has_key && ink_is_opaque(picture, separator);
    Color background = opaque ? background_of(picture, cells, separator, options) : options->key;
    if (separator)
        ink_remove_color(picture, *separator);
    if (opaque)
        ink_remove_background(picture, background);
    else if (options->has_key)
        ink_remove_color(picture, background);
    if (ink_is_plain(picture, region_of(picture)))
        ink_keep_channel(picture, 3);
}

static bool slice(Sheet *sheet, Bitmap *picture, Cells *cells, const GridOptions *options, Error *error) {
    Color separator = color_at(picture, 0, 0);
    if (!(options->width ? cut_grid(cells, picture, options->width, options->height, error)
                         : cut_strip(cells, picture, separator, error)))
        return false;
    clear_background(picture, cells, options->width ? NULL : &separator, options);
    size_t cramped = 0;
    for (size_t i = 0; i < cells->all.count; i++) {
        SheetCell *cell = &cells->all.items[i];
        int ink_width = ink_region(picture, cell->region, picture->channels - 1).width;
        cell->inked = ink_width > 0;
        cramped += ink_width == cell->region.width;
        sheet->line_height = max_float(sheet->line_height, (float)cell->region.height);
    }
    /* The letters of an alphabet that is cut with no margins would run into each other. */
    GridOptions settled = *options;
    if (!options->width && !options->has_spacing && cramped >= 26 && cramped > cells->all.count / 4 * 3)
        settled.spacing = 1;
    return cells_assign(sheet, cells, &settled, error) &&
           (sheet->glyphs.count || FAIL(error, "the picture holds no characters; check the 'grid' option"));
}

bool grid_slice(Sheet *sheet, Bitmap *rgba, const GridOptions *options, Error *error) {
    if (!sheet_reserve_pages(sheet, 1, error)) {
        bitmap_free(rgba);
        return false;
    }
    sheet->pages.items[0].bitmap = *rgba;
    *rgba = (Bitmap){0};
    sheet->format = options->width ? "grid" : "strip";
    Cells cells = {0};
    bool ok = slice(sheet, &sheet->pages.items[0].bitmap, &cells, options, error);
    vec_free(&cells.all);
    return ok;
}
