#include "font/missing_box.h"

#include "font/contours.h"

#include <math.h>

#define STROKE (1.0f / 16)

Rect missing_box_bounds(Source *source, uint32_t glyph) {
    float advance = (float)hb_font_get_glyph_h_advance(source->shaper, glyph) / (float)source->units_per_em;
    advance = clamp_float(advance, 0.25f, 4);
    return (Rect){advance / 8, -clamp_float(source->metrics.cap_height, 0.5f, 1), advance * 7 / 8, 0};
}

/* On whole pixels, so that it is crisp at any size. */
bool missing_box_rasterise(Source *source, const RasterRequest *request, Bitmap *bitmap, Error *error) {
    Rect box = rect_scaled(missing_box_bounds(source, request->glyph), request->size);
    int left = (int)lroundf(box.left), top = min_int(-1, (int)lroundf(box.top));
    int stroke = max_int(1, (int)lroundf(request->size * STROKE));
    if (!bitmap_create(bitmap, max_int(1, (int)lroundf(box.right) - left), -top, 1, error))
        return false;
    bitmap->left = left;
    bitmap->top = top;
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            if (min_int(min_int(x, bitmap->width - 1 - x), min_int(y, bitmap->height - 1 - y)) < stroke)
                *bitmap_at(bitmap, x, y) = 255;
    return true;
}

static bool add_rectangle(Contours *contours, float x1, float y1, float x2, float y2, Error *error) {
    return contours_add(contours, (Point){x1, y1}, error) && contours_add(contours, (Point){x2, y1}, error) &&
           contours_add(contours, (Point){x2, y2}, error) && contours_add(contours, (Point){x1, y2}, error) &&
           contours_close(contours, error);
}

bool missing_box_contours(Source *source, uint32_t glyph, Contours *contours, Error *error) {
    Rect outer = missing_box_bounds(source, glyph), inner = rect_grown(outer, -STROKE);
    return add_rectangle(contours, outer.left, outer.top, outer.right, outer.bottom, error) &&
           add_rectangle(contours, inner.right, inner.top, inner.left, inner.bottom, error);
}
