/* Where a glyph lands: on which texel, and at which subpixel phase. */
#pragma once

#include "render/atlas/strike.h"

#include <math.h>

/* Past this em, in texels, half a texel is a fine enough step. */
#define LARGEST_EM_WITH_ALL_PHASES 96.0f
#define LARGEST_FILTERED_EM_WITH_ALL_PHASES 20.0f

static inline int phases_for(const Source *source, float size, bool exact) {
    if (exact && (source_has_hard_edges(source, size) || source->only_pictures))
        return 1;
    return size <= (exact ? LARGEST_EM_WITH_ALL_PHASES : LARGEST_FILTERED_EM_WITH_ALL_PHASES) ? PHASES
                                                                                              : PHASES / 2;
}

typedef struct {
    float factor, start;
    int step_bits; /* a step is 1 << this many PHASES-ths */
} Stepper;

/* For a run that starts `start` texels in, with `scale` texels to each of its pixels. */
static inline Stepper stepper_for(float start, float scale, int phase_count) {
    float phases = (float)phase_count;
    /* The nudge sends every half the same way. */
    return (Stepper){scale * phases, start * phases + 1.0f / 128,
                     PHASE_BITS - __builtin_ctz((unsigned)phase_count)};
}

/* In PHASES-ths of a texel, for positions within a million texels. */
static inline FourInts phased_positions(Stepper stepper, FourFloats xs) {
    /* Adding this much leaves a float its whole part in its last bits. */
    const FourFloats rounder = (FourFloats){0} + 12582912.0f;
    FourWords steps = (FourWords)(xs * stepper.factor + stepper.start + rounder) - (FourWords)rounder;
    return (FourInts)(steps << stepper.step_bits);
}

/* The same for one. */
static inline int phased_position(Stepper stepper, float x) {
    return (int)((uint32_t)lrintf(x * stepper.factor + stepper.start) << stepper.step_bits);
}
