/* Using a bitmap font as the text layer would, once a target has read one. */
#pragma once

#include "font/bitmap/bmfont.h"
#include "fuzz.h"

#include <math.h>

static inline void use_source(Source *source) {
    SourceMetrics metrics = source->metrics;
    assert(source->native_size >= 1 && metrics.ascent >= 0 && metrics.descent >= 0);
    assert(metrics.ascent + metrics.descent > 0 && isfinite(metrics.ascent + metrics.descent));
    assert(source_has(source, ' '));

    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, "AV AB!\xD8\xA8", -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(source->shaper, buffer, NULL, 0);
    hb_buffer_destroy(buffer);

    static const float scales[] = {1, 0.3f, 1.7f};
    for (uint32_t glyph = 0; glyph < source->glyph_count && glyph < 9; glyph++) {
        RasterRequest request = {.glyph = glyph, .size = source->native_size * scales[glyph % 3]};
        Bitmap bitmap = {0};
        Error error;
        Rect ink = source->kind->bounds(source, glyph);
        if (source->kind->rasterise(source, &request, &bitmap, &error))
            assert(rect_is_empty(ink) || bitmap.pixels);
        bitmap_free(&bitmap);
    }
}

/* Frees the sheet. */
static inline void use_sheet(Sheet *sheet, bool was_read) {
    Error error;
    Source *source = was_read && sheet_complete(sheet, &error) ? sheet_source_create(sheet, &error) : NULL;
    if (source)
        use_source(source);
    source_release(source);
    sheet_free(sheet);
}

/* Pages are made of the descriptor's own bytes, so that no file is opened. */
static inline bool set_pages(Sheet *sheet, const uint8_t *bytes, size_t size, Error *error) {
    enum { SIDE = 12 };
    for (size_t i = 0; i < sheet->glyphs.count; i++) {
        size_t page = sheet->glyphs.items[i].page;
        Bitmap rgba;
        if (!sheet_reserve_pages(sheet, page + 1, error))
            return false;
        if (sheet->pages.items[page].bitmap.pixels)
            continue;
        if (!bitmap_create(&rgba, SIDE, SIDE, 4, error))
            return false;
        for (size_t at = 0; at < bitmap_byte_count(&rgba); at++)
            rgba.pixels[at] = size >> at % 4 & 1 ? 255 : (uint8_t)(bytes[at % size] * 2);
        if (!bmfont_set_page(sheet, page, &rgba, CHOICE_GUESS, error))
            return false;
    }
    return true;
}

static inline void use_bmfont(const uint8_t *bytes, size_t size) {
    Sheet sheet = {0};
    Error error;
    use_sheet(&sheet, bmfont_recognised(bytes, size) && bmfont_parse(&sheet, bytes, size, &error) &&
                          set_pages(&sheet, bytes, size, &error));
}
