/* A sheet as a glyph source, shaped through HarfBuzz's font functions. */
#include "font/bitmap/ink.h"

#include <math.h>

typedef struct {
    Source source;
    Sheet sheet;
} SheetSource;

static Sheet *sheet_of(Source *source) {
    return &((SheetSource *)source)->sheet;
}

static SheetGlyph *glyph_at(const Sheet *sheet, uint32_t glyph) {
    return &sheet->glyphs.items[glyph < sheet->glyphs.count ? glyph : 0];
}

static hb_bool_t nominal_glyph(hb_font_t *font, void *data, hb_codepoint_t character, hb_codepoint_t *glyph,
                               void *unused) {
    (void)font, (void)unused;
    const uint64_t *place = map_find(&((const Sheet *)data)->glyph_of, character);
    *glyph = place ? (hb_codepoint_t)*place : 0;
    return *glyph != 0;
}

static hb_position_t advance(hb_font_t *font, void *sheet, hb_codepoint_t glyph, void *unused) {
    (void)font, (void)unused;
    return (hb_position_t)lroundf(glyph_at(sheet, glyph)->advance * SHEET_UNITS);
}

static hb_position_t kerning(hb_font_t *font, void *data, hb_codepoint_t left, hb_codepoint_t right,
                             void *unused) {
    (void)font, (void)unused;
    const Sheet *sheet = data;
    uint64_t pair = sheet_pair((uint32_t)glyph_at(sheet, left)->id, (uint32_t)glyph_at(sheet, right)->id);
    const uint64_t *amount = left && right ? map_find(&sheet->kerning, pair) : NULL;
    return amount ? (int32_t)*amount : 0;
}

static hb_blob_t *no_table(hb_face_t *face, hb_tag_t tag, void *unused) {
    (void)face, (void)tag, (void)unused;
    return NULL;
}

/* The face is the source's own, since HarfBuzz keeps its plan for joining Arabic letters there. */
static hb_font_t *create_shaper(Source *source) {
    hb_face_t *face = hb_face_create_for_tables(no_table, NULL, NULL);
    hb_face_set_upem(face, (unsigned)source->units_per_em);
    hb_face_set_glyph_count(face, source->glyph_count);
    hb_font_t *font = hb_font_create(face);
    hb_font_funcs_t *functions = hb_font_funcs_create();
    bool ok =
        face != hb_face_get_empty() && font != hb_font_get_empty() && functions != hb_font_funcs_get_empty();
    hb_font_funcs_set_nominal_glyph_func(functions, nominal_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, advance, NULL, NULL);
    if (sheet_of(source)->kerning.count)
        hb_font_funcs_set_glyph_h_kerning_func(functions, kerning, NULL, NULL);
    hb_font_set_funcs(font, functions, sheet_of(source), NULL);
    hb_font_funcs_destroy(functions);
    hb_face_destroy(face);
    if (!ok)
        hb_font_destroy(font);
    return ok ? font : NULL;
}

static Rect bounds(Source *source, uint32_t glyph) {
    const Sheet *sheet = sheet_of(source);
    Rect ink = sheet_glyph_bounds(sheet, glyph_at(sheet, glyph));
    if (rect_is_empty(ink))
        return ink;
    if (!source->pixel_art && sheet->field_slope == 0)
        ink = rect_grown(ink, 0.5f); /* smoothing spreads this far */
    return rect_scaled(rect_moved(ink, 0, -sheet->base), 1 / sheet->size);
}

static bool rasterise(Source *source, RasterRequest *request, Bitmap *bitmap, Error *error) {
    const Sheet *sheet = sheet_of(source);
    float scale = request->size / sheet->size;
    /* At its own size a glyph starts on a whole pixel, since a subpixel shift would blur it. */
    bool snaps = scale == 1 && request->hinted && sheet->field_slope == 0;
    return sheet_draw_glyph(sheet, glyph_at(sheet, request->glyph), scale,
                            snaps ? roundf(request->shift_x) : request->shift_x, !source->pixel_art, bitmap,
                            error);
}

static void destroy(Source *source) {
    sheet_free(sheet_of(source));
    free(source);
}

static SourceMetrics metrics_of(const Sheet *sheet) {
    float em = sheet->size, stroke = max_float(roundf(em / 16), 1);
    return (SourceMetrics){.ascent = sheet->base / em,
                           .descent = (sheet->line_height - sheet->base) / em,
                           .cap_height = sheet->cap_height / em,
                           .x_height = sheet->x_height / em,
                           .underline_offset = stroke / em,
                           .underline_thickness = stroke / em,
                           .strike_offset = -roundf((sheet->x_height + stroke) / 2) / em,
                           .strike_thickness = stroke / em};
}

static bool is_pixel_art(const Sheet *sheet) {
    for (size_t i = 0; i < sheet->pages.count; i++) {
        const Bitmap *page = &sheet->pages.items[i].bitmap;
        if (page->pixels && !ink_is_hard_edged(page))
            return false;
    }
    return sheet->field_slope == 0;
}

static bool has_color(const Sheet *sheet) {
    for (size_t i = 0; i < sheet->pages.count; i++)
        if (sheet->pages.items[i].bitmap.channels == 4 && !sheet->packed && sheet->field_slope == 0)
            return true;
    return sheet->encodes_outline;
}

Source *sheet_source_create(Sheet *sheet, Error *error) {
    static const SourceKind kind = {.bounds = bounds, .rasterise = rasterise, .destroy = destroy};
    Source *source = allocate(1, sizeof(SheetSource), error);
    if (!source)
        return NULL;
    source_init(source, &kind);
    source->units_per_em = (int)(sheet->size * SHEET_UNITS);
    source->glyph_count = (uint32_t)sheet->glyphs.count;
    source->metrics = metrics_of(sheet);
    source->native_size = sheet->size;
    source->pixel_art = is_pixel_art(sheet);
    source->pixel_size = source->pixel_art ? sheet->size : 0;
    source->new_bytes = sheet_byte_count(sheet);
    source->tints_colors = true;
    source->has_color = has_color(sheet);
    source->family = sheet->family;
    source->format = sheet->format;
    source->page_files = sheet->page_files.items;
    source->page_file_count = sheet->page_files.count;
    *sheet_of(source) = *sheet;
    *sheet = (Sheet){0};

    source->shaper = create_shaper(source);
    if (source->shaper)
        return source;
    source_release(source);
    return FAIL_NULL(error, "out of memory");
}
