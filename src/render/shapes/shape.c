#include "render/shapes/shape.h"

#include "render/recording/calls.h"
#include "render/shapes/corners.h"

enum { MOST_CORNER_STEPS = 64, MOST_LOOP_POINTS = 4 * (MOST_CORNER_STEPS + 1) };

/* How far, in device pixels, a polygon may stray from its curve. */
#define FLATNESS 0.1f

static const Quad solid = {0, 0, 1, 1, 0, QUAD_SOLID | QUAD_TIGHT};

typedef struct {
    DrawList *list;
    const Stack *stack;
    Transform transform;
    Point pixel; /* a device pixel's size along each axis */
    Gradient fill;
    Error *error;
} Brush;

static Point pixel_size(const Transform *transform, Rect box) {
    Transform middle =
        transform_translated(*transform, (box.left + box.right) / 2, (box.top + box.bottom) / 2);
    Point stretch = transform_stretch(&middle);
    return (Point){1 / stretch.x, 1 / stretch.y};
}

static Brush brush_for(Renderer *renderer, const Transform *transform, Rect box, const ShapePaint *paint,
                       Error *error) {
    float opacity = paint->opacity * renderer->stack.top.opacity;
    Color from = color_premultiplied(paint->color, opacity);
    Gradient fill = {from, paint->has_gradient ? color_premultiplied(paint->gradient_to, opacity) : from, box,
                     paint->gradient_horizontal};
    return (Brush){&renderer->list, &renderer->stack, *transform, pixel_size(transform, box), fill, error};
}

static void fade(Brush *brush, float coverage) {
    brush->fill.from = color_mixed((Color){0}, brush->fill.from, coverage);
    brush->fill.to = color_mixed((Color){0}, brush->fill.to, coverage);
}

static Corner corner_at(const Brush *brush, Point point, bool is_covered) {
    return (Corner){point.x, point.y, 0, 0,
                    is_covered ? gradient_at(&brush->fill, point.x, point.y) : (Color){0}};
}

static bool add_corners(const Brush *brush, Corner a, Corner b, Corner c, Corner d) {
    return emit_corners(brush->list, brush->stack, &brush->transform, &solid, (Corner[]){a, b, c, d},
                        brush->error);
}

static int steps_for(float radius_in_pixels, float angle) {
    float step = 2 * acosf(clamp_float(1 - FLATNESS / radius_in_pixels, 0, 1));
    return (int)clamp_float(ceilf(angle / step), 1, angle / (PI_F / 2) * MOST_CORNER_STEPS + 0.5f);
}

/* A rounded rectangle's outline. Any inset of it has as many points, so two make a band. */
typedef struct {
    Rect box;
    float radius;
    int count; /* of points at each corner */
    Point directions[MOST_CORNER_STEPS + 1];
} ShapeLoop;

static void loop_init(ShapeLoop *loop, Rect box, float radius, Point pixel) {
    loop->box = box;
    loop->radius = radius;
    loop->count = radius > 0 ? steps_for(radius / min_float(pixel.x, pixel.y), PI_F / 2) + 1 : 1;
    for (int i = 0; i < loop->count; i++) {
        float angle = (float)i / (float)max_int(loop->count - 1, 1) * PI_F / 2;
        loop->directions[i] = (Point){cosf(angle), sinf(angle)};
    }
}

