/* Loads a glyph into a face's slot: an outline, or the picture of a strike. */
#include "font/outline/face_internal.h"

#include "font/missing_box.h"

#include FT_BBOX_H
#include FT_OUTLINE_H
#include FT_SIZES_H

/* Below this, hinting has nothing to fit a glyph to. */
#define MIN_HINTED_SIZE 4.0f

bool face_activate_size(Face *face, long key) {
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
    return face_activate_size(face, -1L - strike) &&
           FT_Load_Glyph(face->freetype, glyph, flags | FT_LOAD_COLOR | FT_LOAD_SBITS_ONLY) == 0 &&
           face->freetype->glyph->format == FT_GLYPH_FORMAT_BITMAP;
}

FT_Outline *face_load_unscaled(Face *face, uint32_t glyph) {
    FT_Face freetype = face->freetype;
    bool loaded = FT_IS_SCALABLE(freetype) && FT_Load_Glyph(freetype, glyph, FT_LOAD_NO_SCALE) == 0;
    return loaded && freetype->glyph->format == FT_GLYPH_FORMAT_OUTLINE ? &freetype->glyph->outline : NULL;
}

void face_synthesise(FT_Outline *outline, Synthesis synthesis, float em) {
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
    bool loaded = FT_IS_SCALABLE(freetype) && face_activate_size(face, lrintf(size * 64)) &&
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
    face_synthesise(outline, request->synthesis, request->size * 64);
    FT_Outline_Translate(outline, lrintf(request->shift_x * 64), 0);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    /* Only a damaged glyph is larger at the sizes that are rasterised. */
    return (box.xMax - box.xMin) / 64 < MAX_GLYPH_SIDE && (box.yMax - box.yMin) / 64 < MAX_GLYPH_SIDE
               ? outline
               : NULL;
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

bool face_fail_damaged(const Face *face, uint32_t glyph, Error *error) {
    return FAIL(error, "glyph %u of the font '%s' is damaged, or over %d pixels a side; replace the font",
                glyph, face->source.family ? face->source.family : "", MAX_GLYPH_SIDE);
}
