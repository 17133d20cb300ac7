/* Answers for a glyph of any kind: an outline, a picture, or layers or paints in colour. */
#include "font/outline/face_internal.h"

#include "font/outline/outline.h"

static bool has_svg(Face *face, uint32_t glyph) {
    hb_blob_t *document = hb_ot_color_glyph_reference_svg(hb_font_get_face(face->source.shaper), glyph);
    bool found = hb_blob_get_length(document) > 0;
    hb_blob_destroy(document);
    return found;
}

static bool can_paint(Face *face, uint32_t glyph) {
    return CAN_PAINT_GLYPHS && face_is_painted(face, glyph);
}

bool face_can_draw(Source *source, uint32_t glyph) {
    Face *face = (Face *)source;
    if (!(face->has_paints || face->has_svg) || can_paint(face, glyph) || face_has_layers(face, glyph) ||
        face_load_picture(face, glyph, INFINITY, FT_LOAD_BITMAP_METRICS_ONLY) > 0)
        return true;
    if (!has_svg(face, glyph))
        return !face_is_painted(face, glyph);
    /* An SVG font may have a plain outline for those who cannot draw the picture. */
    FT_Outline *outline = face_load_unscaled(face, glyph);
    return outline && outline->n_points > 2 && FT_Outline_Get_Orientation(outline) != FT_ORIENTATION_NONE;
}

Rect face_bounds(Source *source, uint32_t glyph) {
    Face *face = (Face *)source;
    float em = face_load_picture(face, glyph, INFINITY, FT_LOAD_BITMAP_METRICS_ONLY);
    if (em > 0) {
        FT_GlyphSlot slot = face->freetype->glyph;
        Rect pixels = {0, 0, (float)slot->bitmap.width, (float)slot->bitmap.rows};
        return rect_scaled(rect_moved(pixels, (float)slot->bitmap_left, (float)-slot->bitmap_top), 1 / em);
    }
#if CAN_PAINT_GLYPHS
    if (face_is_painted(face, glyph))
        return face_painted_bounds(face, glyph);
#endif
    return face_has_layers(face, glyph) ? face_layers_bounds(face, glyph) : face_outline_bounds(face, glyph);
}

static void remove_smoothing(Bitmap *bitmap) {
    for (size_t i = 0; i < bitmap_byte_count(bitmap); i++)
        bitmap->pixels[i] = bitmap->pixels[i] > 127 ? 255 : 0;
}

/* For 64ths of a pixel. Some fonts put their grid half a pixel from the origin, and each half goes down. */
static FT_Pos nearest_whole_pixel(FT_Pos place) {
    return (place + 30) & -64;
}

/* A pixel font at a whole multiple of its size. Hinting could only move its edges off the grid. */
static bool rasterise_pixels(Face *face, const RasterRequest *request, Bitmap *bitmap, Error *error) {
    float pixel_size = face->source.pixel_size;
    RasterRequest exact = {.glyph = request->glyph, .size = roundf(request->size / pixel_size) * pixel_size};
    FT_Outline *outline = face_load_outline(face, &exact);
    if (!outline)
        return face_fail_damaged(face, request->glyph, error);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    /* Heights are taken from one line of the grid, so that all glyphs stand on the same baseline. */
    FT_Pos row = lrintf(face->grid_row * exact.size * 64);
    FT_Pos bottom = nearest_whole_pixel(row) + nearest_whole_pixel(box.yMin - row);
    FT_Outline_Translate(outline, nearest_whole_pixel(box.xMin) - box.xMin, bottom - box.yMin);
    if (!outline_fill(face->store->freetype, outline, bitmap, error))
        return false;
    remove_smoothing(bitmap);
    return true;
}

/* FreeType's renderer knows about dropouts and overlaps, but from version 2.14 it refuses a glyph that is
 * many times the active size, as a long ligature is. */
static bool render_outline(Face *face, float size, Bitmap *bitmap, Error *error) {
    FT_GlyphSlot slot = face->freetype->glyph;
    FT_Render_Mode mode = face->options.aliased ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL;
    if (face_activate_size(face, max_int(64, (int)lrintf(size * 64))) && FT_Render_Glyph(slot, mode) == 0)
        return bitmap_from_slot(slot, bitmap, error);
    if (!outline_fill(slot->library, &slot->outline, bitmap, error))
        return false;
    if (face->options.aliased)
        remove_smoothing(bitmap);
    return true;
}

static bool rasterise(Source *source, RasterRequest *request, Bitmap *bitmap, Error *error) {
    Face *face = (Face *)source;
    float em = face_load_picture(face, request->glyph, request->size, FT_LOAD_BITMAP_METRICS_ONLY);
    if (em > 0)
        return face_rasterise_picture(face, request, em, bitmap, error);
#if CAN_PAINT_GLYPHS
    if (face_is_painted(face, request->glyph))
        return face_rasterise_painted(face, request, bitmap, error);
#endif
    if (face_has_layers(face, request->glyph))
        return face_rasterise_layers(face, request, bitmap, error);
    if (!FT_IS_SCALABLE(face->freetype)) /* a font of pictures has none for its spaces */
        return true;
    if (is_whole_multiple(request->size, source->pixel_size))
        return rasterise_pixels(face, request, bitmap, error);

    FT_Outline *outline = face_load_outline(face, request);
    if (!outline)
        return face_fail_damaged(face, request->glyph, error);
    request->synthesis = (Synthesis){0};
    if (request->outline > 0 && !face->options.aliased) {
        if (!outline_fill_grown(face->store->freetype, outline, request->outline, bitmap, error))
            return false;
        if (bitmap->pixels) {
            request->outline = 0;
            return true;
        }
    }
    return render_outline(face, request->size, bitmap, error);
}

bool face_rasterise(Source *source, RasterRequest *request, Bitmap *bitmap, Error *error) {
    bool ok = rasterise(source, request, bitmap, error);
    return face_store_had_memory(((Face *)source)->store, error) && ok;
}

bool face_contours(Source *source, uint32_t glyph, Synthesis synthesis, float tolerance, Contours *contours,
                   bool *found, Error *error) {
    Face *face = (Face *)source;
    *found = FT_IS_SCALABLE(face->freetype) && !face_has_layers(face, glyph) && !can_paint(face, glyph) &&
             face_load_picture(face, glyph, INFINITY, FT_LOAD_BITMAP_METRICS_ONLY) == 0;
    FT_Outline *outline = *found ? face_load_unscaled(face, glyph) : NULL;
    if (!face_store_had_memory(face->store, error))
        return false;
    if (!*found)
        return true;
    if (!outline)
        return face_fail_damaged(face, glyph, error);
    float em = (float)source->units_per_em;
    face_synthesise(outline, synthesis, em);
    return outline_flatten(outline, 1 / em, tolerance, contours, error);
}