/* Inset by `depth`, and by `pixels` device pixels more. */
static void loop_corners(const ShapeLoop *loop, const Brush *brush, float depth, float pixels,
                         bool is_covered, Corner *corners) {
    const Rect *box = &loop->box;
    Point half = {(box->right - box->left) / 2, (box->bottom - box->top) / 2};
    Point inset = {min_float(depth + pixels * brush->pixel.x, half.x),
                   min_float(depth + pixels * brush->pixel.y, half.y)};
    Point radius = {0, 0};
    if (loop->radius > 0)
        radius = (Point){max_float(loop->radius - inset.x, 0), max_float(loop->radius - inset.y, 0)};
    for (int corner = 0; corner < 4; corner++) {
        Point sign = {corner == 0 || corner == 3 ? 1.0f : -1.0f, corner < 2 ? 1.0f : -1.0f};
        for (int i = 0; i < loop->count; i++) {
            Point direction = loop->directions[corner % 2 ? loop->count - 1 - i : i];
            Point point = {box->left + half.x + sign.x * (half.x - inset.x - radius.x * (1 - direction.x)),
                           box->top + half.y + sign.y * (half.y - inset.y - radius.y * (1 - direction.y))};
            *corners++ = corner_at(brush, point, is_covered);
        }
    }
}

static bool add_band(const Brush *brush, const Corner *outer, const Corner *inner, int count) {
    for (int i = 0, before = count - 1; i < count; before = i++)
        if (!add_corners(brush, outer[before], outer[i], inner[i], inner[before]))
            return false;
    return true;
}

/* From a ring of corners to the middle. */
static bool add_inside(const Brush *brush, const Corner *ring, int count) {
    for (int i = 0; i + 1 < count / 2; i++)
        if (!add_corners(brush, ring[i], ring[i + 1], ring[count - 2 - i], ring[count - 1 - i]))
            return false;
    return true;
}

static bool fill_loop(const ShapeLoop *loop, const Brush *brush) {
    Corner outer[MOST_LOOP_POINTS], inner[MOST_LOOP_POINTS];
    int count = 4 * loop->count;
    loop_corners(loop, brush, 0, -0.5f, false, outer);
    loop_corners(loop, brush, 0, 0.5f, true, inner);
    return add_inside(brush, inner, count) && add_band(brush, outer, inner, count);
}

/* The border blends straight into the fill: two soft edges, one over the other, would leave a seam. */
static bool fill_bordered_loop(const ShapeLoop *loop, const Brush *fill, const Brush *border, float width) {
    Corner rings[4][MOST_LOOP_POINTS];
    int count = 4 * loop->count;
    for (int ring = 0; ring < 4; ring++)
        loop_corners(loop, ring == 3 ? fill : border, ring < 2 ? 0 : width, ring % 2 ? 0.5f : -0.5f, ring > 0,
                     rings[ring]);
    for (int ring = 0; ring < 3; ring++)
        if (!add_band(border, rings[ring], rings[ring + 1], count))
            return false;
    return !(fill->fill.from.a || fill->fill.to.a) || add_inside(fill, rings[3], count);
}

/* What is thinner than a pixel is drawn a pixel wide, and fainter. Returns how much of it is left. */
static float widen(Rect *box, Point pixel) {
    Point size = {box->right - box->left, box->bottom - box->top};
    Point lack = {max_float(pixel.x - size.x, 0), max_float(pixel.y - size.y, 0)};
    *box = (Rect){box->left - lack.x / 2, box->top - lack.y / 2, box->right + lack.x / 2,
                  box->bottom + lack.y / 2};
    return size.x / (size.x + lack.x) * size.y / (size.y + lack.y);
}

static bool has_pixels(const Brush *brush) {
    return brush->pixel.x < INFINITY && brush->pixel.y < INFINITY;
}

bool emit_soft_box(DrawList *list, const Stack *stack, const Transform *transform, Rect box,
                   const Gradient *fill, Error *error) {
    Brush brush = {list, stack, *transform, pixel_size(transform, box), *fill, error};
    if (!has_pixels(&brush))
        return true;
    fade(&brush, widen(&box, brush.pixel));
    ShapeLoop loop;
    loop_init(&loop, box, 0, brush.pixel);
    return fill_loop(&loop, &brush);
}

ALWAYS_INLINE bool add_flat(DrawList *list, Rect box, Color color, Error *error) {
    Paint paint = {box.right - box.left, 0, 0, box.bottom - box.top, box.left, box.top, color, color};
    return emit_whole(list, paint, (QuadRun){&solid, 1, solid.tag, 0}, error);
}

