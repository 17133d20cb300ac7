#include "font/bitmap/sheet.h"

void sheet_free(Sheet *sheet) {
    for (size_t i = 0; i < sheet->pages.count; i++) {
        free(sheet->pages.items[i].name);
        bitmap_free(&sheet->pages.items[i].bitmap);
    }
    for (size_t i = 0; i < sheet->page_files.count; i++)
        free(sheet->page_files.items[i]);
    free(sheet->family);
    vec_free(&sheet->page_files);
    vec_free(&sheet->pages);
    vec_free(&sheet->glyphs);
    map_free(&sheet->glyph_of);
    map_free(&sheet->kerning);
}

size_t sheet_byte_count(const Sheet *sheet) {
    size_t count = sheet->glyphs.capacity * sizeof(SheetGlyph) +
                   (sheet->glyph_of.capacity + sheet->kerning.capacity) * sizeof(MapEntry);
    for (size_t i = 0; i < sheet->pages.count; i++)
        count += bitmap_byte_count(&sheet->pages.items[i].bitmap);
    return count;
}

bool sheet_reserve_pages(Sheet *sheet, size_t count, Error *error) {
    while (sheet->pages.count < count)
        if (!vec_push(&sheet->pages, error, (SheetPage){.density = 1}))
            return false;
    return true;
}

SheetGlyph *sheet_find(const Sheet *sheet, int32_t id) {
    const uint64_t *place = map_find(&sheet->glyph_of, (uint32_t)id);
    return place ? &sheet->glyphs.items[*place] : NULL;
}

bool sheet_add_glyph(Sheet *sheet, SheetGlyph glyph, Error *error) {
    const uint64_t *earlier = map_find(&sheet->glyph_of, (uint32_t)glyph.id);
    if (earlier) {
        sheet->glyphs.items[*earlier] = glyph;
        return true;
    }
    return vec_push(&sheet->glyphs, error, glyph) &&
           map_put(&sheet->glyph_of, (uint32_t)glyph.id, sheet->glyphs.count - 1, error);
}

static int nearest_within(float value, int limit) {
    return (int)(clamp_float(value, 0, (float)limit) + 0.5f);
}

Region sheet_region(const Sheet *sheet, const SheetGlyph *glyph) {
    if (!(glyph->width > 0 && glyph->height > 0))
        return (Region){0};
    const SheetPage *page = &sheet->pages.items[glyph->page];
    int left = nearest_within(glyph->x * page->density, page->bitmap.width);
    int top = nearest_within(glyph->y * page->density, page->bitmap.height);
    int right = nearest_within((glyph->x + glyph->width) * page->density, page->bitmap.width);
    int bottom = nearest_within((glyph->y + glyph->height) * page->density, page->bitmap.height);
    return left < right && top < bottom ? (Region){left, top, right - left, bottom - top} : (Region){0};
}
