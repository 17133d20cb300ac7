/* Growing moves each edge outward and joins it to the next: by an arc at a convex corner, and through the
 * corner itself at a concave one. The winding number of the result is then the shape's plus one for each
 * edge's band and corner's wedge over the point, so nothing cancels. FreeType's stroker lacks this property:
 * it turns a counter narrower than the stroke inside out, which leaves a hole. */
#include "font/contours.h"

#include <math.h>

enum { MAX_ARC_STEPS = 128 };

typedef struct {
    const Point *points;
    size_t count;
} Loop;

static size_t open_start(const Contours *contours) {
    return contours->ends.count ? contours->ends.items[contours->ends.count - 1] : 0;
}

static bool same_point(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

bool contours_add(Contours *contours, Point point, Error *error) {
    size_t count = contours->points.count;
    if (count > open_start(contours) && same_point(contours->points.items[count - 1], point))
        return true;
    return vec_push(&contours->points, error, point);
}

bool contours_close(Contours *contours, Error *error) {
    size_t start = open_start(contours), *count = &contours->points.count;
    if (*count > start && same_point(contours->points.items[start], contours->points.items[*count - 1]))
        --*count;
    if (*count >= start + 3)
        return vec_push(&contours->ends, error, (uint32_t)*count);
    *count = start;
    return true;
}

void contours_free(Contours *contours) {
    vec_free(&contours->points);
    vec_free(&contours->ends);
}

static Loop loop_at(const Contours *contours, size_t index) {
    size_t start = index ? contours->ends.items[index - 1] : 0;
    return (Loop){contours->points.items + start, contours->ends.items[index] - start};
}

/* Positive for a loop that runs clockwise on the screen, as is the winding number inside it. */
static float signed_area(Loop loop) {
    float twice = 0;
    for (size_t i = 2; i < loop.count; i++)
        twice += cross_product(point_difference(loop.points[i - 1], loop.points[0]),
                               point_difference(loop.points[i], loop.points[0]));
    return twice / 2;
}

void contours_drop_speck(Contours *contours, float area) {
    if (contours->ends.count && fabsf(signed_area(loop_at(contours, contours->ends.count - 1))) < area) {
        contours->ends.count--;
        contours->points.count = open_start(contours);
    }
}

static int winding_around(Loop loop, Point point) {
    int winding = 0;
    Point a = loop.points[loop.count - 1];
    for (size_t i = 0; i < loop.count; a = loop.points[i++]) {
        Point b = loop.points[i];
        if ((a.y <= point.y) != (b.y <= point.y) &&
            (cross_product(point_difference(b, a), point_difference(point, a)) > 0) == (b.y > a.y))
            winding += b.y > a.y ? 1 : -1;
    }
    return winding;
}

/* Whether the ink that this contour bounds has a negative winding number. Formats differ in that, and so do
 * the mirrored parts of one glyph. */
static bool is_reversed(const Contours *shape, size_t index) {
    Loop loop = loop_at(shape, index);
    bool negative = signed_area(loop) < 0;
    Point edge = point_difference(loop.points[1], loop.points[0]);
    float inward = negative ? -1.0f / 64 : 1.0f / 64;
    Point inside = {loop.points[0].x + edge.x / 2 - edge.y * inward,
                    loop.points[0].y + edge.y / 2 + edge.x * inward};
    int others = 0;
    for (size_t i = 0; i < shape->ends.count; i++)
        others += i == index ? 0 : winding_around(loop_at(shape, i), inside);
    return others ? others < 0 : negative;
}

typedef struct {
    Point outward; /* of length 1 */
    float length;
} Edge;

static Edge edge_between(Point from, Point to) {
    Point step = point_difference(to, from);
    float length = max_float(sqrtf(step.x * step.x + step.y * step.y), 1e-20f);
    return (Edge){{step.y / length, -step.x / length}, length};
}

typedef struct {
    Contours *grown;
    float distance;
    float arc_step; /* radians */
    Error *error;
} Grower;

static bool add_offset(const Grower *grower, Point corner, Point direction) {
    Point point = {corner.x + direction.x * grower->distance, corner.y + direction.y * grower->distance};
    return contours_add(grower->grown, point, grower->error);
}

static bool add_arc(const Grower *grower, Point corner, Point from, float angle) {
    int steps = (int)ceilf(angle / grower->arc_step);
    float sine = sinf(angle / (float)steps), cosine = cosf(angle / (float)steps);
    for (int step = 1; step < steps; step++) {
        from = (Point){from.x * cosine - from.y * sine, from.x * sine + from.y * cosine};
        if (!add_offset(grower, corner, from))
            return false;
    }
    return true;
}

static bool add_corner(const Grower *grower, Point corner, Edge in, Edge out) {
    Point a = in.outward, b = out.outward;
    float sine = cross_product(a, b), cosine = a.x * b.x + a.y * b.y;
    bool convex = sine > 0 || (sine == 0 && cosine < 0);
    float angle = convex ? atan2f(fabsf(sine), cosine) : 0;
    /* Where the moved edges meet within their own halves, cutting them there removes only what is covered
     * twice, which would darken the smoothed pixels. */
    bool edges_meet = convex ? angle < grower->arc_step
                             : -sine * grower->distance < (1 + cosine) * min_float(in.length, out.length) / 2;
    if (edges_meet)
        return add_offset(grower, corner, (Point){(a.x + b.x) / (1 + cosine), (a.y + b.y) / (1 + cosine)});
    return add_offset(grower, corner, a) &&
           (convex ? add_arc(grower, corner, a, angle)
                   : contours_add(grower->grown, corner, grower->error)) &&
           add_offset(grower, corner, b);
}

static bool grow_loop(const Grower *grower, Loop loop, bool reversed) {
    size_t stride = reversed ? loop.count - 1 : 1;
    Edge in = edge_between(loop.points[loop.count - stride], loop.points[0]);
    for (size_t i = 0, at = 0; i < loop.count; i++) {
        size_t next = (at + stride) % loop.count;
        Edge out = edge_between(loop.points[at], loop.points[next]);
        if (grower->distance > 0 ? !add_corner(grower, loop.points[at], in, out)
                                 : !contours_add(grower->grown, loop.points[at], grower->error))
            return false;
        in = out;
        at = next;
    }
    return contours_close(grower->grown, grower->error);
}

bool contours_grow(Contours *grown, const Contours *shape, float distance, float tolerance, Error *error) {
    float arc_step = clamp_float(sqrtf(8 * tolerance / distance), PI_F / MAX_ARC_STEPS, PI_F / 6);
    Grower grower = {grown, distance, arc_step, error};
    for (size_t i = 0; i < shape->ends.count; i++)
        if (!grow_loop(&grower, loop_at(shape, i), distance > 0 && is_reversed(shape, i)))
            return false;
    return true;
}
