#include "font/source.h"

#include "base/serial.h"
#include "font/contours.h"
#include "font/effects.h"
#include "font/missing_box.h"

void source_init(Source *source, const SourceKind *kind) {
    source->kind = kind;
    source->serial = serial_next();
    source->references = 1;
}

Source *source_retain(Source *source) {
    source_base(source)->references++;
    return source;
}

static void destroy(Source *source) {
    if (source->shortcuts)
        source->free_shortcuts(source->shortcuts);
    hb_font_destroy(source->text_shaper);
    hb_font_destroy(source->shaper);
    vec_free(&source->features);
    source->kind->destroy(source);
}

static Source *source_in(uint64_t value) {
    return (Source *)(uintptr_t)value; /* NOLINT(performance-no-int-to-ptr): a map holds integers */
}

void source_release(Source *source) {
    if (!source || --(source = source_base(source))->references)
        return;
    const Map *sizes = &source->optical_sizes;
    for (size_t i = 0; i < sizes->capacity; i++)
        if (sizes->entries[i].stored_key)
            destroy(source_in(sizes->entries[i].value));
    map_free(&source->optical_sizes);
    destroy(source);
}

/* Sizes are rounded to half a pixel, so that an animated size makes a bounded number of sources. */
Source *source_find_optical_size(Source *source, float size, Error *error) {
    Source *base = source_base(source);
    float halves = roundf(2 * clamp_float(size, base->least_optical_size, base->most_optical_size));
    const uint64_t *known = map_find(&base->optical_sizes, (uint64_t)halves);
    if (known)
        return source_in(*known);
    Source *sized = map_reserve(&base->optical_sizes, 1, error)
                        ? base->kind->at_optical_size(base, halves / 2, error)
                        : NULL;
    if (sized) {
        sized->base = base;
        map_put(&base->optical_sizes, (uint64_t)halves, (uintptr_t)sized, error);
    }
    return sized;
}

static bool can_draw(Source *source, uint32_t glyph) {
    return !source->kind->can_draw || source->kind->can_draw(source, glyph);
}

bool source_has(Source *source, uint32_t codepoint) {
    hb_codepoint_t glyph;
    return hb_font_get_nominal_glyph(source->shaper, codepoint, &glyph) && glyph && can_draw(source, glyph);
}

float source_axis_value(const Source *source, const hb_ot_var_axis_info_t *axis) {
    unsigned count;
    const float *values = hb_font_get_var_coords_design(source->shaper, &count);
    return axis->axis_index < count ? values[axis->axis_index] : axis->default_value;
}

bool source_wrap_shaper(Source *source, hb_font_funcs_t *functions, void *data, Error *error) {
    hb_font_t *wrapper = hb_font_create_sub_font(source->shaper);
    bool ok = wrapper != hb_font_get_empty() && functions != hb_font_funcs_get_empty();
    hb_font_set_funcs(wrapper, functions, data, NULL);
    hb_font_funcs_destroy(functions);
    hb_font_destroy(source->shaper);
    source->shaper = wrapper;
    return ok || FAIL_MEMORY(error);
}

static hb_position_t adjusted_advance(hb_font_t *font, void *data, hb_codepoint_t glyph, void *unused) {
    (void)unused;
    const Source *source = data;
    hb_position_t advance = hb_font_get_glyph_h_advance(hb_font_get_parent(font), glyph);
    if (!glyph && advance <= 0)
        advance = source->units_per_em * 5 / 8;
    return advance ? advance + source->extra_advance : 0;
}

bool source_adjust_advances(Source *source, int extra, Error *error) {
    source->extra_advance = extra;
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_glyph_h_advance_func(functions, adjusted_advance, NULL, NULL);
    return source_wrap_shaper(source, functions, source, error);
}

static bool shows_as_box(Source *source, uint32_t glyph) {
    return !can_draw(source, glyph) || (!glyph && rect_is_empty(source->kind->bounds(source, 0)));
}

Rect source_bounds(Source *source, uint32_t glyph) {
    if (glyph >= source->glyph_count)
        return (Rect){0};
    return shows_as_box(source, glyph) ? missing_box_bounds(source, glyph)
                                       : source->kind->bounds(source, glyph);
}

bool source_rasterise(Source *source, RasterRequest request, Bitmap *bitmap, Error *error) {
    *bitmap = (Bitmap){0};
    if (request.glyph >= source->glyph_count)
        return true;
    request.silhouette |= request.outline > 0 || request.blur > 0;
    bool ok = shows_as_box(source, request.glyph) ? missing_box_rasterise(source, &request, bitmap, error)
                                                  : source->kind->rasterise(source, &request, bitmap, error);
    bool is_square = source_has_hard_edges(source, request.size);
    if (ok && bitmap->pixels && request.silhouette)
        ok = effect_silhouette(bitmap, error) &&
             (request.outline <= 0 || effect_outline(bitmap, request.outline, is_square, error)) &&
             (request.blur <= 0 || effect_blur(bitmap, request.blur, error));
    if (!ok)
        bitmap_free(bitmap);
    return ok;
}

bool source_contours(Source *source, uint32_t glyph, float outline, float tolerance, Contours *contours,
                     bool *found, Error *error) {
    *found = source->kind->contours != NULL;
    if (!*found || glyph >= source->glyph_count)
        return true;
    Contours shape = {0};
    bool ok = shows_as_box(source, glyph)
                  ? missing_box_contours(source, glyph, &shape, error)
                  : source->kind->contours(source, glyph, (Synthesis){0}, tolerance, &shape, found, error);
    ok = ok && contours_grow(contours, &shape, outline, tolerance, error);
    contours_free(&shape);
    return ok;
}
