#include "render/shapes/soft_edges.h"

#include <math.h>

/* A line of the grid. */
typedef struct {
    float at, texel, coverage;
} GridLine;

enum { MOST_GRID_LINES = 6 };

/* Half a device pixel, at right angles to each axis's edges, near a point and in the transform's coordinates.
 */
static Point half_pixel_at(const Transform *transform, float x, float y) {
    Transform t = transform_translated(*transform, x, y);
    Point here = {t.x / t.w, t.y / t.w};
    Point across = {t.a - here.x * t.p, t.b - here.y * t.p}, down = {t.c - here.x * t.q, t.d - here.y * t.q};
    float scale = t.w / 2 / fabsf(across.x * down.y - across.y * down.x);
    if (!(scale > 0 && scale < 1e12f))
        return (Point){0, 0};
    return (Point){sqrtf(down.x * down.x + down.y * down.y) * scale,
                   sqrtf(across.x * across.x + across.y * across.y) * scale};
}

/* Coverage is a half at an edge, and changes by as much over `half_pixel`. */
static float coverage_at(float depth, float half_pixel) {
    return half_pixel > 0 ? clamp_float(0.5f + depth / half_pixel / 2, 0, 1) : 1;
}

/* Lines go wherever the coverage or the texel changes its slope. Returns how many there are. */
static int grid_lines(float size, float rim, float half_before, float half_after, GridLine *lines) {
    const float places[MOST_GRID_LINES] = {-half_before,
                                           min_float(min_float(rim, half_before), size / 2),
                                           min_float(max_float(rim, half_before), size / 2),
                                           max_float(size - max_float(rim, half_after), size / 2),
                                           max_float(size - min_float(rim, half_after), size / 2),
                                           size + half_after};
    int count = 0;
    for (int i = 0; i < MOST_GRID_LINES; i++) {
        float at = places[i];
        /* With no rim, the texels of half a pixel may as well be spread over the whole fading band. */
        if ((count && at <= lines[count - 1].at) || (rim == 0 && (i == 1 || i == 4)))
            continue;
        lines[count++] =
            (GridLine){at, clamp_float(at, rim, size - rim),
                       max_float(coverage_at(at, half_before) + coverage_at(size - at, half_after) - 1, 0)};
    }
    return count;
}

bool emit_picture(DrawList *list, const Stack *stack, const Transform *transform, const Picture *picture,
                  Error *error) {
    Rect area = picture->area, half = {0};
    Point middle = {(area.left + area.right) / 2, (area.top + area.bottom) / 2};
    unsigned soft = picture->soft_sides;
    if (soft & SIDE_LEFT)
        half.left = half_pixel_at(transform, area.left, middle.y).x;
    if (soft & SIDE_TOP)
        half.top = half_pixel_at(transform, middle.x, area.top).y;
    if (soft & SIDE_RIGHT)
        half.right = half_pixel_at(transform, area.right, middle.y).x;
    if (soft & SIDE_BOTTOM)
        half.bottom = half_pixel_at(transform, middle.x, area.bottom).y;
    GridLine columns[MOST_GRID_LINES], rows[MOST_GRID_LINES];
    int column_count = grid_lines(area.right - area.left, picture->rim, half.left, half.right, columns),
        row_count = grid_lines(area.bottom - area.top, picture->rim, half.top, half.bottom, rows);
    for (int row = 0; row + 1 < row_count; row++) {
        for (int column = 0; column + 1 < column_count; column++) {
            Corner corners[4];
            for (int i = 0; i < 4; i++) {
                GridLine x = columns[column + (i == 1 || i == 2)], y = rows[row + (i >= 2)];
                float coverage = x.coverage * y.coverage;
                corners[i] = (Corner){area.left + x.at, area.top + y.at, picture->first_texel.x + x.texel,
                                      picture->first_texel.y + y.texel,
                                      coverage > 0.999f ? picture->color
                                                        : color_mixed((Color){0}, picture->color, coverage)};
            }
            if (!emit_corners(list, stack, transform, &picture->source, corners, error))
                return false;
        }
    }
    return true;
}
