#include "font/synthetic.h"

#include "font/effects.h"
#include "font/outline/face.h"

#include <math.h>

#define BOLD_WIDENING (1.0f / 18)
#define ITALIC_SLANT 0.2126f /* 12 degrees */

typedef struct {
    Source source;
    Source *plain;
    Synthesis synthesis;
} Synthetic;

static bool can_draw(Source *source, uint32_t glyph) {
    Source *plain = ((Synthetic *)source)->plain;
    return !plain->kind->can_draw || plain->kind->can_draw(plain, glyph);
}

static Rect bounds(Source *source, uint32_t glyph) {
    const Synthetic *synthetic = (Synthetic *)source;
    Rect ink = synthetic->plain->kind->bounds(synthetic->plain, glyph);
    if (rect_is_empty(ink))
        return ink;
    float slant = synthetic->synthesis.slant;
    /* Pixel art leans in whole pixels, rounded to the left. */
    float step = slant > 0 && source->pixel_size > 0 ? 1 / source->pixel_size : 0;
    ink.left -= ink.bottom * slant + step;
    ink.right += synthetic->synthesis.widen - ink.top * slant;
    return ink;
}

static bool rasterise(Source *source, RasterRequest *request, Bitmap *bitmap, Error *error) {
    const Synthetic *synthetic = (Synthetic *)source;
    request->synthesis = synthetic->synthesis;
    bool is_hard = source_has_hard_edges(source, request->size);
    if (is_hard && request->synthesis.widen > 0)
        request->synthesis.widen =
            max_float(1, roundf(request->synthesis.widen * request->size)) / request->size;
    if (!synthetic->plain->kind->rasterise(synthetic->plain, request, bitmap, error))
        return false;
    if (!bitmap->pixels || (bitmap->channels == 4 && !source->tints_colors))
        return true;
    float widen = request->synthesis.widen * request->size, slant = request->synthesis.slant;
    int step = 0;
    if (is_hard) {
        step = source->pixel_size > 0 ? max_int(1, (int)lroundf(request->size / source->pixel_size)) : 1;
        widen = roundf(widen);
    }
    return (widen <= 0 || effect_widen(bitmap, widen, error)) &&
           (slant <= 0 || effect_slant(bitmap, slant, step, error));
}

static bool contours(Source *source, uint32_t glyph, Synthesis unused, float tolerance, Contours *shape,
                     bool *found, Error *error) {
    (void)unused;
    const Synthetic *synthetic = (Synthetic *)source;
    Source *plain = synthetic->plain;
    *found = false;
    return !plain->kind->contours ||
           plain->kind->contours(plain, glyph, synthetic->synthesis, tolerance, shape, found, error);
}

static void destroy(Source *source) {
    source_release(((Synthetic *)source)->plain);
    free(source);
}

/* Takes a reference of its own to `plain`. */
static Source *synthetic_create(const SourceKind *kind, Source *plain, Synthesis synthesis, Error *error) {
    Synthetic *synthetic = allocate(1, sizeof *synthetic, error);
    if (!synthetic)
        return NULL;
    *synthetic = (Synthetic){*plain, source_retain(plain), synthesis};
    Source *source = &synthetic->source;
    source_init(source, kind);
    source->shortcuts = NULL;
    source->text_shaper = NULL;
    source->base = NULL;
    source->optical_sizes = (Map){0};
    source->features.items = NULL;
    source->features.count = source->features.capacity = 0;
    hb_font_reference(source->shaper);

    int extra = (int)lroundf(synthesis.widen * (float)source->units_per_em);
    bool ok = synthesis.widen == 0 || source_adjust_advances(source, extra, error);
    for (size_t i = 0; ok && i < plain->features.count; i++)
        ok = vec_push(&source->features, error, plain->features.items[i]);
    if (ok)
        return source;
    source_release(source);
    return NULL;
}

static Source *at_optical_size(Source *source, float size, Error *error) {
    const Synthetic *synthetic = (Synthetic *)source;
    Source *plain = source_at_size(synthetic->plain, size, error);
    return plain ? synthetic_create(source->kind, plain, synthetic->synthesis, error) : NULL;
}

static const SourceKind synthetic_kind = {can_draw, bounds, rasterise, contours, at_optical_size, destroy};

/* In ems: for a font of pixels, a whole number of them. */
static float widening_of(const Source *plain) {
    float pixels = max_float(plain->pixel_size, plain->native_size);
    return pixels > 0 ? max_float(1, roundf(pixels * BOLD_WIDENING)) / pixels : BOLD_WIDENING;
}

Source *source_restyle(Source *plain, bool bold, bool italic, Error *error) {
    if ((!bold && !italic) || (plain->has_color && !plain->tints_colors && !source_has(plain, 'a')))
        return source_retain(plain);
    if (plain->kind == &synthetic_kind) { /* one synthetic source does both, so none wraps another */
        const Synthetic *synthetic = (Synthetic *)plain;
        bold |= synthetic->synthesis.widen > 0;
        italic |= synthetic->synthesis.slant > 0;
        plain = synthetic->plain;
    }
    Source *varied = face_vary_style(plain, &bold, &italic, error);
    if (!varied || (!bold && !italic))
        return varied;
    Synthesis synthesis = {bold ? widening_of(varied) : 0, italic ? ITALIC_SLANT : 0};
    Source *source = synthetic_create(&synthetic_kind, varied, synthesis, error);
    source_release(varied);
    return source;
}
