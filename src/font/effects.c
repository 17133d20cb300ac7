#include "font/effects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool bitmap_create_around(Bitmap *bitmap, Rect area, int channels, Error *error) {
    const float far = 1 << 28;
    area = rect_is_empty(area) ? (Rect){0} : rect_intersection(area, (Rect){-far, -far, far, far});
    int left = (int)floorf(area.left), top = (int)floorf(area.top);
    if (!bitmap_create(bitmap, (int)ceilf(area.right) - left, (int)ceilf(area.bottom) - top, channels, error))
        return false;
    bitmap->left = left;
    bitmap->top = top;
    return true;
}

static void replace(Bitmap *bitmap, Bitmap replacement) {
    bitmap_free(bitmap);
    *bitmap = replacement;
}

/* Puts transparent pixels around the bitmap so that it covers `area`. */
static bool extend(Bitmap *bitmap, Rect area, Error *error) {
    Bitmap larger;
    if (!bitmap_create_around(&larger, area, bitmap->channels, error))
        return false;
    bitmap_copy(&larger, bitmap->left - larger.left, bitmap->top - larger.top, bitmap, 0, 0, bitmap->width,
                bitmap->height);
    replace(bitmap, larger);
    return true;
}

bool effect_silhouette(Bitmap *bitmap, Error *error) {
    if (bitmap->channels == 1)
        return true;
    Bitmap coverage;
    if (!bitmap_create_around(&coverage, bitmap_area(bitmap), 1, error))
        return false;
    for (size_t i = 0; i < (size_t)bitmap->width * (size_t)bitmap->height; i++)
        coverage.pixels[i] = bitmap->pixels[i * 4 + 3];
    replace(bitmap, coverage);
    return true;
}

/* Each byte becomes the greatest of itself and the `distance` bytes before it at intervals of `stride`. The
 * bitmap's margin keeps this from carrying ink from one row into the next. */
static void smear(Bitmap *bitmap, size_t stride, int distance) {
    size_t size = (size_t)bitmap->width * (size_t)bitmap->height * (size_t)bitmap->channels;
    uint8_t *bytes = bitmap->pixels;
    for (int done = 0; done < distance;) {
        int step = min_int(done + 1, distance - done);
        size_t back = stride * (size_t)step;
        for (size_t i = size; i-- > back;)
            bytes[i] = (uint8_t)max_int(bytes[i], bytes[i - back]);
        done += step;
    }
}

static bool outline_square(Bitmap *bitmap, int width, Error *error) {
    Rect area = bitmap_area(bitmap);
    area.right += (float)(2 * width);
    area.bottom += (float)(2 * width);
    if (!extend(bitmap, area, error))
        return false;
    smear(bitmap, 1, 2 * width);
    smear(bitmap, (size_t)bitmap->width, 2 * width);
    bitmap->left -= width;
    bitmap->top -= width;
    return true;
}

/* The nearest inked pixel found so far. */
typedef struct {
    float distance; /* to the edge of its ink, which coverage places within the pixel */
    int16_t x, y;
} Nearest;

typedef struct {
    const Bitmap *ink;
    Nearest *nearest;
    float inset[256]; /* by coverage: from a pixel's centre inward to the edge of its ink */
} DistanceField;

static void consider(const DistanceField *field, Nearest *own, int x, int y, const Nearest *other) {
    if (other->distance >= own->distance || (other->x == own->x && other->y == own->y))
        return;
    int dx = x - other->x, dy = y - other->y;
    float distance =
        sqrtf((float)(dx * dx + dy * dy)) + field->inset[*bitmap_at(field->ink, other->x, other->y)];
    if (distance < own->distance)
        *own = (Nearest){distance, other->x, other->y};
}

/* Passes nearest pixels on from row to row, downward if `step` is 1 and upward if it is -1. */
static void sweep(const DistanceField *field, int step) {
    int width = field->ink->width, height = field->ink->height;
    for (int i = 1, y = step > 0 ? 1 : height - 2; i < height; i++, y += step) {
        Nearest *row = field->nearest + (ptrdiff_t)y * width, *before = row - (ptrdiff_t)step * width;
        for (int x = 0; x < width; x++) {
            for (int from = max_int(0, x - 1); from <= min_int(width - 1, x + 1); from++)
                consider(field, &row[x], x, y, &before[from]);
            if (x)
                consider(field, &row[x], x, y, &row[x - 1]);
        }
        for (int x = width - 2; x >= 0; x--)
            consider(field, &row[x], x, y, &row[x + 1]);
    }
}

static bool outline_round(Bitmap *bitmap, float width, Error *error) {
    if (!extend(bitmap, rect_grown(bitmap_area(bitmap), width), error))
        return false;
    size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    DistanceField field = {bitmap, allocate(count, sizeof(Nearest), error), {0}};
    if (!field.nearest)
        return false;
    int most = 1;
    for (size_t i = 0; i < count; i++)
        most = max_int(most, bitmap->pixels[i]);
    /* Faint pixels, such as a soft shadow's, are not ink. */
    int faint = most / 8;
    for (int coverage = faint + 1; coverage <= most; coverage++)
        field.inset[coverage] = 0.5f - (float)coverage / (float)most;
    Nearest *nearest = field.nearest;
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++) {
            uint8_t coverage = *bitmap_at(bitmap, x, y);
            *nearest++ = coverage > faint ? (Nearest){field.inset[coverage], (int16_t)x, (int16_t)y}
                                          : (Nearest){INFINITY, -1, -1};
        }
    sweep(&field, 1);
    sweep(&field, -1);
    for (size_t i = 0; i < count; i++) {
        float coverage = clamp_float(width + 0.5f - field.nearest[i].distance, 0, 1);
        bitmap->pixels[i] = (uint8_t)max_int(bitmap->pixels[i], (int)(coverage * 255 + 0.5f));
    }
    free(field.nearest);
    return true;
}

