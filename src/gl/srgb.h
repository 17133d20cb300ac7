/* sRGB's transfer function, for one channel. shaders/output.glsl has the same. */
#pragma once

#include <math.h>

static inline float linear_from_srgb(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

static inline float srgb_from_linear(float value) {
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}
