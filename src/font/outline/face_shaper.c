/* A FreeType face as HarfBuzz sees it, and its metrics. */
#include "font/outline/face_internal.h"

#include FT_ADVANCES_H
#include FT_TRUETYPE_IDS_H
#include FT_TRUETYPE_TABLES_H

#include <hb-ft.h>
#include <math.h>

enum { KEYCAP = 0x20E3, GRINNING_FACE = 0x1F600 };

static hb_bool_t get_glyph(hb_font_t *font, void *data, hb_codepoint_t codepoint, hb_codepoint_t *glyph,
                           void *unused) {
    (void)font, (void)unused;
    *glyph = face_glyph_for(data, codepoint);
    return *glyph != 0;
}

static hb_position_t get_advance(hb_font_t *font, void *data, hb_codepoint_t glyph, void *unused) {
    (void)font, (void)unused;
    Face *face = data;
    if (face->strike >= 0)
        return face_load_strike(face, face->strike, glyph, FT_LOAD_BITMAP_METRICS_ONLY)
                   ? (hb_position_t)face->freetype->glyph->advance.x
                   : 0;
    FT_Fixed advance;
    return FT_Get_Advance(face->freetype, glyph, FT_LOAD_NO_SCALE, &advance) ? 0 : (hb_position_t)advance;
}

static hb_bool_t get_extents(hb_font_t *font, void *data, hb_codepoint_t glyph, hb_glyph_extents_t *extents,
                             void *unused) {
    (void)font, (void)unused;
    Source *source = data;
    Rect ink = rect_scaled(face_bounds(source, glyph), (float)source->units_per_em);
    *extents = (hb_glyph_extents_t){(hb_position_t)lroundf(ink.left), (hb_position_t)lroundf(-ink.top),
                                    (hb_position_t)lroundf(ink.right - ink.left),
                                    (hb_position_t)lroundf(ink.top - ink.bottom)};
    return true;
}

static bool has_opentype_tables(const Face *face) {
    return FT_IS_SFNT(face->freetype) && face->strike < 0;
}

/* Lets FreeType answer what HarfBuzz cannot. */
static bool borrow_from_freetype(Face *face, Error *error) {
    FT_Face freetype = face->freetype;
    if (!face_choose_charset(face, error))
        return false;
    bool own_map = has_opentype_tables(face) && !face->charset && freetype->charmap &&
                   FT_Get_CMap_Format(freetype->charmap) >= 0 &&
                   freetype->charmap->platform_id != TT_PLATFORM_MACINTOSH;
    if (own_map)
        return true;

    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, get_glyph, NULL, NULL);
    if (!has_opentype_tables(face)) {
        hb_font_funcs_set_glyph_extents_func(functions, get_extents, NULL, NULL);
        hb_font_funcs_set_glyph_h_advance_func(functions, get_advance, NULL, NULL);
    }
    return source_wrap_shaper(&face->source, functions, face, error);
}

/* In ems, y up; `otherwise` if the font does not say. */
static float table_metric(const Source *source, hb_ot_metrics_tag_t tag, float otherwise) {
    hb_position_t value;
    if (!hb_ot_metrics_get_position(source->shaper, tag, &value) || !value)
        return otherwise;
    return (float)value / (float)source->units_per_em;
}

static float letter_height(Source *source, hb_ot_metrics_tag_t tag, uint32_t letter, float otherwise) {
    float height = table_metric(source, tag, 0);
    hb_codepoint_t glyph;
    if (height <= 0 && hb_font_get_nominal_glyph(source->shaper, letter, &glyph))
        height = -face_bounds(source, glyph).top;
    return height > 0 ? height : otherwise;
}

/* FreeType's ascent and descent, for a font with no table that gives them. */
static SourceMetrics plain_extents(Face *face) {
    FT_Face freetype = face->freetype;
    float em = (float)face->source.units_per_em;
    SourceMetrics metrics = {.ascent = (float)freetype->ascender / em,
                             .descent = (float)-freetype->descender / em};
    if (face->strike >= 0) {
        face_load_strike(face, face->strike, 0, FT_LOAD_BITMAP_METRICS_ONLY);
        metrics.ascent = (float)freetype->size->metrics.ascender / em;
        metrics.descent = (float)-freetype->size->metrics.descender / em;
    }
    return metrics.ascent + metrics.descent > 0 ? metrics : (SourceMetrics){.ascent = 0.8f, .descent = 0.2f};
}

/* Lines under and through a pixel font are whole pixels of it. */
static void fit_strokes_to_pixels(SourceMetrics *metrics, float size) {
    metrics->underline_offset = roundf(metrics->underline_offset * size) / size;
    metrics->underline_thickness = max_float(1, roundf(metrics->underline_thickness * size)) / size;
    metrics->strike_offset = roundf(metrics->strike_offset * size) / size;
    metrics->strike_thickness = max_float(1, roundf(metrics->strike_thickness * size)) / size;
}

