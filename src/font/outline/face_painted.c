/* A face's COLRv1 glyphs, which are drawn if HarfBuzz is new enough, and otherwise only recognised. */
#include "font/outline/face_internal.h"

#include "base/endian.h"
#include "font/color/painter.h"
#include "font/effects.h"

#if CAN_PAINT_GLYPHS

bool face_has_paints(Face *face) {
    return hb_ot_color_has_paint(hb_font_get_face(face->source.shaper));
}

bool face_is_painted(Face *face, uint32_t glyph) {
    return face->has_paints && hb_ot_color_glyph_has_paint(hb_font_get_face(face->source.shaper), glyph);
}

Rect face_painted_bounds(Face *face, uint32_t glyph) {
    hb_glyph_extents_t box = {0};
    hb_font_get_glyph_extents(face->source.shaper, glyph, &box);
    Rect units = rect_moved((Rect){0, 0, (float)box.width, -(float)box.height}, (float)box.x_bearing,
                            -(float)box.y_bearing);
    return rect_scaled(units, 1 / (float)face->source.units_per_em);
}

static bool paint(Face *face, const RasterRequest *request, uint8_t text_grey, Bitmap *bitmap,
                  bool *uses_text_color, Error *error) {
    Rect ink = rect_scaled(face_painted_bounds(face, request->glyph), request->size);
    return bitmap_create_around(bitmap, rect_moved(ink, request->shift_x, 0), 4, error) &&
           (!bitmap->pixels ||
            paint_glyph(&face->source, face->freetype, request,
                        HB_COLOR(text_grey, text_grey, text_grey, 255), bitmap, uses_text_color, error));
}

/* The difference between the glyph with white text and with black is how much of the text's colour each pixel
 * has. That is part 1, as coverage. Part 0 lies under it, brightened to make up for what part 1 hides. */
static void separate_text_color(Bitmap *white, const Bitmap *black, uint32_t part) {
    for (size_t at = 0; at < bitmap_byte_count(white); at += 4) {
        uint8_t *pixel = white->pixels + at;
        const uint8_t *own = black->pixels + at;
        int share = max_int(0, (pixel[0] + pixel[1] + pixel[2] - own[0] - own[1] - own[2]) / 3);
        for (int i = 0; i < 4; i++) {
            int rest = i == 3 ? max_int(0, own[3] - share) : own[i];
            pixel[i] = (uint8_t)(part ? share : min_int(255, rest * 255 / max_int(1, 255 - share)));
        }
    }
}

bool face_rasterise_painted(Face *face, RasterRequest *request, Bitmap *bitmap, Error *error) {
    bool uses_text_color = false;
    request->synthesis = (Synthesis){0};
    if (!paint(face, request, 255, bitmap, &uses_text_color, error))
        return false;
    if (!uses_text_color || !request->part || request->silhouette)
        return true;
    Bitmap black;
    uint32_t part = *request->part;
    bool ok = paint(face, request, 0, &black, &uses_text_color, error);
    if (ok)
        separate_text_color(bitmap, &black, part);
    bitmap_free(&black);
    *request->part = !part;
    return ok && (!part || effect_silhouette(bitmap, error));
}

#else

/* Looks in the table's list of painted glyphs, which is in order. FreeType may be built not to know it. */
static bool lists_glyph_in(Face *face, uint32_t least, uint32_t most) {
    enum { LIST_OFFSET_AT = 14, RECORD_BYTES = 6 };
    hb_blob_t *blob =
        hb_face_reference_table(hb_font_get_face(face->source.shaper), HB_TAG('C', 'O', 'L', 'R'));
    unsigned size;
    const uint8_t *table = (const uint8_t *)hb_blob_get_data(blob, &size);
    size_t list =
        size >= LIST_OFFSET_AT + 4 && big_endian(table, 2) >= 1 ? big_endian(table + LIST_OFFSET_AT, 4) : 0;
    size_t low = 0, high = list && list <= size - 4 ? big_endian(table + list, 4) : 0;
    bool found = false;
    while (low < high && !found) {
        size_t middle = (low + high) / 2, at = list + 4 + middle * RECORD_BYTES;
        uint32_t glyph = at + RECORD_BYTES <= size ? big_endian(table + at, 2) : UINT32_MAX;
        found = glyph >= least && glyph <= most;
        if (glyph < least)
            low = middle + 1;
        else
            high = middle;
    }
    hb_blob_destroy(blob);
    return found;
}

bool face_has_paints(Face *face) {
    return lists_glyph_in(face, 0, UINT16_MAX);
}

bool face_is_painted(Face *face, uint32_t glyph) {
    return face->has_paints && lists_glyph_in(face, glyph, glyph);
}

#endif
