/* A FreeType face's glyphs: outlines, layers of coloured outlines, and the pictures of strikes. */
#include "font/outline/face_internal.h"

#include "base/routes.h"
#include "font/missing_box.h"
#include "font/outline/outline.h"
#include "image/indexed_png.h"

#include FT_BBOX_H
#include FT_SIZES_H

#include <math.h>

/* Below this, hinting has nothing to fit a glyph to. */
#define MIN_HINTED_SIZE 4.0f

static bool activate_size(Face *face, long key) {
    for (int i = 0; i < KEPT_SIZE_COUNT; i++)
        if (face->sizes[i].key == key)
            return FT_Activate_Size(face->sizes[i].object) == 0;
    unsigned at = face->next_size++ % KEPT_SIZE_COUNT;
    if (!face->sizes[at].object && FT_New_Size(face->freetype, &face->sizes[at].object) != 0)
        return false;
    FT_Activate_Size(face->sizes[at].object);
    FT_Error failure = key < 0 ? FT_Select_Size(face->freetype, (int)(-1 - key))
                               : FT_Set_Char_Size(face->freetype, 0, key, 72, 72);
    face->sizes[at].key = failure ? 0 : key;
    return !failure;
}

int face_strike_for(FT_Face freetype, float size) {
    int best = 0;
    for (int strike = 1; strike < freetype->num_fixed_sizes; strike++) {
        float own = face_strike_size(freetype, strike), other = face_strike_size(freetype, best);
        if (other < size ? own > other : own >= size && own < other)
            best = strike;
    }
    return best;
}

bool face_load_strike(Face *face, int strike, uint32_t glyph, FT_Int32 flags) {
    return activate_size(face, -1L - strike) &&
           FT_Load_Glyph(face->freetype, glyph, flags | FT_LOAD_COLOR | FT_LOAD_SBITS_ONLY) == 0 &&
           face->freetype->glyph->format == FT_GLYPH_FORMAT_BITMAP;
}

/* Loads the picture that stands for the glyph at this size, and gives its em; 0 if there is none. The
 * monochrome strikes of an outline font serve only aliased text of their own size. */
static float load_picture(Face *face, uint32_t glyph, float size, FT_Int32 flags) {
    FT_Face freetype = face->freetype;
    if (!FT_HAS_FIXED_SIZES(freetype))
        return 0;
    int strike = face->strike >= 0 ? face->strike : face_strike_for(freetype, size);
    float em = face_strike_size(freetype, strike);
    bool wanted =
        !FT_IS_SCALABLE(freetype) || FT_HAS_COLOR(freetype) || (face->options.aliased && em == size);
    return wanted && face_load_strike(face, strike, glyph, flags) ? em : 0;
}

FT_Outline *face_load_unscaled(Face *face, uint32_t glyph) {
    FT_Face freetype = face->freetype;
    bool loaded = FT_IS_SCALABLE(freetype) && FT_Load_Glyph(freetype, glyph, FT_LOAD_NO_SCALE) == 0;
    return loaded && freetype->glyph->format == FT_GLYPH_FORMAT_OUTLINE ? &freetype->glyph->outline : NULL;
}

static void synthesise(FT_Outline *outline, Synthesis synthesis, float em) {
    if (synthesis.widen > 0)
        FT_Outline_EmboldenXY(outline, lrintf(synthesis.widen * em), 0);
    if (synthesis.slant > 0)
        FT_Outline_Transform(outline, &(FT_Matrix){0x10000, lrintf(synthesis.slant * 0x10000), 0, 0x10000});
}

static FT_Outline *load_hinted(Face *face, uint32_t glyph, float size) {
    FT_Int32 target = face->options.aliased                   ? FT_LOAD_TARGET_MONO
                      : face->options.hinting == HINTING_FULL ? FT_LOAD_TARGET_NORMAL
                                                              : FT_LOAD_TARGET_LIGHT;
    FT_Face freetype = face->freetype;
    bool loaded = FT_IS_SCALABLE(freetype) && activate_size(face, lrintf(size * 64)) &&
                  FT_Load_Glyph(freetype, glyph, target | FT_LOAD_NO_BITMAP) == 0;
    return loaded && freetype->glyph->format == FT_GLYPH_FORMAT_OUTLINE ? &freetype->glyph->outline : NULL;
}

