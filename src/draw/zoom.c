#include "draw/zoom.h"

#include <math.h>

/* Filtering down by about this much is sharper than filtering at 1:1, and does not yet shimmer. */
#define OVERSAMPLING 1.3f
#define STEPS_PER_OCTAVE 4

/* Drops the last bits, so that scaling by 3 and then by a third is scaling by 1. */
static float without_noise(float value) {
    uint32_t bits = (float_bits(value) + 0x20) & ~0x3Fu;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool test_bit(const uint64_t *set, size_t words, uint32_t bit) {
    return set[bit / 64 % words] >> bit % 64 & 1;
}

static void set_bit(uint64_t *set, size_t words, uint32_t bit) {
    set[bit / 64 % words] |= (uint64_t)1 << bit % 64;
}

/* A scale is zooming if the frame before had one within about a tenth of it, but not the same one. */
static bool is_zooming(ZoomHistory *history, float scale) {
    const ScaleSet *previous = &history->previous;
    uint32_t exact = (uint32_t)hash_word(0, float_bits(scale)), near = float_bits(scale) >> 19;
    set_bit(history->current.exact, COUNT_OF(previous->exact), exact);
    for (uint32_t bucket = near - 1; bucket != near + 2; bucket++)
        set_bit(history->current.near, COUNT_OF(previous->near), bucket);
    return test_bit(previous->near, COUNT_OF(previous->near), near) &&
           !test_bit(previous->exact, COUNT_OF(previous->exact), exact);
}

void zoom_end_frame(ZoomHistory *history) {
    *history = (ZoomHistory){.previous = history->current};
}

Placement place_filtered(const Transform *transform) {
    Point stretch = transform_stretch(transform);
    /* Where one axis is squeezed, the other gives up some sharpness so that this one does not alias. */
    float wanted =
        min_float(max_float(stretch.x, stretch.y) * OVERSAMPLING, min_float(stretch.x, stretch.y) * 2.5f);
    float step = ceilf(log2f(clamp_float(wanted, 1e-6f, 1e6f)) * STEPS_PER_OCTAVE);
    float scale = exp2f(step / STEPS_PER_OCTAVE);
    return (Placement){.transform = transform_scaled(*transform, 1 / scale, 1 / scale), .scale = scale};
}

static float sign_of(float value) {
    return (float)((value > 0) - (value < 0));
}

Placement place_text(ZoomHistory *history, const Stack *stack, const Transform *transform, bool smooth,
                     bool pixel_art) {
    Transform t = *transform;
    if (!transform_keeps_axes(&t) && !(transform_is_affine(&t) && t.a == 0 && t.d == 0))
        return place_filtered(&t);
    float across = without_noise(fabsf(t.a + t.b)), down = without_noise(fabsf(t.c + t.d));
    float zoom = across / stack->surface.scale;
    if (!(across > 1e-6f && across < 1e6f) || (zoom != snapped(zoom) && is_zooming(history, across)))
        return place_filtered(&t);
    if (!smooth && across == down && t.a > 0 && t.d > 0)
        return place_plainly(across, t.x, t.y);
    if (!smooth) {
        t.x = snapped(t.x);
        t.y = snapped(t.y);
    }
    if (across == down) {
        Transform unit = {sign_of(t.a), sign_of(t.b), sign_of(t.c), sign_of(t.d), t.x, t.y, 0, 0, 1};
        return (Placement){.transform = unit, .scale = across, .exact = true};
    }
    if (pixel_art && across == snapped(across) && down == snapped(down))
        return (Placement){.transform = t, .scale = 1, .exact = true, .nearest = true};
    return place_filtered(&t);
}
