#include "font/synthetic.h"

#include "font/effects.h"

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
    float step = slant > 0 && source->pixel_art && source->native_size > 0 ? 1 / source->native_size : 0;
    ink.left -= ink.bottom * slant + step;
    ink.right += synthetic->synthesis.widen - ink.top * slant;
    return ink;
}

static bool rasterise(Source *source, RasterRequest *request, Bitmap *bitmap, Error *error) {
    const Synthetic *synthetic = (Synthetic *)source;
    request->synthesis = synthetic->synthesis;
    if (source->pixel_art && request->synthesis.widen > 0)
        request->synthesis.widen =
            max_float(1, roundf(request->synthesis.widen * request->size)) / request->size;
    if (!synthetic->plain->kind->rasterise(synthetic->plain, request, bitmap, error))
        return false;
    if (!bitmap->pixels || (bitmap->channels == 4 && !source->tints_colors))
        return true;
    float widen = request->synthesis.widen * request->size, slant = request->synthesis.slant;
    int step = 0;
    if (source->pixel_art) {
        step = source->native_size > 0 ? max_int(1, (int)lroundf(request->size / source->native_size)) : 1;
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

static const SourceKind synthetic_kind = {can_draw, bounds, rasterise, contours, destroy};

/* In ems: for a font of pixels, a whole number of them. */
static float widening_of(const Source *plain) {
    if (plain->native_size <= 0)
        return BOLD_WIDENING;
    return max_float(1, roundf(plain->native_size * BOLD_WIDENING)) / plain->native_size;
}

Source *synthetic_create(Source *plain, bool bold, bool italic, Error *error) {
    bool only_emoji = plain->has_color && !plain->tints_colors && !source_has(plain, 'a');
    if ((!bold && !italic) || only_emoji)
        return source_retain(plain);
    Synthetic *synthetic = allocate(1, sizeof *synthetic, error);
    if (!synthetic)
        return NULL;
    *synthetic =
        (Synthetic){*plain, source_retain(plain), {bold ? widening_of(plain) : 0, italic ? ITALIC_SLANT : 0}};
    Source *source = &synthetic->source;
    source_init(source, &synthetic_kind);
    source->shortcuts = NULL;
    source->features.items = NULL;
    source->features.count = source->features.capacity = 0;
    hb_font_reference(source->shaper);

    int extra = (int)lroundf(synthetic->synthesis.widen * (float)source->units_per_em);
    bool ok = !bold || source_adjust_advances(source, extra, error);
    for (size_t i = 0; ok && i < plain->features.count; i++)
        ok = vec_push(&source->features, error, plain->features.items[i]);
    if (ok)
        return source;
    source_release(source);
    return NULL;
}