/* For a rectangle of whole device pixels. */
static bool add_solid(const Brush *brush, Rect box, bool has_gradient) {
    box = rect_intersection(box, brush->stack->top.visible);
    if (rect_is_empty(box))
        return true;
    if (has_gradient || brush->stack->top.plane_count)
        return add_corners(brush, corner_at(brush, (Point){box.left, box.top}, true),
                           corner_at(brush, (Point){box.right, box.top}, true),
                           corner_at(brush, (Point){box.right, box.bottom}, true),
                           corner_at(brush, (Point){box.left, box.bottom}, true));
    return add_flat(brush->list, box, brush->fill.from, brush->error);
}

static bool add_solid_frame(const Brush *brush, Rect outer, Rect inner) {
    if (rect_is_empty(inner))
        return add_solid(brush, outer, false);
    return add_solid(brush, (Rect){outer.left, outer.top, outer.right, inner.top}, false) &&
           add_solid(brush, (Rect){outer.left, inner.top, inner.left, inner.bottom}, false) &&
           add_solid(brush, (Rect){inner.right, inner.top, outer.right, inner.bottom}, false) &&
           add_solid(brush, (Rect){outer.left, inner.bottom, outer.right, outer.bottom}, false);
}

static NEVER_INLINE bool draw_rounded(Renderer *renderer, const Transform *transform, Rect box,
                                      const ShapePaint *paint, Error *error) {
    Brush brush = brush_for(renderer, transform, box, paint, error);
    if (!has_pixels(&brush))
        return true;
    float half = min_float(box.right - box.left, box.bottom - box.top) / 2,
          coverage = widen(&box, brush.pixel);
    fade(&brush, coverage);
    ShapeLoop loop;
    loop_init(&loop, box, min_float(paint->radius, half), brush.pixel);
    float width = paint->border.width,
          drawn_width = max_float(width, max_float(brush.pixel.x, brush.pixel.y));
    if (width == 0)
        return fill_loop(&loop, &brush);

    Brush border = brush;
    Color color =
        color_premultiplied(paint->border.color, paint->opacity * renderer->stack.top.opacity * coverage);
    float share = width < half ? width / drawn_width : 1;
    border.fill.from = color_mixed(brush.fill.from, color, share);
    border.fill.to = color_mixed(brush.fill.to, color, share);
    return width < half ? fill_bordered_loop(&loop, &brush, &border, drawn_width) : fill_loop(&loop, &border);
}

/* The box, the radius and the border are in device pixels. */
static bool draw_whole_rounded(Renderer *renderer, Rect box, const ShapePaint *paint, Error *error) {
    float width = box.right - box.left, height = box.bottom - box.top;
    float radius = min_float(snapped(paint->radius), floorf(min_float(width, height) / 2));
    if (radius <= paint->border.width || radius > LARGEST_CORNER ||
        max_float(width, height) > LONGEST_CORNERED_SIDE)
        return draw_rounded(renderer, &IDENTITY_TRANSFORM, box, paint, error);
    CorneredBox shape = {
        box, (int)radius, (int)paint->border.width,
        brush_for(renderer, &IDENTITY_TRANSFORM, box, paint, error).fill,
        color_premultiplied(paint->border.color, paint->opacity * renderer->stack.top.opacity)};
    return draw_cornered_box(renderer, &shape, error);
}

/* The paint with its gradient as it lies on the device, under a `t` that is upright. */
static ShapePaint paint_on_device(const ShapePaint *paint, const Transform *t) {
    Point direction = paint->gradient_horizontal ? (Point){t->a, t->b} : (Point){t->c, t->d};
    ShapePaint turned = *paint;
    turned.gradient_horizontal = direction.y == 0;
    if (paint->has_gradient && direction.x + direction.y < 0) {
        turned.color = paint->gradient_to;
        turned.gradient_to = paint->color;
    }
    return turned;
}

