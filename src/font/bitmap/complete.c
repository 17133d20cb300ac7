/* What files leave out or get wrong, worked out from their glyphs. */
#include "base/limits.h"
#include "font/bitmap/sheet.h"

#include <math.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>

/* The ink of the first of these characters that has any. */
static Rect ink_of_first(const Sheet *sheet, const char *characters) {
    for (; *characters; characters++) {
        SheetGlyph *glyph = sheet_find(sheet, *characters);
        Rect ink = glyph ? sheet_glyph_bounds(sheet, glyph) : (Rect){0};
        if (rect_is_empty(ink))
            continue;
        /* A distance field's ink includes a margin of about one pixel of its page. */
        return sheet->field_slope > 0 ? rect_grown(ink, -1 / sheet->pages.items[glyph->page].density) : ink;
    }
    return (Rect){0};
}

static Rect capital_ink(const Sheet *sheet) {
    return ink_of_first(sheet, "HEILTMNA1hl0");
}

typedef struct {
    float middle, height, bottom; /* the first two are means, and the last is the lowest */
} InkExtent;

static InkExtent extent_of(const Sheet *sheet) {
    double middles = 0, heights = 0, count = 0;
    float bottom = 1;
    for (size_t i = 0; i < sheet->glyphs.count; i++) {
        const SheetGlyph *glyph = &sheet->glyphs.items[i];
        if (!(glyph->width > 0 && glyph->height > 0))
            continue;
        middles += glyph->top + glyph->height / 2;
        heights += glyph->height;
        bottom = max_float(bottom, glyph->top + glyph->height);
        count++;
    }
    count = fmax(count, 1);
    return (InkExtent){(float)(middles / count), (float)(heights / count), bottom};
}

/* Some exporters measure offsets from the baseline, and leave out the padding around each glyph. */
static void measure_from_line_top(Sheet *sheet) {
    float padding = capital_ink(sheet).bottom;
    for (size_t i = 0; i < sheet->glyphs.count; i++) {
        sheet->glyphs.items[i].top += sheet->base - padding;
        sheet->glyphs.items[i].left -= max_float(padding, 0);
    }
}

static void complete_metrics(Sheet *sheet) {
    if (sheet->base > 0 && extent_of(sheet).middle < 0)
        measure_from_line_top(sheet);
    InkExtent extent = extent_of(sheet);
    if (sheet->line_height <= extent.height / 2) {
        sheet->line_height = max_float(ceilf(extent.bottom), sheet->size);
        sheet->base = 0;
    }
    if (sheet->size < 1)
        sheet->size = sheet->line_height;
    sheet->size = roundf(clamp_float(sheet->size, 1, MAX_FONT_SIZE) * SHEET_UNITS) / SHEET_UNITS;

    Rect capital = capital_ink(sheet), small = ink_of_first(sheet, "xzvuo");
    if (sheet->base <= 0)
        sheet->base = rect_is_empty(capital) ? sheet->line_height * 0.8f : capital.bottom;
    /* Baselines are drawn on whole pixels, and the glyphs must stay where the file puts them. */
    sheet->base = clamp_float(roundf(sheet->base), 0, floorf(sheet->line_height));
    sheet->cap_height = rect_is_empty(capital) ? sheet->base : capital.bottom - capital.top;
    sheet->x_height = rect_is_empty(small) ? sheet->cap_height * 0.7f : small.bottom - small.top;
}

/* The advance that all glyphs share, or else a part of the size. */
static float spare_advance(const Sheet *sheet, float part) {
    float shared = sheet->glyphs.items[0].advance;
    for (size_t i = 1; i < sheet->glyphs.count; i++)
        if (sheet->glyphs.items[i].advance != shared)
            shared = 0;
    return shared > 0 ? shared : ceilf(sheet->size * part);
}

static bool complete_blanks(Sheet *sheet, Error *error) {
    const SheetGlyph *nul = sheet_find(sheet, 0);
    SheetGlyph missing = {.advance = spare_advance(sheet, 0.5f)};
    SheetGlyph space = {.id = ' ', .advance = spare_advance(sheet, 0.25f)};
    if (nul && nul->advance > 0) /* where Hiero and libGDX keep the missing glyph */
        missing = *nul;
    missing.id = MISSING_GLYPH_ID;
    return (sheet_find(sheet, ' ') || sheet_add_glyph(sheet, space, error)) &&
           (sheet_find(sheet, MISSING_GLYPH_ID) || sheet_add_glyph(sheet, missing, error));
}

/* Fonts made for text that is already joined hold only presentation forms, but shaping starts from the plain
 * letters. */
static bool complete_arabic(Sheet *sheet, Error *error) {
    for (size_t i = 0, count = sheet->glyphs.count; i < count; i++) {
        SheetGlyph glyph = sheet->glyphs.items[i];
        if (glyph.id < 0xFB50 || glyph.id > 0xFEFC ||
            u_getIntPropertyValue(glyph.id, UCHAR_DECOMPOSITION_TYPE) != U_DT_ISOLATED)
            continue;
        UErrorCode status = U_ZERO_ERROR;
        UChar letter;
        const UNormalizer2 *forms = unorm2_getNFKCInstance(&status);
        if (unorm2_getRawDecomposition(forms, glyph.id, &letter, 1, &status) != 1 ||
            sheet_find(sheet, letter))
            continue;
        glyph.id = letter;
        if (!sheet_add_glyph(sheet, glyph, error))
            return false;
    }
    return true;
}

/* Sources keep the missing glyph first. */
static void put_missing_first(Sheet *sheet) {
    SheetGlyph *first = sheet->glyphs.items, *missing = sheet_find(sheet, MISSING_GLYPH_ID), moved = *first;
    *first = *missing;
    *missing = moved;
    *map_find(&sheet->glyph_of, (uint32_t)moved.id) = (uint64_t)(missing - first);
    *map_find(&sheet->glyph_of, (uint32_t)MISSING_GLYPH_ID) = 0;
}

bool sheet_complete(Sheet *sheet, Error *error) {
    complete_metrics(sheet);
    if (!complete_blanks(sheet, error) || !complete_arabic(sheet, error))
        return false;
    put_missing_first(sheet);
    return true;
}
