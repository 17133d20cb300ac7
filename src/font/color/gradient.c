#include "font/color/paint.h"

#include "font/contours.h"

#if CAN_PAINT_GLYPHS

/* These give a point's place along the gradient, or NaN where it is not painted. */

static float linear_place(const ColorGradient *gradient, Point point) {
    Point across = point_difference(gradient->across, gradient->from);
    float length = cross_product(point_difference(gradient->to, gradient->from), across);
    return length != 0 ? cross_product(point, across) / length : NAN;
}

/* The last of the circles between and beyond the two given ones that passes through the point. */
static float radial_place(const ColorGradient *gradient, Point point) {
    Point step = point_difference(gradient->to, gradient->from);
    double radius = gradient->start, growth = gradient->end - gradient->start;
    double a = (double)step.x * step.x + (double)step.y * step.y - growth * growth;
    double b = (double)point.x * step.x + (double)point.y * step.y + radius * growth;
    double c = (double)point.x * point.x + (double)point.y * point.y - radius * radius;
    if (a == 0)
        return b != 0 && radius + c / (2 * b) * growth >= 0 ? (float)(c / (2 * b)) : NAN;
    double spread = sqrt(b * b - a * c) / fabs(a), last = b / a + spread, first = b / a - spread;
    return radius + last * growth >= 0 ? (float)last : radius + first * growth >= 0 ? (float)first : NAN;
}

static float sweep_place(const ColorGradient *gradient, Point point) {
    float angle = atan2f(point.y, point.x);
    angle += angle < 0 ? 2 * PI_F : 0;
    if (gradient->end == gradient->start)
        return angle < gradient->start ? -INFINITY : INFINITY;
    return (angle - gradient->start) / (gradient->end - gradient->start);
}

/* Brings a place between the first stop and the last. */
static float extended(const ColorGradient *gradient, float place) {
    float first = gradient->stops[0].offset,
          length = gradient->stops[gradient->stop_count - 1].offset - first;
    if (gradient->extend == HB_PAINT_EXTEND_PAD || gradient->stop_count == 1)
        return place;
    if (length == 0)
        return NAN;
    float turns = (place - first) / length;
    if (gradient->extend == HB_PAINT_EXTEND_REPEAT)
        return first + length * (turns - floorf(turns));
    return first + length * fabsf(turns - 2 * roundf(turns / 2));
}

Rgba color_gradient_at(const ColorGradient *gradient, Point point) {
    point = point_difference(point, gradient->from);
    float place = extended(gradient, gradient->kind == GRADIENT_LINEAR   ? linear_place(gradient, point)
                                     : gradient->kind == GRADIENT_RADIAL ? radial_place(gradient, point)
                                                                         : sweep_place(gradient, point));
    if (isnan(place))
        return (Rgba){0};
    const hb_color_stop_t *first = gradient->stops, *end = first + gradient->stop_count, *after = first;
    while (after < end && after->offset <= place)
        after++;
    if (after == first || after == end)
        return rgba_of(after == first ? first->color : end[-1].color);
    float part = (place - after[-1].offset) / (after->offset - after[-1].offset);
    return rgba_of(after[-1].color) * (1 - part) + rgba_of(after->color) * part;
}

#endif
