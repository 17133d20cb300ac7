#include "render/list/transform.h"

#include <math.h>

/* Quarter turns come out exact, so that what they draw stays on the pixel grid. */
static Point cosine_and_sine(float angle) {
    Point turn = {cosf(angle), sinf(angle)};
    if (fabsf(turn.x) < 1e-6f || fabsf(turn.y) < 1e-6f)
        return (Point){roundf(turn.x), roundf(turn.y)};
    return turn;
}

Transform transform_rotated(Transform t, float angle) {
    Point turn = cosine_and_sine(angle);
    float cosine = turn.x, sine = turn.y;
    return (Transform){t.a * cosine + t.c * sine,
                       t.b * cosine + t.d * sine,
                       t.c * cosine - t.a * sine,
                       t.d * cosine - t.b * sine,
                       t.x,
                       t.y,
                       t.p * cosine + t.q * sine,
                       t.q * cosine - t.p * sine,
                       t.w};
}

Transform transform_product(const Transform *second, const Transform *first) {
    const Transform *s = second, *f = first;
    return (Transform){.a = s->a * f->a + s->c * f->b + s->x * f->p,
                       .c = s->a * f->c + s->c * f->d + s->x * f->q,
                       .x = s->a * f->x + s->c * f->y + s->x * f->w,
                       .b = s->b * f->a + s->d * f->b + s->y * f->p,
                       .d = s->b * f->c + s->d * f->d + s->y * f->q,
                       .y = s->b * f->x + s->d * f->y + s->y * f->w,
                       .p = s->p * f->a + s->q * f->b + s->w * f->p,
                       .q = s->p * f->c + s->q * f->d + s->w * f->q,
                       .w = s->p * f->x + s->q * f->y + s->w * f->w};
}

Point transform_point(const Transform *t, Point point) {
    Transform moved = transform_translated(*t, point.x, point.y);
    return (Point){moved.x / moved.w, moved.y / moved.w};
}

bool transform_invert(const Transform *t, Transform *inverse) {
    double a = t->a, b = t->b, c = t->c, d = t->d, x = t->x, y = t->y, p = t->p, q = t->q, w = t->w;
    double k = 1 / (a * (d * w - y * q) - c * (b * w - y * p) + x * (b * q - d * p));
    if (!(fabs(k) < 1e30))
        return false;
    *inverse = (Transform){.a = (float)((d * w - y * q) * k),
                           .c = (float)((x * q - c * w) * k),
                           .x = (float)((c * y - x * d) * k),
                           .b = (float)((y * p - b * w) * k),
                           .d = (float)((a * w - x * p) * k),
                           .y = (float)((x * b - a * y) * k),
                           .p = (float)((b * q - d * p) * k),
                           .q = (float)((c * p - a * q) * k),
                           .w = transform_is_affine(t) ? 1 : (float)((a * d - b * c) * k)};
    return true;
}

Rect transform_bounds(const Transform *t, Rect rect) {
    if (transform_is_affine(t))
        return affine_bounds(t, rect);
    Rect bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        Transform at = transform_translated(*t, corner & 1 ? rect.right : rect.left,
                                            corner & 2 ? rect.bottom : rect.top);
        if (!(at.w > 0))
            return EVERYWHERE;
        float x = at.x / at.w, y = at.y / at.w;
        bounds = (Rect){min_float(bounds.left, x), min_float(bounds.top, y), max_float(bounds.right, x),
                        max_float(bounds.bottom, y)};
    }
    return bounds;
}

Point transform_stretch(const Transform *t) {
    if (transform_keeps_axes(t))
        return (Point){fabsf(t->a), fabsf(t->d)};
    float k = 1 / t->w, x = t->x * k, y = t->y * k;
    Point across = {t->a - x * t->p, t->b - y * t->p}, down = {t->c - x * t->q, t->d - y * t->q};
    return (Point){sqrtf(across.x * across.x + across.y * across.y) * fabsf(k),
                   sqrtf(down.x * down.x + down.y * down.y) * fabsf(k)};
}

Matrix matrix_product(const Matrix *left, const Matrix *right) {
    Matrix product = {0};
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 4; i++)
            for (int column = 0; column < 4; column++)
                product.at[row][column] += left->at[row][i] * right->at[i][column];
    return product;
}

Matrix matrix_rotation(int from, int to, float angle) {
    Point turn = cosine_and_sine(angle);
    Matrix matrix = IDENTITY_MATRIX;
    matrix.at[from][from] = matrix.at[to][to] = turn.x;
    matrix.at[to][from] = turn.y;
    matrix.at[from][to] = -turn.y;
    return matrix;
}

Transform matrix_flattened(const Matrix *matrix, float scale) {
    const float *across = matrix->at[0], *down = matrix->at[1], *depth = matrix->at[3];
    float w = depth[3];
    if (depth[0] == 0 && depth[1] == 0 && w > 0) {
        scale /= w;
        w = 1;
    }
    return (Transform){across[0] * scale, down[0] * scale,   across[1] * scale,
                       down[1] * scale,   across[3] * scale, down[3] * scale,
                       depth[0],          depth[1],          w};
}

Plane matrix_depth(const Matrix *matrix, const Transform *flattened) {
    /* In doubles, because a perspective packs all of its depths close to 1. */
    const Transform *t = flattened;
    double a = t->a, b = t->b, c = t->c, d = t->d, x = t->x, y = t->y, p = t->p, q = t->q, w = t->w;
    double by_x = matrix->at[2][0], by_y = matrix->at[2][1], at_origin = matrix->at[2][3];
    double k = transform_is_affine(t) ? 1 / (double)matrix->at[3][3] : 1;
    k /= a * (d * w - y * q) - c * (b * w - y * p) + x * (b * q - d * p);
    if (!(fabs(k) < 1e30))
        return (Plane){0};
    return (Plane){
        (float)(k * (by_x * (d * w - y * q) + by_y * (y * p - b * w) + at_origin * (b * q - d * p))),
        (float)(k * (by_x * (x * q - c * w) + by_y * (a * w - x * p) + at_origin * (c * p - a * q))),
        (float)(k * (by_x * (c * y - x * d) + by_y * (x * b - a * y) + at_origin * (a * d - b * c)))};
}
