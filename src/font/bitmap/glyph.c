/* A sheet's glyphs as bitmaps. */
#include "font/bitmap/field.h"
#include "font/bitmap/ink.h"
#include "font/effects.h"

#include <math.h>

static int coverage_channel(const Bitmap *page, const SheetGlyph *glyph) {
    return glyph->channel == ALL_CHANNELS ? page->channels - 1 : glyph->channel;
}

/* False for a blank glyph. */
static bool examine(const Sheet *sheet, SheetGlyph *glyph) {
    if (glyph->examined)
        return glyph->ink.width > 0;
    glyph->examined = true;
    Region region = sheet_region(sheet, glyph);
    if (!region.width)
        return false;
    const Bitmap *page = &sheet->pages.items[glyph->page].bitmap;
    if (sheet->field_slope > 0) {
        field_examine(sheet, glyph);
    } else {
        glyph->ink = ink_region(page, region, coverage_channel(page, glyph));
        glyph->plain =
            page->channels == 1 || glyph->channel != ALL_CHANNELS || ink_is_plain(page, glyph->ink);
    }
    return glyph->ink.width > 0;
}

static float nearest(float value) {
    return floorf(value + 0.5f);
}

/* The top left of the glyph's ink in pixels of its page, from the pen and from `depth` below the line's top.
 * Only a distance field can start between pixels. */
static Point ink_corner(const Sheet *sheet, const SheetGlyph *glyph, float depth) {
    float density = sheet->pages.items[glyph->page].density;
    Point offset = {glyph->left * density, (glyph->top - depth) * density};
    Point inset = {(float)glyph->ink.x - glyph->x * density, (float)glyph->ink.y - glyph->y * density};
    if (sheet->field_slope > 0)
        return (Point){offset.x + inset.x, offset.y + inset.y};
    return (Point){nearest(offset.x) + ceilf(inset.x - 0.5f), nearest(offset.y) + ceilf(inset.y - 0.5f)};
}

static Rect ink_rect(const SheetGlyph *glyph, Point corner) {
    return rect_moved((Rect){0, 0, (float)glyph->ink.width, (float)glyph->ink.height}, corner.x, corner.y);
}

Rect sheet_glyph_bounds(const Sheet *sheet, SheetGlyph *glyph) {
    if (!examine(sheet, glyph))
        return (Rect){0};
    Rect bounds = ink_rect(glyph, ink_corner(sheet, glyph, 0));
    return rect_scaled(bounds, 1 / sheet->pages.items[glyph->page].density);
}

/* Premultiplied. AngelCode's encoding: the outline fades in up to a half, and the glyph from there on. */
static Color decode_outlined(int value) {
    uint8_t fill = (uint8_t)max_int(2 * value - 255, 0);
    return (Color){fill, fill, fill, (uint8_t)min_int(2 * value, 255)};
}

/* The glyph's ink as it is on the page: coverage, or premultiplied colour. */
static bool cut_out(const Sheet *sheet, const SheetGlyph *glyph, Bitmap *cut, Error *error) {
    const Bitmap *page = &sheet->pages.items[glyph->page].bitmap;
    Region ink = glyph->ink;
    if (!bitmap_create(cut, ink.width, ink.height, glyph->plain && !sheet->encodes_outline ? 1 : 4, error))
        return false;
    Point corner = ink_corner(sheet, glyph, sheet->base);
    cut->left = (int)corner.x;
    cut->top = (int)corner.y;
    if (!glyph->plain) {
        bitmap_copy(cut, 0, 0, page, ink.x, ink.y, ink.width, ink.height);
        bitmap_premultiply(cut);
        return true;
    }
    int channel = coverage_channel(page, glyph);
    for (int y = 0; y < ink.height; y++)
        for (int x = 0; x < ink.width; x++) {
            uint8_t value = bitmap_at(page, ink.x + x, ink.y + y)[channel];
            if (sheet->encodes_outline)
                *(Color *)bitmap_at(cut, x, y) = decode_outlined(value);
            else
                *bitmap_at(cut, x, y) = value;
        }
    return true;
}

static bool resolve_field(const Sheet *sheet, const SheetGlyph *glyph, float scale, float shift_x,
                          Bitmap *bitmap, Error *error) {
    Rect ink = rect_scaled(ink_rect(glyph, ink_corner(sheet, glyph, sheet->base)), scale);
    ink = rect_moved(ink, shift_x, 0);
    if (!rect_contains(rect_grown((Rect){0}, 1 << 24), ink))
        return FAIL(error, "a glyph scaled by %g is past the limit on the size of images", scale);
    if (!bitmap_create_around(bitmap, ink, 1, error))
        return false;
    field_resolve(sheet, glyph, (Point){ink.left, ink.top}, scale, bitmap);
    return true;
}

bool sheet_draw_glyph(const Sheet *sheet, SheetGlyph *glyph, float scale, float shift_x, bool smooth,
                      Bitmap *bitmap, Error *error) {
    *bitmap = (Bitmap){.channels = 1};
    if (!examine(sheet, glyph))
        return true;
    scale /= sheet->pages.items[glyph->page].density;
    if (sheet->field_slope > 0)
        return resolve_field(sheet, glyph, scale, shift_x, bitmap, error);
    if (scale == 1 && shift_x == 0)
        return cut_out(sheet, glyph, bitmap, error);
    Bitmap cut;
    bool ok =
        cut_out(sheet, glyph, &cut, error) && bitmap_resample(bitmap, &cut, scale, shift_x, smooth, error);
    bitmap_free(&cut);
    return ok;
}
