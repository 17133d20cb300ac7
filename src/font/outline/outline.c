#include "font/outline/outline.h"

#include "font/contours.h"
#include "font/effects.h"

#include FT_BITMAP_H

#include <math.h>
#include <string.h>

enum { MAX_CURVE_STEPS = 256 };

typedef struct {
    Contours *contours;
    float scale, tolerance;
    Point at;
    Error *error;
} Flattener;

static Point scaled(const Flattener *flattener, const FT_Vector *vector) {
    return (Point){(float)vector->x * flattener->scale, (float)-vector->y * flattener->scale};
}

static Point between(Point a, Point b, float t) {
    return (Point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static float bend(Point a, Point b, Point c) {
    return hypotf(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y);
}

/* FreeType's callbacks return 0 for success. */
static int line_to(const FT_Vector *to, void *data) {
    Flattener *flattener = data;
    flattener->at = scaled(flattener, to);
    return !contours_add(flattener->contours, flattener->at, flattener->error);
}

static int move_to(const FT_Vector *to, void *data) {
    Flattener *flattener = data;
    return !contours_close(flattener->contours, flattener->error) || line_to(to, data);
}

/* Adds the inner points of a cubic, at as many even steps as its second derivative calls for. */
static bool add_curve(Flattener *flattener, Point b, Point c, Point d) {
    Point a = flattener->at;
    float wanted = sqrtf(0.75f * max_float(bend(a, b, c), bend(b, c, d)) / flattener->tolerance);
    int steps = (int)ceilf(clamp_float(wanted, 1, MAX_CURVE_STEPS));
    for (int step = 1; step < steps; step++) {
        float t = (float)step / (float)steps;
        Point middle = between(b, c, t);
        Point point = between(between(between(a, b, t), middle, t), between(middle, between(c, d, t), t), t);
        if (!contours_add(flattener->contours, point, flattener->error))
            return false;
    }
    return true;
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *data) {
    Flattener *flattener = data;
    Point b = scaled(flattener, control), end = scaled(flattener, to);
    return !add_curve(flattener, between(flattener->at, b, 2.0f / 3), between(end, b, 2.0f / 3), end) ||
           line_to(to, data);
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *data) {
    Flattener *flattener = data;
    return !add_curve(flattener, scaled(flattener, first), scaled(flattener, second),
                      scaled(flattener, to)) ||
           line_to(to, data);
}

bool outline_flatten(FT_Outline *outline, float scale, float tolerance, Contours *contours, Error *error) {
    /* The shift keeps the points that FreeType makes halfway between two others exact. */
    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to, .shift = 1};
    Flattener flattener = {contours, scale / 2, tolerance, .error = error};
    /* Any other failure is a damaged glyph, of which the good part is kept. */
    return FT_Outline_Decompose(outline, &steps, &flattener) != 1 && contours_close(contours, error);
}

bool outline_fill(FT_Library library, FT_Outline *outline, Bitmap *bitmap, Error *error) {
    return outline_fill_within(library, outline, rect_grown((Rect){0}, INFINITY), bitmap, error);
}

bool outline_fill_within(FT_Library library, FT_Outline *outline, Rect window, Bitmap *bitmap, Error *error) {
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    Rect ink = {(float)box.xMin, (float)-box.yMax, (float)box.xMax, (float)-box.yMin};
    if (!bitmap_create_around(bitmap, rect_intersection(rect_scaled(ink, 1.0f / 64), window), 1, error))
        return false;
    if (!bitmap->pixels)
        return true;
    FT_Bitmap target = {.rows = (unsigned)bitmap->height,
                        .width = (unsigned)bitmap->width,
                        .pitch = bitmap->width,
                        .buffer = bitmap->pixels,
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Outline_Translate(outline, bitmap->left * -64L, (bitmap->top + bitmap->height) * 64L);
    FT_Error failure = FT_Outline_Get_Bitmap(library, outline, &target);
    if (failure)
        bitmap_free(bitmap);
    return !failure || FAIL(error, "cannot rasterise a glyph (FreeType error 0x%02X)", (unsigned)failure);
}

static bool fill_contours(FT_Library library, const Contours *contours, Bitmap *bitmap, Error *error) {
    if (contours->points.count > FT_OUTLINE_POINTS_MAX)
        return true;
    FT_Outline outline;
    if (FT_Outline_New(library, (FT_UInt)contours->points.count, (FT_Int)contours->ends.count, &outline) != 0)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < contours->points.count; i++) {
        Point point = contours->points.items[i];
        outline.points[i] = (FT_Vector){lrintf(point.x * 64), lrintf(point.y * -64)};
        outline.tags[i] = FT_CURVE_TAG_ON;
    }
    for (size_t i = 0; i < contours->ends.count; i++)
        outline.contours[i] = (short)(contours->ends.items[i] - 1);
    bool ok = outline_fill(library, &outline, bitmap, error);
    FT_Outline_Done(library, &outline);
    return ok;
}

bool outline_fill_grown(FT_Library library, FT_Outline *outline, float width, Bitmap *bitmap, Error *error) {
    const float tolerance = 1.0f / 24;
    Contours shape = {0}, grown = {0};
    bool ok = outline_flatten(outline, 1.0f / 64, tolerance, &shape, error) &&
              contours_grow(&grown, &shape, width, tolerance, error) &&
              fill_contours(library, &grown, bitmap, error);
    contours_free(&shape);
    contours_free(&grown);
    return ok;
}

static bool copy_pixels(const FT_Bitmap *from, Bitmap *bitmap, Error *error) {
    bool colored = from->pixel_mode == FT_PIXEL_MODE_BGRA;
    if (!bitmap_create(bitmap, (int)from->width, (int)from->rows, colored ? 4 : 1, error))
        return false;
    for (int y = 0; bitmap->pixels && y < bitmap->height; y++) {
        const uint8_t *in = from->buffer + (ptrdiff_t)y * from->pitch;
        uint8_t *out = bitmap_at(bitmap, 0, y);
        if (colored)
            for (int x = 0; x < bitmap->width; x++, in += 4, out += 4)
                memcpy(out, (uint8_t[]){in[2], in[1], in[0], in[3]}, 4);
        else if (from->num_grays == 256)
            memcpy(out, in, (size_t)bitmap->width);
        else
            for (int x = 0; x < bitmap->width; x++)
                out[x] = (uint8_t)(in[x] * 255 / max_int(1, from->num_grays - 1));
    }
    return true;
}

bool bitmap_from_slot(FT_GlyphSlot slot, Bitmap *bitmap, Error *error) {
    if (!slot->bitmap.buffer)
        return true;
    bool ok;
    if (slot->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY || slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) {
        ok = copy_pixels(&slot->bitmap, bitmap, error);
    } else {
        FT_Bitmap unpacked = {0};
        ok = FT_Bitmap_Convert(slot->library, &slot->bitmap, &unpacked, 1) == 0
                 ? copy_pixels(&unpacked, bitmap, error)
                 : FAIL_MEMORY(error);
        FT_Bitmap_Done(slot->library, &unpacked);
    }
    bitmap->left = slot->bitmap_left;
    bitmap->top = -slot->bitmap_top;
    return ok;
}