/* With `is_line`, the box's height is a line's width. */
static bool draw_box(Renderer *renderer, const Transform *t, Rect box, const ShapePaint *own_paint,
                     bool is_line, Error *error) {
    const DrawState *state = &renderer->stack.top;
    if (!renderer_use_batch(renderer, own_paint->z, t, box, error))
        return false;
    if (rect_is_empty(box))
        return true;
    /* Along the device's axes. */
    Point stretch = {fabsf(t->a + t->c), fabsf(t->b + t->d)};
    if (!transform_is_upright(t) || stretch.x == 0 || stretch.y == 0 || own_paint->smooth || state->smooth ||
        (stretch.x != stretch.y && own_paint->radius > 0))
        return draw_rounded(renderer, t, box, own_paint, error);

    LineKind line = !is_line ? LINE_NONE : t->b == 0 ? LINE_HORIZONTAL : LINE_VERTICAL;
    Rect outer = snap_box(&renderer->last_rect, affine_bounds(t, box), line);
    if (!rect_overlaps(outer, state->visible))
        return true;
    ShapePaint on_device = paint_on_device(own_paint, t);
    const ShapePaint *paint = &on_device;
    Point border = {0, 0};
    if (paint->border.width > 0)
        border = (Point){max_float(snapped(paint->border.width * stretch.x), 1),
                         max_float(snapped(paint->border.width * stretch.y), 1)};
    if (paint->radius > 0) {
        on_device.radius *= stretch.x;
        on_device.border.width = border.x;
        return draw_whole_rounded(renderer, outer, paint, error);
    }
    Rect inner = {outer.left + border.x, outer.top + border.y, outer.right - border.x,
                  outer.bottom - border.y};
    Brush brush = brush_for(renderer, &IDENTITY_TRANSFORM, outer, paint, error);
    if ((paint->color.a || paint->has_gradient) && !add_solid(&brush, inner, paint->has_gradient))
        return false;
    brush.fill.from = brush.fill.to =
        color_premultiplied(paint->border.color, paint->opacity * state->opacity);
    return border.x == 0 || add_solid_frame(&brush, outer, inner);
}

bool draw_placed_rect(Renderer *renderer, Point at, float rotation, Point scale, Rect box,
                      const ShapePaint *paint, Error *error) {
    if (is_recording(renderer))
        return record_copy(renderer, CALL_RECT, &(RectCall){at, scale, rotation, box, *paint},
                           sizeof(RectCall), error);
    Transform transform = transform_placed(renderer->stack.top.transform, at, rotation, scale);
    return draw_box(renderer, &transform, box, paint, false, error);
}

static NEVER_INLINE bool draw_as_box(Renderer *renderer, Point at, Rect box, Color color, Error *error) {
    if (is_recording(renderer))
        return record_copy(renderer, CALL_FLAT_BOX, &(FlatBoxCall){at, box, color}, sizeof(FlatBoxCall),
                           error);
    Transform transform = transform_translated(renderer->stack.top.transform, at.x, at.y);
    return draw_box(renderer, &transform, box, &(ShapePaint){.color = color, .opacity = 1}, false, error);
}

bool draw_flat_box(Renderer *renderer, Point at, Rect box, Color color, Error *error) {
    const DrawState *state = &renderer->stack.top;
    if (UNLIKELY(!(state->plain_scale > 0) || state->smooth || state->plane_count || renderer->batch_z != 0 ||
                 rect_is_empty(box)))
        return draw_as_box(renderer, at, box, color, error);
    Transform t = transform_translated(state->transform, at.x, at.y);
    box = snap_box(&renderer->last_rect, rect_moved(rect_scaled(box, t.a), t.x, t.y), LINE_NONE);
    box = rect_intersection(box, state->visible);
    return rect_is_empty(box) ||
           add_flat(&renderer->list, box, color_premultiplied(color, state->opacity), error);
}

