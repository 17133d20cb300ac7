#include "render/text/zoom.h"

#include <math.h>

/* Filtering down by about this much is sharper than filtering at 1:1, and does not yet shimmer. */
#define OVERSAMPLING 1.35f

/* A zoom that changes the scale by less than this share in a frame is slow enough for a hop to be seen. */
#define SLOW_ZOOM 0.005f
/* Snapping moves text by up to a pixel, which is spread over the frames that these steps take. */
#define PULL_STEP 0.2f

/* The bits of a float below those that tell four, and sixteen, steps to an octave apart. */
enum { STEP_BITS = 21, NEIGHBOUR_BITS = 19 };

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Drops the last bits, so that scaling by 3 and then by a third is scaling by 1. */
static float without_noise(float value) {
    return float_of((float_bits(value) + 0x20) & ~0x3Fu);
}

/* A text is known by its identity, or if that changes in every frame, by where it stands. */
enum { BY_IDENTITY, BY_PLACE, NAME_COUNT };

static uint64_t name_of(const ZoomState *state, int kind) {
    return kind == BY_IDENTITY || !state->identity
               ? state->identity
               : hash_word(1, float_pair(state->anchor.x, state->anchor.y));
}

static int step_of(float scale) {
    return (int)(float_bits(scale) >> NEIGHBOUR_BITS);
}

static uint64_t exact_key(uint64_t name, float scale) {
    return stir_word(name, float_bits(scale)) >> 1;
}

static uint64_t near_key(uint64_t name, int step) {
    return stir_word(name, (uint32_t)step) >> 1;
}

static void index_states(ZoomFrame *frame) {
    Error ignored; /* what is not remembered is drawn at rest in the next frame */
    if (!map_reserve(&frame->by_key, (frame->states.count - frame->indexed_count) * 2 * NAME_COUNT, &ignored))
        return;
    for (; frame->indexed_count < frame->states.count; frame->indexed_count++) {
        const ZoomState *state = &frame->states.items[frame->indexed_count];
        for (int kind = 0; kind < NAME_COUNT; kind++) {
            map_set(&frame->by_key, exact_key(name_of(state, kind), state->scale), frame->indexed_count);
            map_set(&frame->by_key, near_key(name_of(state, kind), step_of(state->scale)),
                    frame->indexed_count);
        }
    }
}

static const ZoomState *find_state(const ZoomFrame *frame, uint64_t key) {
    const uint64_t *index = map_find(&frame->by_key, key);
    return index ? &frame->states.items[*index] : NULL;
}

/* How the text was drawn in the frame before: at this scale if it was, or else at one near it. A state that
 * this frame has drawn again belongs to some other text. */
static NEVER_INLINE const ZoomState *search_last_frame(ZoomHistory *history, const ZoomState *now) {
    index_states(&history->previous);
    const ZoomState *state = NULL;
    for (int kind = 0; kind < NAME_COUNT && !state; kind++)
        state = find_state(&history->previous, exact_key(name_of(now, kind), now->scale));
    static const int steps_away[] = {0, 1, -1};
    for (int kind = 0; kind < NAME_COUNT && !state; kind++) {
        uint64_t name = name_of(now, kind);
        for (size_t i = 0; i < COUNT_OF(steps_away) && !state; i++) {
            state = find_state(&history->previous, near_key(name, step_of(now->scale) + steps_away[i]));
            if (state && find_state(&history->current, exact_key(name, state->scale)))
                state = NULL;
        }
    }
    return state;
}

/* Most frames draw the same texts in the same places and the same order, which spares a search. */
static const ZoomState *same_call_in_last_frame(const ZoomHistory *history, const ZoomState *now) {
    size_t turn = history->current.states.count;
    if (!now->identity || turn >= history->previous.states.count)
        return NULL;
    const ZoomState *last = &history->previous.states.items[turn];
    return last->identity == now->identity && same_bytes(&last->anchor, &now->anchor, sizeof(Point)) ? last
                                                                                                     : NULL;
}

/* `state` starts at rest. Text is always drawn at rest at the scale `resting`, so the pull toward that starts
 * before it is reached. */
