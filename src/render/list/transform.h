/* Maps of the plane, and the 4x4 matrices that they come from. */
#pragma once

#include "base/compiler.h"
#include "base/geometry.h"

/* Takes (X, Y) to (a X + c Y + x, b X + d Y + y), divided by (p X + q Y + w). */
typedef struct {
    float a, b, c, d, x, y;
    float p, q, w;
} Transform;

/* The function a x + b y + c w of a point in homogeneous coordinates. */
typedef struct {
    float a, b, c;
} Plane;

/* Row by row; it multiplies column vectors. */
typedef struct {
    float at[4][4];
} Matrix;

#define IDENTITY_TRANSFORM ((Transform){.a = 1, .d = 1, .w = 1})
#define IDENTITY_MATRIX ((Matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}})
#define EVERYWHERE ((Rect){-1e30f, -1e30f, 1e30f, 1e30f})

static inline bool transform_is_affine(const Transform *t) {
    return t->p == 0 && t->q == 0 && t->w == 1;
}

/* Whether rectangles stay upright rectangles, with neither axis swapped for the other. */
static inline bool transform_keeps_axes(const Transform *t) {
    return t->b == 0 && t->c == 0 && transform_is_affine(t);
}

/* Whether rectangles stay upright rectangles, though they may be mirrored or turned by quarters. */
static inline bool transform_is_upright(const Transform *t) {
    return transform_is_affine(t) && ((t->b == 0 && t->c == 0) || (t->a == 0 && t->d == 0));
}

/* These give `t` applied after a step in its own coordinates. */
static inline Transform transform_translated(Transform t, float x, float y) {
    t.x += t.a * x + t.c * y;
    t.y += t.b * x + t.d * y;
    t.w += t.p * x + t.q * y;
    return t;
}

static inline Transform transform_scaled(Transform t, float x, float y) {
    return (Transform){t.a * x, t.b * x, t.c * y, t.d * y, t.x, t.y, t.p * x, t.q * y, t.w};
}

Transform transform_rotated(Transform t, float angle);

/* Moved to `at`, then turned and scaled about it. */
static inline Transform transform_placed(Transform t, Point at, float rotation, Point scale) {
    t = transform_translated(t, at.x, at.y);
    return transform_scaled(rotation == 0 ? t : transform_rotated(t, rotation), scale.x, scale.y);
}

/* `second` applied after `first`. */
Transform transform_product(const Transform *second, const Transform *first);

Point transform_point(const Transform *t, Point point);
/* False if `t` flattens the plane. */
bool transform_invert(const Transform *t, Transform *inverse);

/* transform_bounds for a `t` that is known to be affine. */
ALWAYS_INLINE Rect affine_bounds(const Transform *t, Rect rect) {
    Rect by_x = {t->a * rect.left, t->b * rect.left, t->a * rect.right, t->b * rect.right};
    Rect by_y = {t->c * rect.top, t->d * rect.top, t->c * rect.bottom, t->d * rect.bottom};
    return (Rect){t->x + (min_float(by_x.left, by_x.right) + min_float(by_y.left, by_y.right)),
                  t->y + (min_float(by_x.top, by_x.bottom) + min_float(by_y.top, by_y.bottom)),
                  t->x + (max_float(by_x.left, by_x.right) + max_float(by_y.left, by_y.right)),
                  t->y + (max_float(by_x.top, by_x.bottom) + max_float(by_y.top, by_y.bottom))};
}

/* The box around the rectangle's image; EVERYWHERE if part of it is behind the eye. */
Rect transform_bounds(const Transform *t, Rect rect);
/* How much `t` stretches each axis near its own origin. */
Point transform_stretch(const Transform *t);

static inline void matrix_translate(Matrix *matrix, Point by) {
    for (int row = 0; row < 4; row++)
        matrix->at[row][3] += matrix->at[row][0] * by.x + matrix->at[row][1] * by.y;
}

Matrix matrix_product(const Matrix *left, const Matrix *right);
/* Turns the `from` axis toward the `to` axis, where x, y and z are 0, 1 and 2. */
Matrix matrix_rotation(int from, int to, float angle);
/* What the matrix does to the plane z = 0, followed by `scale`. */
Transform matrix_flattened(const Matrix *matrix, float scale);
/* The z that the matrix gives to the plane z = 0, as a function of where `flattened` puts each point. */
Plane matrix_depth(const Matrix *matrix, const Transform *flattened);
