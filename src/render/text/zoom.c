#include "render/text/zoom.h"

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
static void place_on_step(Placement *placement, const Transform *transform, uint32_t lag) {
    Point stretch = transform_stretch(transform);
    /* Where one axis is squeezed, the other gives up some sharpness so that this one does not alias. */
    float wanted =
        min_float(max_float(stretch.x, stretch.y) * OVERSAMPLING, min_float(stretch.x, stretch.y) * 2.5f);
    uint32_t bits = float_bits(without_noise(clamp_float(wanted, 1e-6f, 1e6f))) - lag;
    float scale = float_of(((bits >> STEP_BITS) + 1) << STEP_BITS);
    place_as(placement, transform_scaled(*transform, 1 / scale, 1 / scale), scale, FIT_FILTERED);
}

void place_filtered(Placement *placement, const Transform *transform) {
    place_on_step(placement, transform, 0);
}

static float sign_of(float value) {
    return (float)((value > 0) - (value < 0));
}

/* For an upright text at rest, which `t` stretches by `across` and `down`. */
static void place_at_rest(Placement *placement, Transform t, float across, float down, const TextKind *kind) {
    if (!kind->smooth) {
        t.x = snapped(t.x);
        t.y = snapped(t.y);
    }
    if (across == down) {
        Transform unit = {sign_of(t.a), sign_of(t.b), sign_of(t.c), sign_of(t.d), t.x, t.y, 0, 0, 1};
        place_as(placement, unit, across, !kind->smooth && t.a > 0 && t.d > 0 ? FIT_ONLY_MOVES : FIT_EXACT);
    } else if (kind->pixel_art && across == snapped(across) && down == snapped(down)) {
        place_as(placement, t, 1, FIT_NEAREST);
    } else {
        place_filtered(placement, &t);
    }
}

void place_text(Placement *placement, ZoomHistory *history, const Stack *stack, const Transform *t,
                const TextKind *kind) {
    bool is_upright = transform_keeps_axes(t) || (transform_is_affine(t) && t->a == 0 && t->d == 0);
    float across = without_noise(fabsf(t->a + t->b));
    if (!is_upright || !(across > 1e-6f && across < 1e6f)) {
        place_filtered(placement, t);
        return;
    }
    float zoom = across / stack->surface.scale;
    bool is_whole = zoom == snapped(zoom);
    /* Texts that zoom together change step at different times, so no one frame rasterises them all. */
    if (zoom != 1 && (kind->has_own_scale || !is_whole) &&
        is_zooming(history, across, kind->has_own_scale && !is_whole)) {
        place_on_step(placement, t,
                      (uint32_t)(hash_bytes(0, kind->identity, kind->identity_size) % (1 << STEP_BITS)));
        placement->is_zooming = true;
        return;
    }
    place_at_rest(placement, *t, across, without_noise(fabsf(t->c + t->d)), kind);
}