static void continue_zoom(ZoomState *state, const ZoomState *last, float resting) {
    float scale = state->scale, step = scale - last->scale;
    if (step == 0 && (!last->is_slow || last->pull == 1))
        return;
    state->is_at_rest = false;
    if (step == 0) {
        bool was_pulled_here = last->rest_scale == scale;
        state->is_slow = true;
        state->pull = min_float((was_pulled_here ? last->pull : 0) + PULL_STEP, 1);
        return;
    }
    state->is_slow = fabsf(step) < scale * SLOW_ZOOM;
    state->pull = !state->is_slow ? 0 : last->is_at_rest ? 1 : max_float(last->pull - PULL_STEP, 0);
    state->rest_scale = last->rest_scale;
    state->rest_anchor = last->rest_anchor;
    float frames_left = (resting - scale) / step, pull = min_float(1 + (1 - frames_left) * PULL_STEP, 1);
    if (state->is_slow && frames_left > 0 && pull > state->pull) {
        Point anchor = state->anchor;
        state->pull = pull;
        state->rest_scale = resting;
        state->rest_anchor = (Point){anchor.x + (anchor.x - last->anchor.x) * frames_left,
                                     anchor.y + (anchor.y - last->anchor.y) * frames_left};
    }
}

/* Turns a state at rest into what follows from the last frame, and remembers it. */
static void follow_zoom(ZoomHistory *history, ZoomState *state, float resting) {
    const ZoomState *last = same_call_in_last_frame(history, state);
    if (!last) {
        index_states(&history->current);
        const ZoomState *known = find_state(&history->current, exact_key(state->identity, state->scale));
        if (known) {
            *state = *known;
            return;
        }
        last = search_last_frame(history, state);
    }
    if (last && abs(step_of(state->scale) - step_of(last->scale)) <= 1)
        continue_zoom(state, last, resting);
    Error ignored; /* as in index_states */
    (void)vec_push(&history->current.states, &ignored, *state);
}

static void free_frame(ZoomFrame *frame) {
    vec_free(&frame->states);
    map_free(&frame->by_key);
}

void zoom_end_frame(ZoomHistory *history) {
    enum { FEW_STATES = 4096 };
    ZoomFrame spare = history->previous;
    if (spare.states.capacity > FEW_STATES + 4 * history->current.states.count)
        free_frame(&spare);
    map_clear(&spare.by_key);
    spare.states.count = spare.indexed_count = 0;
    *history = (ZoomHistory){history->current, spare};
}

void zoom_free(ZoomHistory *history) {
    free_frame(&history->previous);
    free_frame(&history->current);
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

/* `anchor` is this text's own. */
static void place_zooming(Placement *placement, Transform t, const ZoomState *state, Point anchor,
                          const TextKind *kind) {
    float pull = kind->smooth ? 0 : state->pull, ratio = state->rest_scale / state->scale;
    Point rest = {state->rest_anchor.x + (anchor.x - state->anchor.x) + (t.x - anchor.x) * ratio,
                  state->rest_anchor.y + (anchor.y - state->anchor.y) + (t.y - anchor.y) * ratio};
    t.x += pull * (snapped(rest.x) - rest.x);
    t.y += pull * (snapped(rest.y) - rest.y);
    /* Texts that zoom together change step at different times, so no one frame rasterises them all. */
    place_on_step(placement, &t, (uint32_t)(kind->identity % (1 << STEP_BITS)));
    placement->is_zooming = true;
    placement->pull = state->pull;
    placement->rest_scale = state->rest_scale;
}

void place_text(Placement *placement, ZoomHistory *history, const Stack *stack, const Transform *t,
                const TextKind *kind) {
    bool is_upright = transform_keeps_axes(t) || (transform_is_affine(t) && t->a == 0 && t->d == 0);
    float across = without_noise(fabsf(t->a + t->b));
    if (!is_upright || !(across > 1e-6f && across < 1e6f)) {
        place_filtered(placement, t);
        return;
    }
    /* Text is at rest at each whole zoom. Smooth text with a scale of its own zooms through those, which
     * spares rasterising it for one frame, and is only sure to rest where that scale is 1. */
    const Transform *outer = &stack->top.transform;
    float unit = stack->surface.scale, zoom = across / unit;
    bool passes_whole_zooms = kind->has_own_scale && !kind->pixel_art;
    if (passes_whole_zooms || zoom != snapped(zoom)) {
        Point anchor = kind->has_own_scale ? (Point){t->x, t->y} : (Point){outer->x, outer->y};
        ZoomState state = {kind->has_own_scale ? kind->identity | 1 : 0,
                           across,
                           anchor,
                           across,
                           anchor,
                           1,
                           .is_at_rest = true};
        float resting = passes_whole_zooms ? without_noise(fabsf(outer->a + outer->b)) : snapped(zoom) * unit;
        follow_zoom(history, &state, resting);
        if (!state.is_at_rest) {
            place_zooming(placement, *t, &state, anchor, kind);
            return;
        }
    }
    place_at_rest(placement, *t, across, without_noise(fabsf(t->c + t->d)), kind);
}
