/* Where a glyph lands: on which texel, and at which subpixel phase. */
#pragma once

#include "draw/strike.h"

#include <math.h>

/* Past this em, in texels, half a texel is a fine enough step. */
#define LARGEST_EM_WITH_ALL_PHASES 96.0f
#define LARGEST_FILTERED_EM_WITH_ALL_PHASES 20.0f

static inline int phases_for(const Source *source, float size, bool exact) {
    if (exact && source->whole_pixels)
        return 1;
    return size <= (exact ? LARGEST_EM_WITH_ALL_PHASES : LARGEST_FILTERED_EM_WITH_ALL_PHASES) ? PHASES
                                                                                              : PHASES / 2;
}

typedef struct {
    float factor, start;
    int step;
} Stepper;

/* For a run that starts `start` texels in, with `scale` texels to each of its pixels. */
ALWAYS_INLINE Stepper stepper_for(float start, float scale, int phase_count) {
    float phases = (float)phase_count;
    /* The nudge sends every half the same way. */
    return (Stepper){scale * phases, start * phases + 1.0f / 128, PHASES / phase_count};
}

/* In PHASES-ths of a texel. */
ALWAYS_INLINE int phased_position(Stepper stepper, float x) {
    return (int)lrintf(x * stepper.factor + stepper.start) * stepper.step;
}
