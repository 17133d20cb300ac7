/* A FreeType face as HarfBuzz sees it, its variations, and its metrics. */
#include "font/outline/face_internal.h"

#include FT_ADVANCES_H
#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_IDS_H
#include FT_TRUETYPE_TABLES_H

#include <hb-ft.h>
#include <math.h>
#include <string.h>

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

/* Lets FreeType answer what HarfBuzz cannot, or could only by reading all the glyphs of a large file. */
static bool borrow_from_freetype(Face *face, Error *error) {
    FT_Face freetype = face->freetype;
    face_choose_charset(face);
    bool own_map = has_opentype_tables(face) && freetype->charmap &&
                   FT_Get_CMap_Format(freetype->charmap) >= 0 &&
                   freetype->charmap->platform_id != TT_PLATFORM_MACINTOSH;
    if (own_map && !face->file->stream)
        return true;

    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_glyph_extents_func(functions, get_extents, NULL, NULL);
    if (!own_map)
        hb_font_funcs_set_nominal_glyph_func(functions, get_glyph, NULL, NULL);
    if (!has_opentype_tables(face))
        hb_font_funcs_set_glyph_h_advance_func(functions, get_advance, NULL, NULL);
    return source_wrap_shaper(&face->source, functions, face, error);
}

static bool fail_axis(const FT_MM_Var *master, hb_tag_t tag, Error *error) {
    char name[5] = {0}, names[MAX_FONT_SETTINGS * 6] = "none";
    for (size_t i = 0; master && i < master->num_axis && i < MAX_FONT_SETTINGS; i++) {
        hb_tag_to_string((hb_tag_t)master->axis[i].tag, name);
        size_t used = i ? strlen(names) : 0;
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", name);
    }
    hb_tag_to_string(tag, name);
    return FAIL(error, "the font has no variation axis '%s' (it has %s)", name, names);
}

/* Starts from the named instance, if there is one, and gives both libraries the same coordinates. */
static bool set_coordinates(Face *face, const FT_MM_Var *master, Error *error) {
    FT_Fixed fixed[MAX_FONT_SETTINGS];
    float coordinates[MAX_FONT_SETTINGS];
    unsigned count = master->num_axis < MAX_FONT_SETTINGS ? master->num_axis : MAX_FONT_SETTINGS;
    unsigned instance = (unsigned)(face->options.index >> 16);
    for (unsigned axis = 0; axis < count; axis++)
        fixed[axis] = instance && instance <= master->num_namedstyles
                          ? master->namedstyle[instance - 1].coords[axis]
                          : master->axis[axis].def;
    const Settings *variations = &face->options.variations;
    for (unsigned i = 0; i < variations->count; i++) {
        bool known = false;
        for (unsigned axis = 0; axis < count; axis++) {
            const FT_Var_Axis *range = &master->axis[axis];
            if (range->tag != variations->items[i].tag)
                continue;
            known = true;
            fixed[axis] = (FT_Fixed)fmin(fmax(variations->items[i].value * 65536.0, (double)range->minimum),
                                         (double)range->maximum);
        }
        if (!known)
            return fail_axis(master, variations->items[i].tag, error);
    }
    for (unsigned axis = 0; axis < count; axis++)
        coordinates[axis] = (float)fixed[axis] / 65536;
    hb_font_set_var_coords_design(face->source.shaper, coordinates, count);
    unsigned kept;
    hb_font_get_var_coords_design(face->source.shaper, &kept);
    if (kept != count)
        return FAIL_MEMORY(error);
    return FT_Set_Var_Design_Coordinates(face->freetype, count, fixed) == 0 ||
           FAIL(error, "the font's variations are damaged");
}

static bool apply_variations(Face *face, Error *error) {
    const Settings *variations = &face->options.variations;
    if (!variations->count && !(face->options.index >> 16))
        return true;
    FT_MM_Var *master;
    if (FT_Get_MM_Var(face->freetype, &master) != 0)
        return fail_axis(NULL, variations->items[0].tag, error);
    bool ok = set_coordinates(face, master, error);
    FT_Done_MM_Var(face->freetype->glyph->library, master);
    return ok;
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
    source->metrics = metrics;
}

static bool create_shaper(Face *face, Error *error) {
    Source *source = &face->source;
    hb_face_t *tables =
        has_opentype_tables(face) ? hb_ft_face_create(face->freetype, NULL) : hb_face_builder_create();
    if (face->strike >= 0)
        hb_face_set_upem(tables, (unsigned)source->native_size * 64);
    else if (face->freetype->units_per_EM)
        hb_face_set_upem(tables, face->freetype->units_per_EM);
    hb_face_set_glyph_count(tables, source->glyph_count);
    source->units_per_em = (int)hb_face_get_upem(tables);
    source->shaper = hb_font_create(tables);
    bool ok = tables != hb_face_get_empty() && source->shaper != hb_font_get_empty();
    hb_face_destroy(tables);
    return ok || FAIL_MEMORY(error);
}

bool face_prepare_shaping(Face *face, Error *error) {
    Source *source = &face->source;
    if (!create_shaper(face, error) || !apply_variations(face, error) || !borrow_from_freetype(face, error))
        return false;
    if (hb_font_get_glyph_h_advance(source->shaper, 0) <= 0 && !source_adjust_advances(source, 0, error))
        return false;
    for (unsigned i = 0; i < face->options.features.count; i++) {
        hb_variation_t feature = face->options.features.items[i];
        if (!vec_push(&source->features, error,
                      (hb_feature_t){feature.tag, (uint32_t)feature.value, HB_FEATURE_GLOBAL_START,
                                     HB_FEATURE_GLOBAL_END}))
            return false;
    }
    read_metrics(face);
    return true;
}