static void read_metrics(Face *face) {
    Source *source = &face->source;
    SourceMetrics metrics = {
        .ascent = table_metric(source, HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER, 0),
        .descent = -table_metric(source, HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER, 0),
        .line_gap = max_float(0, table_metric(source, HB_OT_METRICS_TAG_HORIZONTAL_LINE_GAP, 0))};
    if (metrics.ascent + metrics.descent <= 0)
        metrics = plain_extents(face);
    metrics.cap_height = letter_height(source, HB_OT_METRICS_TAG_CAP_HEIGHT, 'H', metrics.ascent * 0.8f);
    metrics.x_height = letter_height(source, HB_OT_METRICS_TAG_X_HEIGHT, 'x', metrics.cap_height * 0.7f);

    float stroke = face->strike >= 0 ? 1 / source->native_size : 1.0f / 16;
    metrics.underline_thickness = fabsf(table_metric(source, HB_OT_METRICS_TAG_UNDERLINE_SIZE, stroke));
    metrics.underline_offset = -table_metric(source, HB_OT_METRICS_TAG_UNDERLINE_OFFSET, -stroke);
    metrics.strike_thickness =
        fabsf(table_metric(source, HB_OT_METRICS_TAG_STRIKEOUT_SIZE, metrics.underline_thickness));
    metrics.strike_offset = -table_metric(source, HB_OT_METRICS_TAG_STRIKEOUT_OFFSET,
                                          (metrics.x_height + metrics.strike_thickness) / 2);
    if (source->pixel_size > 0)
        fit_strokes_to_pixels(&metrics, source->pixel_size);
    source->metrics = metrics;
}

static hb_face_t *create_tables(const Face *face) {
    const Source *source = &face->source;
    hb_face_t *tables =
        has_opentype_tables(face) ? hb_ft_face_create(face->freetype, NULL) : hb_face_builder_create();
    if (face->strike >= 0)
        hb_face_set_upem(tables, (unsigned)source->native_size * 64);
    else if (face->freetype->units_per_EM)
        hb_face_set_upem(tables, face->freetype->units_per_EM);
    hb_face_set_glyph_count(tables, source->glyph_count);
    return tables;
}

static bool create_shaper(Face *face, const Face *base, Error *error) {
    Source *source = &face->source;
    hb_face_t *tables = base ? hb_face_reference(hb_font_get_face(base->source.shaper)) : create_tables(face);
    source->units_per_em = (int)hb_face_get_upem(tables);
    source->shaper = hb_font_create(tables);
    bool ok = tables != hb_face_get_empty() && source->shaper != hb_font_get_empty();
    hb_face_destroy(tables);
    return ok || FAIL_MEMORY(error);
}

static void read_color_formats(Face *face) {
    Source *source = &face->source;
    face->has_paints = face_has_paints(face);
    face->has_svg = hb_ot_color_has_svg(hb_font_get_face(source->shaper));
    source->has_color |= face->has_paints;
    if (face->has_paints && !CAN_PAINT_GLYPHS)
        source->unsupported =
            "its glyphs are COLRv1, which needs HarfBuzz 7 or later, and this is " HB_VERSION_STRING;
    else if (face->has_svg && !face->has_paints && !hb_ot_color_has_layers(hb_font_get_face(source->shaper)))
        source->unsupported = "its colour glyphs are SVG, which is not drawn";
}

static bool maps(const Source *source, uint32_t codepoint) {
    return hb_font_get_nominal_glyph(source->shaper, codepoint, &(hb_codepoint_t){0});
}

bool face_prepare_shaping(Face *face, const Face *base, Error *error) {
    Source *source = &face->source;
    if (!create_shaper(face, base, error) || !face_apply_variations(face, error) ||
        !borrow_from_freetype(face, error))
        return false;
    read_color_formats(face);
    if (hb_font_get_glyph_h_advance(source->shaper, 0) <= 0 && !source_adjust_advances(source, 0, error))
        return false;
    for (unsigned i = 0; i < face->options.features.count; i++) {
        hb_variation_t feature = face->options.features.items[i];
        if (!vec_push(&source->features, error,
                      (hb_feature_t){feature.tag, (uint32_t)feature.value, HB_FEATURE_GLOBAL_START,
                                     HB_FEATURE_GLOBAL_END}))
            return false;
    }
    if (FT_IS_SCALABLE(face->freetype))
        face_find_pixel_grid(face);
    read_metrics(face);
    source->only_emoji = face->strike < 0 && !maps(source, 'a') && !maps(source, 'A') &&
                         (maps(source, KEYCAP) || maps(source, GRINNING_FACE));
    return true;
}
