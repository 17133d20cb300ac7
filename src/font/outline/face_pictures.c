/* Glyphs that are pictures, such as those of an emoji font, scaled from the nearest strike. */
#include "font/outline/face_internal.h"

#include "base/routes.h"
#include "font/outline/outline.h"
#include "image/indexed_png.h"

/* The monochrome strikes of an outline font serve only aliased text of their own size. */
float face_load_picture(Face *face, uint32_t glyph, float size, FT_Int32 flags) {
    FT_Face freetype = face->freetype;
    if (!FT_HAS_FIXED_SIZES(freetype))
        return 0;
    int strike = face->strike >= 0 ? face->strike : face_strike_for(freetype, size);
    float em = face_strike_size(freetype, strike);
    bool wanted =
        !FT_IS_SCALABLE(freetype) || FT_HAS_COLOR(freetype) || (face->options.aliased && em == size);
    return wanted && face_load_strike(face, strike, glyph, flags) ? em : 0;
}

/* HarfBuzz gives the file of the largest strike, so for any other the size does not match. */
static bool decode_indexed(Face *face, uint32_t glyph, Bitmap *indices, Color palette[256], Error *error) {
    FT_GlyphSlot slot = face->freetype->glyph;
    hb_blob_t *blob = hb_ot_color_glyph_reference_png(face->source.shaper, glyph);
    unsigned size;
    const uint8_t *png = (const uint8_t *)hb_blob_get_data(blob, &size);
    bool ok = indexed_png_decode(indices, palette, png, size, (int)slot->bitmap.width, (int)slot->bitmap.rows,
                                 error);
    indices->left = slot->bitmap_left;
    indices->top = -slot->bitmap_top;
    hb_blob_destroy(blob);
    return ok;
}

bool face_rasterise_picture(Face *face, const RasterRequest *request, float em, Bitmap *bitmap,
                            Error *error) {
    Bitmap picture = {0};
    Color palette[256];
    float scale = request->size / em;
    bool ok = !face->source.has_color || !route_is_open(ROUTE_INDEXED_PNG) ||
              decode_indexed(face, request->glyph, &picture, palette, error);
    if (picture.pixels) {
        route_note(ROUTE_INDEXED_PNG);
        ok = bitmap_resample_indexed(bitmap, &picture, palette, scale, request->shift_x, error);
    } else if (ok) {
        ok = (face_load_picture(face, request->glyph, request->size, 0) > 0 ||
              face_fail_damaged(face, request->glyph, error)) &&
             bitmap_from_slot(face->freetype->glyph, &picture, error) &&
             bitmap_resample(bitmap, &picture, scale, request->shift_x, !face->source.pixel_art, error);
    }
    bitmap_free(&picture);
    return ok;
}
