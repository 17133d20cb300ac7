#include "draw/zoom.h"

#include <math.h>

/* Filtering down by about this much is sharper than filtering at 1:1, and does not yet shimmer. */
#define OVERSAMPLING 1.35f

/* The bits of a float below those that tell four steps to an octave apart. */
enum { STEP_BITS = 21, NEIGHBOUR_BITS = 19, CROWD = 4 };

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Drops the last bits, so that scaling by 3 and then by a third is scaling by 1. */
static float without_noise(float value) {
    return float_of((float_bits(value) + 0x20) & ~0x3Fu);
}

static NEVER_INLINE void look_up(ZoomHistory *history, float scale) {
    uint32_t bits = float_bits(scale), bucket = bits >> NEIGHBOUR_BITS;
    ScaleSet *current = &history->current;
    Error ignored; /* a scale that is not remembered is drawn filtered */
    if (!map_find(&current->exact, bits) && map_put(&current->exact, bits, 0, &ignored))
        for (uint32_t near = bucket - 1; near != bucket + 2; near++)
            current->near[near % sizeof current->near] += current->near[near % sizeof current->near] < CROWD;
    history->last_scale = scale;
    history->last_is_new = !map_find(&history->previous.exact, bits);
    history->last_neighbours = history->previous.near[bucket % sizeof current->near];
}

/* A scale is zooming if the frame before had one near it but not the same. Labels that follow one curve at
 * different times hand their scales on to each other, and are known by their crowd instead. */
static bool is_zooming(ZoomHistory *history, float scale, bool may_crowd) {
    if (scale != history->last_scale)
        look_up(history, scale);
    return history->last_neighbours >= (history->last_is_new ? 1 : may_crowd ? CROWD : CROWD + 1);
}

void zoom_end_frame(ZoomHistory *history) {
    Map spare = history->previous.exact;
    map_clear(&spare);
    *history = (ZoomHistory){.previous = history->current, .current.exact = spare};
}

void zoom_free(ZoomHistory *history) {
    map_free(&history->previous.exact);
    map_free(&history->current.exact);
}

/* `lag`, up to a step in a float's bits, puts off the move to the next step. */
static Placement place_on_step(const Transform *transform, uint32_t lag) {
    Point stretch = transform_stretch(transform);
    /* Where one axis is squeezed, the other gives up some sharpness so that this one does not alias. */
    float wanted =
        min_float(max_float(stretch.x, stretch.y) * OVERSAMPLING, min_float(stretch.x, stretch.y) * 2.5f);
    uint32_t bits = float_bits(without_noise(clamp_float(wanted, 1e-6f, 1e6f))) - lag;
    float scale = float_of(((bits >> STEP_BITS) + 1) << STEP_BITS);
    return (Placement){.transform = transform_scaled(*transform, 1 / scale, 1 / scale), .scale = scale};
}

Placement place_filtered(const Transform *transform) {
    return place_on_step(transform, 0);
}

static float sign_of(float value) {
    return (float)((value > 0) - (value < 0));
}

Placement place_text(ZoomHistory *history, const Stack *stack, const Transform *transform,
                     const TextKind *kind) {
    Transform t = *transform;
    if (!transform_keeps_axes(&t) && !(transform_is_affine(&t) && t.a == 0 && t.d == 0))
        return place_filtered(&t);
    float across = without_noise(fabsf(t.a + t.b)), down = without_noise(fabsf(t.c + t.d));
    float zoom = across / stack->surface.scale;
    if (!(across > 1e-6f && across < 1e6f))
        return place_filtered(&t);
    bool is_whole = zoom == snapped(zoom), smooth = kind->smooth;
    /* Texts that zoom together change step at different times, so no one frame rasterises them all. */
    if (zoom != 1 && (kind->has_own_scale || !is_whole) &&
        is_zooming(history, across, kind->has_own_scale && !is_whole))
        return place_on_step(
            &t, (uint32_t)(hash_bytes(0, kind->identity, kind->identity_size) % (1 << STEP_BITS)));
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
    if (kind->pixel_art && across == snapped(across) && down == snapped(down))
        return (Placement){.transform = t, .scale = 1, .exact = true, .nearest = true};
    return place_filtered(&t);
}
