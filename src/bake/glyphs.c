/* One character as a picture with an advance. */
#include "bake/baker.h"
#include "base/limits.h"
#include "font/coverage.h"
#include "text/shape/shaper.h"
#include "text/unicode/utf8.h"

#include <math.h>

static uint32_t put_utf8(char *text, uint32_t length, uint32_t character) {
    U8_APPEND_UNSAFE((uint8_t *)text, length, character);
    return length;
}

bool bake_shape(Baker *baker, const BakedGlyph *first, const BakedGlyph *second, Error *error) {
    char text[2 * U8_MAX_LENGTH];
    uint32_t length = put_utf8(text, 0, first->character);
    if (second)
        length = put_utf8(text, length, second->character);
    RunStyle style = {.source = first->source,
                      .language = baker->options.language,
                      .script = second && first->script == HB_SCRIPT_COMMON ? second->script : first->script,
                      .direction = HB_DIRECTION_LTR,
                      .spaced = true}; /* a BMFont has no ligatures */
    return shaper_fill_buffer(baker->buffer, &style, &(RunText){text, 0, length, 0, length}, error);
}

static float scale_of(const Baker *baker, const Source *source) {
    return baker->options.size / (float)source->units_per_em;
}

int bake_pixels(const Baker *baker, const Source *source, int32_t units) {
    return (int)lroundf((float)units * scale_of(baker, source));
}

/* Coverage takes `color`, which is premultiplied. */
static void draw_over(Bitmap *rgba, const Bitmap *layer, Color color) {
    for (int y = 0; y < layer->height; y++)
        for (int x = 0; x < layer->width; x++) {
            const uint8_t *from = bitmap_at(layer, x, y);
            Color over = layer->channels == 4 ? *(const Color *)from
                                              : color_multiplied(color, (Color){*from, *from, *from, *from});
            uint8_t *under = bitmap_at(rgba, x + layer->left - rgba->left, y + layer->top - rgba->top);
            for (int i = 0; i < 4; i++)
                under[i] =
                    (uint8_t)min_int(((uint8_t *)&over)[i] + multiply_bytes(under[i], 255u - over.a), 255);
        }
}

/* Grows the picture to hold the layer, and draws that on top. */
static bool add_layer(Bitmap *picture, const Bitmap *layer, Color color, Error *error) {
    Rect both = rect_union(bitmap_area(picture), bitmap_area(layer));
    Bitmap grown;
    if (!bitmap_create(&grown, (int)(both.right - both.left), (int)(both.bottom - both.top), 4, error))
        return false;
    grown.left = (int)both.left;
    grown.top = (int)both.top;
    draw_over(&grown, picture, COLOR_WHITE);
    draw_over(&grown, layer, color);
    bitmap_free(picture);
    *picture = grown;
    return true;
}

/* Draws what the buffer holds, grown by the outline's width, in its colour. */
static bool draw_shaped(Baker *baker, BakedGlyph *glyph, Outline outline, Error *error) {
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(baker->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(baker->buffer, NULL);
    glyph->id = count == 1 && infos[0].codepoint != HIDDEN_GLYPH ? infos[0].codepoint : 0;
    glyph->advance = 0;
    for (unsigned i = 0; i < count; glyph->advance += positions[i++].x_advance) {
        if (infos[i].codepoint == HIDDEN_GLYPH)
            continue;
        Rect ink = rect_scaled(source_bounds(glyph->source, infos[i].codepoint), baker->options.size);
        if (max_float(ink.right - ink.left, ink.bottom - ink.top) >= MAX_GLYPH_SIDE)
            return FAIL(error, "a glyph is past the limit of %d pixels a side; give a smaller 'size'",
                        MAX_GLYPH_SIDE);
        RasterRequest request = {.glyph = infos[i].codepoint,
                                 .size = baker->options.size,
                                 .hinted = true,
                                 .outline = outline.width};
        Bitmap layer;
        if (!source_rasterise(glyph->source, request, &layer, error))
            return false;
        layer.left += bake_pixels(baker, glyph->source, glyph->advance + positions[i].x_offset);
        layer.top -= bake_pixels(baker, glyph->source, positions[i].y_offset);
        bool ok =
            !layer.pixels || add_layer(&glyph->bitmap, &layer, color_premultiplied(outline.color, 1), error);
        bitmap_free(&layer);
        if (!ok)
            return false;
    }
    return true;
}

static bool note_missing(BakeReport *report, uint32_t character, Error *error) {
    if (!vec_reserve(&report->missing, U8_MAX_LENGTH, error))
        return false;
    report->missing.count = put_utf8(report->missing.items, (uint32_t)report->missing.count, character);
    return true;
}

bool bake_glyph(Baker *baker, BakedGlyph *glyph, Error *error) {
    Source *source = font_source_for(baker->font, &glyph->character, 1, baker->options.language, error);
    if (!source)
        return false;
    if (!source_meets(source, (Cluster){&glyph->character, 1}, NEED_WHOLE))
        return note_missing(&baker->report, glyph->character, error);
    glyph->source = source;
    glyph->script = properties_of(glyph->character).script;
    Outline outline = baker->options.outline;
    if (!bake_shape(baker, glyph, NULL, error) ||
        (outline.width > 0 && !draw_shaped(baker, glyph, outline, error)) ||
        !draw_shaped(baker, glyph, (Outline){0, COLOR_WHITE}, error))
        return false;
    baker->report.glyph_count++;
    baker->bitmap_bytes += bitmap_byte_count(&glyph->bitmap);
    return baker->bitmap_bytes <= MAX_FONT_PAGE_BYTES ||
           FAIL(error, "its glyphs are past the limit of %d MiB; give a smaller 'size' or fewer 'chars'",
                MAX_FONT_PAGE_BYTES >> 20);
}