bool draw_line(Renderer *renderer, Point from, Point to, float width, bool has_caps, const ShapePaint *paint,
               Error *error) {
    if (is_recording(renderer))
        return record_copy(renderer, CALL_LINE, &(LineCall){from, to, width, has_caps, *paint},
                           sizeof(LineCall), error);
    float half = width / 2, cap = has_caps ? half : 0, across = to.x - from.x, down = to.y - from.y;
    /* Quarter turns are exact, so an upright line is a rectangle, and as crisp as one. */
    Transform along = transform_translated(renderer->stack.top.transform, from.x, from.y);
    if (down != 0 || across < 0)
        along = transform_rotated(along, atan2f(down, across));
    return draw_box(renderer, &along, (Rect){-cap, -half, hypotf(across, down) + cap, half}, paint, true,
                    error);
}

/* One spoke of an arc: its outer fringe, its two covered edges and its inner fringe, moved along the arc by
 * `slide` device pixels. */
static void spoke_corners(const Brush *brush, const Arc *arc, float angle, float slide, bool is_covered,
                          Corner corners[4]) {
    float pixel = max_float(brush->pixel.x, brush->pixel.y), inner = arc->radius - arc->width;
    float radii[] = {arc->radius + pixel / 2, arc->radius - pixel / 2, inner > 0 ? inner + pixel / 2 : 0,
                     max_float(inner - pixel / 2, 0)};
    Point out = {cosf(angle), sinf(angle)};
    for (int i = 0; i < 4; i++) {
        float along = radii[i] > 0 ? slide * pixel : 0;
        Point point = {arc->center.x + out.x * radii[i] - out.y * along,
                       arc->center.y + out.y * radii[i] + out.x * along};
        corners[i] = corner_at(brush, point, is_covered && (i == 1 || i == 2));
    }
}

bool draw_arc(Renderer *renderer, Arc arc, const ShapePaint *paint, Error *error) {
    if (is_recording(renderer))
        return record_copy(renderer, CALL_ARC, &(ArcCall){arc, *paint}, sizeof(ArcCall), error);
    const Transform *transform = &renderer->stack.top.transform;
    Rect box = rect_grown((Rect){arc.center.x, arc.center.y, arc.center.x, arc.center.y}, arc.radius);
    if (!renderer_use_batch(renderer, paint->z, transform, box, error))
        return false;
    Brush brush = brush_for(renderer, transform, box, paint, error);
    float pixel = max_float(brush.pixel.x, brush.pixel.y),
          sweep = min_float(fabsf(arc.to - arc.from), 2 * PI_F);
    if (!(pixel < INFINITY) || sweep == 0 || arc.width <= 0 || arc.radius <= 0)
        return true;
    if (arc.width < pixel) {
        fade(&brush, arc.width / pixel);
        arc.width = pixel;
    }
    bool has_ends = sweep < 2 * PI_F - 1e-4f;
    float start = min_float(arc.from, arc.to),
          inset = has_ends ? min_float(0.5f, sweep * arc.radius / pixel / 2) : 0;
    int steps = steps_for(arc.radius / pixel, sweep);
    Corner before[4], spoke[4];
    for (int i = -has_ends; i <= steps + has_ends; i++) {
        int step = max_int(0, min_int(i, steps));
        float slide = i < 0 ? inset - 1 : i > steps ? 1 - inset : i == 0 ? inset : i == steps ? -inset : 0;
        spoke_corners(&brush, &arc, start + sweep * (float)step / (float)steps, slide, i == step, spoke);
        for (int band = 0; band < 3 && i > -has_ends; band++)
            if (!add_corners(&brush, before[band], spoke[band], spoke[band + 1], before[band + 1]))
                return false;
        memcpy(before, spoke, sizeof spoke);
    }
    return true;
}
