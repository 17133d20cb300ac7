/* Placing glyphs on pages: in shelves, the tallest first. */
#include "bake/baker.h"
#include "base/limits.h"

enum { SMALLEST_PAGE = 32, USUAL_LARGEST_PAGE = 2048 };

static int taller_first(const void *a, const void *b) {
    const BakedGlyph *first = a, *second = b;
    int difference = second->bitmap.height - first->bitmap.height;
    return difference ? difference : (int)first->character - (int)second->character;
}

static int by_character(const void *a, const void *b) {
    return (int)((const BakedGlyph *)a)->character - (int)((const BakedGlyph *)b)->character;
}

/* Every glyph is known to fit on an empty page. Returns the height used on the last one. */
static int place_all(Baker *baker, int side) {
    int gap = baker->options.padding, page = 0, x = gap, y = gap, bottom = gap;
    for (size_t i = 0; i < baker->glyphs.count && baker->glyphs.items[i].bitmap.pixels; i++) {
        BakedGlyph *glyph = &baker->glyphs.items[i];
        int width = glyph->bitmap.width + gap, height = glyph->bitmap.height + gap;
        if (x + width > side) {
            x = gap;
            y = bottom;
        }
        if (y + height > side) {
            page++;
            x = y = bottom = gap;
        }
        glyph->page = page;
        glyph->x = x;
        glyph->y = y;
        x += width;
        bottom = max_int(bottom, y + height);
    }
    baker->report.page_count = (size_t)page + 1;
    return bottom;
}

static int power_of_two_for(int size) {
    int power = SMALLEST_PAGE;
    while (power < size)
        power *= 2;
    return power;
}

bool bake_pack(Baker *baker, Error *error) {
    int needed = 0, asked = baker->options.page_size;
    for (size_t i = 0; i < baker->glyphs.count; i++) {
        const Bitmap *bitmap = &baker->glyphs.items[i].bitmap;
        needed = max_int(needed, max_int(bitmap->width, bitmap->height) + 2 * baker->options.padding);
    }
    if (asked && needed > asked)
        return FAIL(error, "a glyph needs a page of %d pixels; give a larger 'pageSize' than %d", needed,
                    asked);

    qsort(baker->glyphs.items, baker->glyphs.count, sizeof(BakedGlyph), taller_first);
    int side = asked ? asked : power_of_two_for(needed), used = place_all(baker, side);
    while (!asked && baker->report.page_count > 1 && side < USUAL_LARGEST_PAGE)
        used = place_all(baker, side *= 2);
    qsort(baker->glyphs.items, baker->glyphs.count, sizeof(BakedGlyph), by_character);

    size_t count = baker->report.page_count;
    baker->page_width = side;
    baker->page_height = asked || count > 1 ? side : power_of_two_for(used);
    if (count > MAX_FONT_PAGES)
        return FAIL(error, "it needs %zu pages, past the limit of %d; give a larger 'pageSize'", count,
                    MAX_FONT_PAGES);
    if (count * (size_t)side * (size_t)baker->page_height > MAX_FONT_PAGE_BYTES / 4)
        return FAIL(error,
                    "its pages are past the limit of %d MiB in all; give a smaller 'size' or fewer 'chars'",
                    MAX_FONT_PAGE_BYTES >> 20);
    return true;
}