bool effect_outline(Bitmap *bitmap, float width, bool square, Error *error) {
    return square ? outline_square(bitmap, max_int(1, (int)lroundf(width)), error)
                  : outline_round(bitmap, width, error);
}

/* A box filter with a fractional radius. Three in a row are within a few percent of a Gaussian. */
typedef struct {
    int radius;
    float inner, outer; /* the weight of each sample within the radius, and of the one past each end */
} BoxFilter;

static BoxFilter box_filter_of(float variance) {
    float radius = floorf(sqrtf(12 * variance + 1) / 2 - 0.5f);
    float part = (2 * radius + 1) * (radius * (radius + 1) - 3 * variance) /
                 (6 * (variance - (radius + 1) * (radius + 1)));
    float weight = 1 / (2 * radius + 1 + 2 * part);
    return (BoxFilter){(int)radius, weight, weight * part};
}

/* `from` has at least radius + 1 readable zeros on each side. */
static void filter_line(float *to, const float *from, int count, BoxFilter box) {
    float sum = 0;
    for (int i = -box.radius - 1; i < box.radius; i++)
        sum += from[i];
    for (int i = 0; i < count; i++) {
        sum += from[i + box.radius] - from[i - box.radius - 1];
        to[i] = sum * box.inner + (from[i - box.radius - 1] + from[i + box.radius + 1]) * box.outer;
    }
}

/* `scratch` has room for two lines, each with `margin` on both sides. */
static void blur_line(uint8_t *pixels, size_t stride, int count, BoxFilter box, float *scratch, int margin) {
    int spill = box.radius + 1, length = count + 2 * margin;
    float *a = scratch + margin, *b = a + length;
    memset(scratch, 0, 2 * (size_t)length * sizeof *scratch);
    for (int i = 0; i < count; i++)
        a[i] = pixels[(size_t)i * stride];
    filter_line(b - spill, a - spill, count + 2 * spill, box);
    filter_line(a - spill, b - spill, count + 2 * spill, box);
    filter_line(b, a, count, box);
    for (int i = 0; i < count; i++)
        pixels[(size_t)i * stride] = (uint8_t)clamp_float(b[i] + 0.5f, 0, 255);
}

bool effect_blur(Bitmap *bitmap, float radius, Error *error) {
    int height = bitmap->height, top = bitmap->top;
    if (!extend(bitmap, rect_grown(bitmap_area(bitmap), radius), error))
        return false;
    BoxFilter box = box_filter_of(radius * radius / 4 / 3);
    int margin = 2 * (box.radius + 1);
    float *scratch =
        allocate(2 * (size_t)(max_int(bitmap->width, bitmap->height) + 2 * margin), sizeof *scratch, error);
    if (!scratch)
        return false;
    for (int y = 0; y < height; y++)
        blur_line(bitmap_at(bitmap, 0, y + top - bitmap->top), 1, bitmap->width, box, scratch, margin);
    for (int x = 0; x < bitmap->width; x++)
        blur_line(bitmap_at(bitmap, x, 0), (size_t)bitmap->width, bitmap->height, box, scratch, margin);
    free(scratch);
    return true;
}

bool effect_widen(Bitmap *bitmap, float width, Error *error) {
    Rect area = bitmap_area(bitmap);
    area.right += width;
    if (!extend(bitmap, area, error))
        return false;
    size_t channels = (size_t)bitmap->channels;
    smear(bitmap, channels, (int)width);
    float part = width - floorf(width);
    uint8_t *bytes = bitmap->pixels;
    for (size_t i = (size_t)bitmap->width * (size_t)bitmap->height * channels; i-- > channels;)
        bytes[i] += (uint8_t)((float)max_int(0, bytes[i - channels] - bytes[i]) * part);
    return true;
}

static float slant_at(int y, float slant, int step) {
    if (!step)
        return -((float)y + 0.5f) * slant;
    return floorf(-(floorf((float)y / (float)step) + 0.5f) * slant) * (float)step;
}

bool effect_slant(Bitmap *bitmap, float slant, int step, Error *error) {
    Rect area = bitmap_area(bitmap);
    area.left += floorf(slant_at(bitmap->top + bitmap->height - 1, slant, step));
    area.right += ceilf(slant_at(bitmap->top, slant, step));
    Bitmap slanted;
    if (!bitmap_create_around(&slanted, area, bitmap->channels, error))
        return false;
    for (int y = 0; y < bitmap->height; y++) {
        float shift = slant_at(bitmap->top + y, slant, step), part = shift - floorf(shift);
        const uint8_t *from = bitmap_at(bitmap, 0, y);
        uint8_t *to = bitmap_at(&slanted, bitmap->left + (int)floorf(shift) - slanted.left, y);
        for (int i = 0; i < bitmap->width * bitmap->channels; i++) {
            uint8_t moved = (uint8_t)((float)from[i] * part + 0.5f);
            to[i] = (uint8_t)min_int(255, to[i] + from[i] - moved);
            if (moved)
                to[i + bitmap->channels] = moved;
        }
    }
    replace(bitmap, slanted);
    return true;
}