FT_Outline *face_load_outline(Face *face, const RasterRequest *request) {
    bool hinted =
        request->hinted && face->options.hinting != HINTING_NONE && request->size >= MIN_HINTED_SIZE;
    FT_Outline *outline = hinted ? load_hinted(face, request->glyph, request->size) : NULL;
    if (!outline) {
        outline = face_load_unscaled(face, request->glyph);
        if (!outline)
            return NULL;
        FT_Fixed scale = FT_DivFix(lrintf(request->size * 64), face->source.units_per_em);
        FT_Outline_Transform(outline, &(FT_Matrix){scale, 0, 0, scale});
    }
    synthesise(outline, request->synthesis, request->size * 64);
    FT_Outline_Translate(outline, lrintf(request->shift_x * 64), 0);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    /* Only a damaged glyph is larger at the sizes that are rasterised. */
    return (box.xMax - box.xMin) / 64 < MAX_GLYPH_SIDE && (box.yMax - box.yMin) / 64 < MAX_GLYPH_SIDE
               ? outline
               : NULL;
}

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
        load_picture(face, glyph, INFINITY, FT_LOAD_BITMAP_METRICS_ONLY) > 0)
        return true;
    if (!has_svg(face, glyph))
        return !face_is_painted(face, glyph);
    /* An SVG font may have a plain outline for those who cannot draw the picture. */
    FT_Outline *outline = face_load_unscaled(face, glyph);
    return outline && outline->n_points > 2 && FT_Outline_Get_Orientation(outline) != FT_ORIENTATION_NONE;
}

Rect face_outline_bounds(Face *face, uint32_t glyph) {
    FT_Outline *outline = face_load_unscaled(face, glyph);
    if (!outline)
        return FT_IS_SCALABLE(face->freetype) ? missing_box_bounds(&face->source, glyph) : (Rect){0};
    FT_BBox box = {0};
    FT_Outline_Get_BBox(outline, &box);
    Rect units = {(float)box.xMin, (float)-box.yMax, (float)box.xMax, (float)-box.yMin};
    return rect_scaled(units, 1 / (float)face->source.units_per_em);
}

Rect face_bounds(Source *source, uint32_t glyph) {
    Face *face = (Face *)source;
    float em = load_picture(face, glyph, INFINITY, FT_LOAD_BITMAP_METRICS_ONLY);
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

static bool fail_damaged(const Face *face, uint32_t glyph, Error *error) {
    return FAIL(error, "glyph %u of the font '%s' is damaged, or over %d pixels a side; replace the font",
                glyph, face->source.family ? face->source.family : "", MAX_GLYPH_SIDE);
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

/* The slot holds the picture's metrics, at a size of `em`. */
static bool rasterise_picture(Face *face, const RasterRequest *request, float em, Bitmap *bitmap,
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
        ok = (load_picture(face, request->glyph, request->size, 0) > 0 ||
              fail_damaged(face, request->glyph, error)) &&
             bitmap_from_slot(face->freetype->glyph, &picture, error) &&
             bitmap_resample(bitmap, &picture, scale, request->shift_x, !face->source.pixel_art, error);
    }
    bitmap_free(&picture);
    return ok;
}

static void remove_smoothing(Bitmap *bitmap) {
    for (size_t i = 0; i < bitmap_byte_count(bitmap); i++)
        bitmap->pixels[i] = bitmap->pixels[i] > 127 ? 255 : 0;
}

/* A pixel font at a whole multiple of its size. Hinting could only move its edges off the grid. */
static bool rasterise_pixels(Face *face, const RasterRequest *request, Bitmap *bitmap, Error *error) {
    float pixel_size = face->source.pixel_size;
    RasterRequest exact = {.glyph = request->glyph, .size = roundf(request->size / pixel_size) * pixel_size};
    FT_Outline *outline = face_load_outline(face, &exact);
    if (!outline)
        return fail_damaged(face, request->glyph, error);
    /* Some fonts put their grid half a pixel from the origin. Each half is rounded the same way. */
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    FT_Outline_Translate(outline, ((box.xMin + 28) & -64) - box.xMin, ((box.yMin + 28) & -64) - box.yMin);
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
    if (activate_size(face, max_int(64, (int)lrintf(size * 64))) && FT_Render_Glyph(slot, mode) == 0)
        return bitmap_from_slot(slot, bitmap, error);
    if (!outline_fill(slot->library, &slot->outline, bitmap, error))
        return false;
    if (face->options.aliased)
        remove_smoothing(bitmap);
    return true;
}

static bool rasterise(Source *source, RasterRequest *request, Bitmap *bitmap, Error *error) {
    Face *face = (Face *)source;
    float em = load_picture(face, request->glyph, request->size, FT_LOAD_BITMAP_METRICS_ONLY);
    if (em > 0)
        return rasterise_picture(face, request, em, bitmap, error);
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
        return fail_damaged(face, request->glyph, error);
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
             load_picture(face, glyph, INFINITY, FT_LOAD_BITMAP_METRICS_ONLY) == 0;
    FT_Outline *outline = *found ? face_load_unscaled(face, glyph) : NULL;
    if (!face_store_had_memory(face->store, error))
        return false;
    if (!*found)
        return true;
    if (!outline)
        return fail_damaged(face, glyph, error);
    float em = (float)source->units_per_em;
    synthesise(outline, synthesis, em);
    return outline_flatten(outline, 1 / em, tolerance, contours, error);
}
