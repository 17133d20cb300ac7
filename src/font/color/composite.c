#include "font/color/paint.h"

#if CAN_PAINT_GLYPHS

static float hard_light(float source, float backdrop) {
    return source <= 0.5f ? 2 * source * backdrop : 1 - 2 * (1 - source) * (1 - backdrop);
}

static float soft_light(float source, float backdrop) {
    if (source <= 0.5f)
        return backdrop - (1 - 2 * source) * backdrop * (1 - backdrop);
    float lighter = backdrop <= 0.25f ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : sqrtf(backdrop);
    return backdrop + (2 * source - 1) * (lighter - backdrop);
}

static float blend_channel(float source, float backdrop, hb_paint_composite_mode_t mode) {
    const float least = 1e-6f;
    switch (mode) {
    case HB_PAINT_COMPOSITE_MODE_SCREEN: return source + backdrop - source * backdrop;
    case HB_PAINT_COMPOSITE_MODE_OVERLAY:
        return hard_light(backdrop, source); /* NOLINT(readability-suspicious-call-argument) */
    case HB_PAINT_COMPOSITE_MODE_DARKEN: return min_float(source, backdrop);
    case HB_PAINT_COMPOSITE_MODE_LIGHTEN: return max_float(source, backdrop);
    case HB_PAINT_COMPOSITE_MODE_COLOR_DODGE: return min_float(1, backdrop / max_float(1 - source, least));
    case HB_PAINT_COMPOSITE_MODE_COLOR_BURN:
        return 1 - min_float(1, (1 - backdrop) / max_float(source, least));
    case HB_PAINT_COMPOSITE_MODE_HARD_LIGHT: return hard_light(source, backdrop);
    case HB_PAINT_COMPOSITE_MODE_SOFT_LIGHT: return soft_light(source, backdrop);
    case HB_PAINT_COMPOSITE_MODE_DIFFERENCE: return fabsf(source - backdrop);
    case HB_PAINT_COMPOSITE_MODE_EXCLUSION: return source + backdrop - 2 * source * backdrop;
    default: return source * backdrop;
    }
}

static float least_channel(Rgba color) {
    return min_float(color[0], min_float(color[1], color[2]));
}

static float most_channel(Rgba color) {
    return max_float(color[0], max_float(color[1], color[2]));
}

static float luminosity(Rgba color) {
    return 0.3f * color[0] + 0.59f * color[1] + 0.11f * color[2];
}

static Rgba with_luminosity_of(Rgba color, Rgba model) {
    float wanted = luminosity(model);
    color += wanted - luminosity(color);
    float least = least_channel(color), most = most_channel(color);
    if (least < 0)
        color = wanted + (color - wanted) * (wanted / (wanted - least));
    if (most > 1 && most > wanted)
        color = wanted + (color - wanted) * ((1 - wanted) / (most - wanted));
    return color;
}

static Rgba with_saturation_of(Rgba color, Rgba model) {
    float own = most_channel(color) - least_channel(color),
          wanted = most_channel(model) - least_channel(model);
    return (color - least_channel(color)) * (own > 0 ? wanted / own : 0);
}

/* Both colours are straight, and the result's alpha means nothing. */
static Rgba blend(Rgba source, Rgba backdrop, hb_paint_composite_mode_t mode) {
    switch (mode) {
    case HB_PAINT_COMPOSITE_MODE_HSL_HUE:
        return with_luminosity_of(with_saturation_of(source, backdrop), backdrop);
    case HB_PAINT_COMPOSITE_MODE_HSL_SATURATION:
        return with_luminosity_of(with_saturation_of(backdrop, source), backdrop);
    case HB_PAINT_COMPOSITE_MODE_HSL_COLOR: return with_luminosity_of(source, backdrop);
    case HB_PAINT_COMPOSITE_MODE_HSL_LUMINOSITY: return with_luminosity_of(backdrop, source);
    default:
        return (Rgba){blend_channel(source[0], backdrop[0], mode),
                      blend_channel(source[1], backdrop[1], mode),
                      blend_channel(source[2], backdrop[2], mode), 1};
    }
}

static Rgba clamped(Rgba color) {
    for (int i = 0; i < 4; i++)
        color[i] = clamp_float(color[i], 0, 1);
    return color;
}

Rgba rgba_composite(Rgba source, Rgba backdrop, hb_paint_composite_mode_t mode) {
    float over = source[3], under = backdrop[3];
    switch (mode) {
    case HB_PAINT_COMPOSITE_MODE_CLEAR: return (Rgba){0};
    case HB_PAINT_COMPOSITE_MODE_SRC: return source;
    case HB_PAINT_COMPOSITE_MODE_DEST: return backdrop;
    case HB_PAINT_COMPOSITE_MODE_SRC_OVER: return source + backdrop * (1 - over);
    case HB_PAINT_COMPOSITE_MODE_DEST_OVER: return source * (1 - under) + backdrop;
    case HB_PAINT_COMPOSITE_MODE_SRC_IN: return source * under;
    case HB_PAINT_COMPOSITE_MODE_DEST_IN: return backdrop * over;
    case HB_PAINT_COMPOSITE_MODE_SRC_OUT: return source * (1 - under);
    case HB_PAINT_COMPOSITE_MODE_DEST_OUT: return backdrop * (1 - over);
    case HB_PAINT_COMPOSITE_MODE_SRC_ATOP: return source * under + backdrop * (1 - over);
    case HB_PAINT_COMPOSITE_MODE_DEST_ATOP: return source * (1 - under) + backdrop * over;
    case HB_PAINT_COMPOSITE_MODE_PLUS: return clamped(source + backdrop);
    default: break;
    }
    Rgba apart = source * (1 - under) + backdrop * (1 - over);
    if (mode == HB_PAINT_COMPOSITE_MODE_XOR || over * under <= 0)
        return apart;
    Rgba together = blend(clamped(source / over), clamped(backdrop / under), mode);
    together[3] = 1;
    return apart + together * (over * under);
}

#endif
