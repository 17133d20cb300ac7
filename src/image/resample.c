/* Scaling a bitmap, one axis at a time. */
#include "image/bitmap.h"

#include "base/compiler.h"
#include "base/geometry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef uint8_t BytePixel __attribute__((vector_size(4), aligned(1), may_alias));

/* How the pixels along one axis of the result draw on those of the source. */
typedef struct {
    double scale;
    double offset; /* where the source's first pixel starts, in pixels of the result */
    bool interpolates;
    int source_size;
    double start, size; /* of the result, from the origin */
    int tap_count;
    int *first; /* for each pixel of the result: the first of `tap_count` source pixels, and their weights */
    float *weights;
} Axis;

static Axis axis_of(int source_start, int source_size, double scale, double shift, bool interpolates) {
    double from = source_start * scale + shift, to = from + source_size * scale;
    /* Interpolation reaches the result's pixels whose centres lie within half a source pixel. */
    double margin = interpolates ? (scale - 1) / 2 : 0;
    double start = floor(from - margin);
    return (Axis){.scale = scale,
                  .offset = from - start,
                  .interpolates = interpolates,
                  .source_size = source_size,
                  .start = start,
                  .size = ceil(to + margin) - start,
                  .tap_count = (int)fmin(ceil(1 / scale) + 1, source_size)};
}

static float weight_of(const Axis *axis, int pixel, int source_pixel) {
    float from = (float)(axis->offset + source_pixel * axis->scale - pixel), scale = (float)axis->scale;
    if (axis->interpolates)
        return max_float(1 - fabsf((0.5f - from) / scale - 0.5f), 0);
    return max_float(min_float(from + scale, 1) - max_float(from, 0), 0);
}

static bool weigh_axis(Axis *axis, Error *error) {
    size_t size = (size_t)axis->size;
    axis->first = allocate(size, sizeof *axis->first, error);
    axis->weights = allocate(size * (size_t)axis->tap_count, sizeof *axis->weights, error);
    if (!axis->first || !axis->weights)
        return false;
    double centre = axis->interpolates ? 0.5 : 0;
    float *weight = axis->weights;
    for (int pixel = 0; pixel < (int)size; pixel++) {
        double first = floor((pixel + centre - axis->offset) / axis->scale - centre);
        axis->first[pixel] = (int)fmin(fmax(first, 0), axis->source_size - axis->tap_count);
        for (int tap = 0; tap < axis->tap_count; tap++)
            *weight++ = weight_of(axis, pixel, axis->first[pixel] + tap);
    }
    return true;
}

static void blend_rows(float *row, const Bitmap *from, const Axis *down, int y) {
    memset(row, 0, (size_t)from->width * sizeof *row);
    for (int tap = 0; tap < down->tap_count; tap++) {
        float weight = down->weights[y * down->tap_count + tap];
        const uint8_t *source = bitmap_at(from, 0, down->first[y] + tap);
        for (int x = 0; x < from->width; x++)
            row[x] += weight * (float)source[x];
    }
}

static void blend_color_rows(FourFloats *row, const Bitmap *from, const Axis *down, int y) {
    memset(row, 0, (size_t)from->width * sizeof *row);
    for (int tap = 0; tap < down->tap_count; tap++) {
        float weight = down->weights[y * down->tap_count + tap];
        const BytePixel *source = (const BytePixel *)bitmap_at(from, 0, down->first[y] + tap);
        for (int x = 0; x < from->width; x++)
            row[x] +=
                weight * __builtin_convertvector(__builtin_convertvector(source[x], FourInts), FourFloats);
    }
}

/* Four columns at a time, as each sum must wait for the one before it. */
static void blend_indexed_rows(FourFloats *row, const Bitmap *from, const FourFloats *palette,
                               const Axis *down, int y) {
    const float *weights = down->weights + (ptrdiff_t)y * down->tap_count;
    for (int x = 0; x < from->width; x += 4) {
        int start = min_int(x, from->width - 4);
        const uint8_t *source = bitmap_at(from, start, down->first[y]);
        FourFloats sums[4] = {0};
        for (int tap = 0; tap < down->tap_count; tap++, source += from->width) {
            UNROLLED
            for (int i = 0; i < 4; i++)
                sums[i] += weights[tap] * palette[source[i]];
        }
        memcpy(row + start, sums, sizeof sums);
    }
}

static void blend_color_columns(Bitmap *to, int y, const FourFloats *row, const Axis *across) {
    uint8_t *out = bitmap_at(to, 0, y);
    for (int x = 0; x < to->width; x++) {
        FourFloats sum = (FourFloats){0} + 0.5f;
        for (int tap = 0; tap < across->tap_count; tap++)
            sum += across->weights[x * across->tap_count + tap] * row[across->first[x] + tap];
        for (int channel = 0; channel < 4; channel++)
            *out++ = (uint8_t)min_float(sum[channel], 255);
    }
}

static void blend_columns(Bitmap *to, int y, const float *row, const Axis *across) {
    uint8_t *out = bitmap_at(to, 0, y);
    for (int x = 0; x < to->width; x++) {
        float sum = 0.5f;
        for (int tap = 0; tap < across->tap_count; tap++)
            sum += across->weights[x * across->tap_count + tap] * row[across->first[x] + tap];
        out[x] = (uint8_t)min_float(sum, 255);
    }
}

/* `palette` is NULL unless `from` is indexed. */
static bool resample(Bitmap *to, const Bitmap *from, const FourFloats *palette, float scale, float shift_x,
                     bool smooth, Error *error) {
    int channels = palette ? 4 : from->channels;
    *to = (Bitmap){.channels = channels};
    if (!from->pixels || !(scale > 0))
        return true;
    Axis across = axis_of(from->left, from->width, scale, shift_x, smooth && scale > 1);
    Axis down = axis_of(from->top, from->height, scale, 0, smooth && scale > 1);
    if (!(fabs(across.start) + fabs(down.start) + across.size + down.size < 1 << 30))
        return FAIL(error, "a bitmap scaled by %g is past the limit on the size of images", scale);
    if (!bitmap_create(to, (int)across.size, (int)down.size, channels, error))
        return false;
    to->left = (int)across.start;
    to->top = (int)down.start;

    float *row = allocate((size_t)from->width * (size_t)channels, sizeof *row, error);
    bool ok = row && weigh_axis(&across, error) && weigh_axis(&down, error);
    for (int y = 0; ok && y < to->height; y++) {
        if (palette)
            blend_indexed_rows((FourFloats *)row, from, palette, &down, y);
        else if (channels == 4)
            blend_color_rows((FourFloats *)row, from, &down, y);
        else
            blend_rows(row, from, &down, y);
        if (channels == 4)
            blend_color_columns(to, y, (FourFloats *)row, &across);
        else
            blend_columns(to, y, row, &across);
    }
    free(row);
    free(across.first);
    free(across.weights);
    free(down.first);
    free(down.weights);
    if (!ok)
        bitmap_free(to);
    return ok;
}

bool bitmap_resample(Bitmap *to, const Bitmap *from, float scale, float shift_x, bool smooth, Error *error) {
    return resample(to, from, NULL, scale, shift_x, smooth, error);
}

bool bitmap_resample_indexed(Bitmap *to, const Bitmap *from, const Color palette[256], float scale,
                             float shift_x, Error *error) {
    FourFloats colors[256];
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i] = (FourFloats){palette[i].r, palette[i].g, palette[i].b, palette[i].a};
    return resample(to, from, colors, scale, shift_x, true, error);
}
