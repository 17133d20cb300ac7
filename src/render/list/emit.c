#include "render/list/emit.h"

#include <math.h>

enum { X, Y, W, U, V, RED, GREEN, BLUE, ALPHA, ATTRIBUTES };
enum { BOX_PLANES = 5, MOST_VERTICES = 4 + BOX_PLANES + 2 * MOST_CLIP_PLANES };

typedef struct {
    float at[ATTRIBUTES];
} Vertex;

/* Nearer to the eye than this, a point has no useful place on the screen. */
#define NEAREST_W 1e-6f

Color gradient_at(const Gradient *gradient, float x, float y) {
    const Rect *area = &gradient->area;
    float amount = gradient->horizontal ? (x - area->left) / (area->right - area->left)
                                        : (y - area->top) / (area->bottom - area->top);
    return color_mixed(gradient->from, gradient->to, clamp_float(amount, 0, 1));
}

static uint32_t free_quad_flags(uint32_t flags) {
    return flags & QUAD_SOLID ? QUAD_FREE : QUAD_FREE | QUAD_FILTERED;
}

static bool add_free_quad(DrawList *list, const FreeQuad *free_quad, const Quad *source, Error *error) {
    uint32_t tag;
    return list_add_entry(list, free_quad, sizeof *free_quad, &tag, error) &&
           list_add_quads(list, source, 1, tag | free_quad_flags(source->tag), source->tag, error);
}

static float depth_inside(const Vertex *vertex, Plane plane, float margin) {
    return plane.a * vertex->at[X] + plane.b * vertex->at[Y] + plane.c * vertex->at[W] - margin;
}

/* Sutherland and Hodgman's step. Returns how many vertices are left. */
static int cut(Vertex *polygon, int count, Plane plane, float margin) {
    Vertex kept[MOST_VERTICES];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= MOST_VERTICES; i++) {
        const Vertex *from = &polygon[i], *to = &polygon[(i + 1) % count];
        float from_depth = depth_inside(from, plane, margin), to_depth = depth_inside(to, plane, margin);
        if (from_depth >= 0)
            kept[kept_count++] = *from;
        if ((from_depth >= 0) == (to_depth >= 0))
            continue;
        /* From the inner end, so that neighbours which share this edge share the point too. */
        const Vertex *inner = from_depth >= 0 ? from : to, *outer = from_depth >= 0 ? to : from;
        float amount = max_float(from_depth, to_depth) / fabsf(from_depth - to_depth);
        for (int k = 0; k < ATTRIBUTES; k++)
            kept[kept_count].at[k] = inner->at[k] + (outer->at[k] - inner->at[k]) * amount;
        kept_count++;
    }
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static uint8_t channel(float value) {
    return (uint8_t)(clamp_float(value, 0, 255) + 0.5f);
}

static bool add_polygon(DrawList *list, const Vertex *polygon, int count, const Quad *source, Error *error) {
    for (int first = 1; first + 1 < count; first += 2) {
        FreeQuad free_quad;
        for (int i = 0; i < 4; i++) {
            const float *at = polygon[i ? min_int(first + i - 1, count - 1) : 0].at;
            free_quad.x[i] = at[X];
            free_quad.y[i] = at[Y];
            free_quad.w[i] = at[W];
            free_quad.u[i] = at[U];
            free_quad.v[i] = at[V];
            free_quad.color[i] =
                (Color){channel(at[RED]), channel(at[GREEN]), channel(at[BLUE]), channel(at[ALPHA])};
        }
        if (!add_free_quad(list, &free_quad, source, error))
            return false;
    }
    return true;
}

static Plane moved_in(Plane plane, float pixels) {
    return (Plane){plane.a, plane.b, plane.c - pixels};
}

static bool is_well_inside(const Vertex *polygon, int count, Plane plane) {
    for (int i = 0; i < count; i++)
        if (depth_inside(&polygon[i], moved_in(plane, 0.499f), 0) < 0)
            return false;
    return true;
}

/* Adds the part of the polygon that is inside the planes. The band within half a pixel of each plane is split
 * off and fades across its width, which smooths the edge. */
static bool add_within(DrawList *list, Vertex *polygon, int count, const Plane *planes, uint32_t plane_count,
                       const Quad *source, Error *error) {
    for (uint32_t i = 0; i < plane_count && count > 2; i++) {
        Plane plane = planes[i], outer = moved_in(plane, -0.5f), inner = moved_in(plane, 0.5f);
        if (is_well_inside(polygon, count, plane))
            continue;
        Vertex band[MOST_VERTICES];
        memcpy(band, polygon, (size_t)count * sizeof *band);
        int band_count = cut(band, cut(band, count, (Plane){-inner.a, -inner.b, -inner.c}, 0), outer, 0);
        for (Vertex *vertex = band; vertex < band + band_count; vertex++) {
            float coverage = depth_inside(vertex, outer, 0) / vertex->at[W];
            for (int k = RED; k <= ALPHA; k++)
                vertex->at[k] *= coverage;
        }
        if (!add_within(list, band, band_count, planes + i + 1, plane_count - i - 1, source, error))
            return false;
        count = cut(polygon, count, inner, 0);
    }
    return add_polygon(list, polygon, count, source, error);
}

static bool add_cut_free_quad(DrawList *list, const Stack *stack, const FreeQuad *whole, const Quad *source,
                              Error *error) {
    Vertex polygon[MOST_VERTICES];
    for (int i = 0; i < 4; i++) {
        Color color = whole->color[i];
        polygon[i] = (Vertex){{whole->x[i], whole->y[i], whole->w[i], whole->u[i], whole->v[i], color.r,
                               color.g, color.b, color.a}};
    }
    Rect box = stack->top.visible;
    const Plane sides[] = {{1, 0, -box.left}, {-1, 0, box.right}, {0, 1, -box.top}, {0, -1, box.bottom}};
    int count = cut(polygon, 4, (Plane){0, 0, 1}, NEAREST_W);
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        count = cut(polygon, count, sides[i], 0);
    return add_within(list, polygon, count, stack->planes, stack->top.plane_count, source, error);
}

/* A bit for each side of the box that the point is outside of. */
static unsigned sides_outside(Rect box, float x, float y, float w) {
    return (x >= box.left * w ? 0 : 1) | (x <= box.right * w ? 0 : 2) | (y >= box.top * w ? 0 : 4) |
           (y <= box.bottom * w ? 0 : 8) | (w >= NEAREST_W ? 0 : 16);
}

bool emit_corners(DrawList *list, const Stack *stack, const Transform *transform, const Quad *source,
                  const Corner corners[4], Error *error) {
    FreeQuad free_quad;
    unsigned any_outside = 0, all_outside = ~0u;
    for (int i = 0; i < 4; i++) {
        Transform at = transform_translated(*transform, corners[i].x, corners[i].y);
        free_quad.x[i] = at.x;
        free_quad.y[i] = at.y;
        free_quad.w[i] = at.w;
        free_quad.u[i] = corners[i].u;
        free_quad.v[i] = corners[i].v;
        free_quad.color[i] = corners[i].color;
        unsigned outside = sides_outside(stack->top.visible, at.x, at.y, at.w);
        any_outside |= outside;
        all_outside &= outside;
    }
    if (all_outside)
        return true;
    if (any_outside || stack->top.plane_count)
        return add_cut_free_quad(list, stack, &free_quad, source, error);
    return add_free_quad(list, &free_quad, source, error);
}

ALWAYS_INLINE bool is_on_pixel_grid(const Transform *t) {
    return fabsf(t->a) + fabsf(t->c) == 1 && transform_is_affine(t) && fabsf(t->b) + fabsf(t->d) == 1 &&
           t->a * t->c == 0 && t->b * t->d == 0 && t->x == snapped(t->x) && t->y == snapped(t->y);
}

static Paint paint_of(const Transform *t, Color top, Color bottom) {
    return (Paint){t->a, t->b, t->c, t->d, t->x, t->y, top, bottom};
}

/* A gradient's colours as numbers. */
typedef struct {
    FourFloats from, change;
    float start, per_texel;
} Ramp;

static FourFloats channels_of(Color color) {
    return (FourFloats){color.r, color.g, color.b, color.a};
}

static Ramp ramp_of(const Gradient *gradient) {
    const Rect *area = &gradient->area;
    float start = gradient->horizontal ? area->left : area->top,
          end = gradient->horizontal ? area->right : area->bottom;
    FourFloats from = channels_of(gradient->from);
    return (Ramp){from + 0.5f, channels_of(gradient->to) - from, start, 1 / (end - start)};
}

/* As color_word gives it. */
static inline uint32_t ramp_at(const Ramp *ramp, float position) {
    typedef uint64_t ChannelPairs __attribute__((vector_size(16)));
    float amount = clamp_float((position - ramp->start) * ramp->per_texel, 0, 1);
    ChannelPairs pairs = (ChannelPairs) __builtin_convertvector(ramp->from + ramp->change * amount, FourInts);
    uint64_t both = pairs[0] | pairs[1] << 16;
    return (uint32_t)(both | both >> 24);
}

/* What the quads of one gradient share. */
typedef struct {
    DrawList *list;
    const Stack *stack;
    Transform transform;
    bool is_whole; /* the transform is affine, and no quad needs cutting */
    struct {
        bool exists;
        uint32_t top, bottom, tag;
    } last_paint;
    Error *error;
} GradedRun;

static NEVER_INLINE bool emit_cut_band(const GradedRun *run, Quad quad, FourFloats x, FourFloats y,
                                       FourWords colors) {
    Corner corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            (Corner){x[i], y[i], x[i] - (float)quad.x, y[i] - (float)quad.y, color_of_word(colors[i])};
    return emit_corners(run->list, run->stack, &run->transform, &quad, corners, run->error);
}

/* Adds a part of the quad's rectangle, with a colour for each corner. */
ALWAYS_INLINE bool emit_band(const GradedRun *run, const Quad *quad, uint32_t flags, Rect band,
                             FourWords colors) {
    FourFloats x = {band.left, band.right, band.right, band.left},
               y = {band.top, band.top, band.bottom, band.bottom};
    if (UNLIKELY(flags & QUAD_UNTINTED))
        colors = (colors >> 24) * 0x01010101;
    if (UNLIKELY(!run->is_whole))
        return emit_cut_band(run, (Quad){quad->x, quad->y, quad->width, quad->height, quad->place, flags}, x,
                             y, colors);
    const Transform t = run->transform;
    uint32_t tag;
    FreeQuad *free_quad = list_open_entry(run->list, sizeof *free_quad, &tag, run->error);
    if (!free_quad)
        return false;
    *(FourFloats *)free_quad->x = t.x + (t.a * x + t.c * y);
    *(FourFloats *)free_quad->y = t.y + (t.b * x + t.d * y);
    *(FourFloats *)free_quad->w = (FourFloats){1, 1, 1, 1};
    *(FourFloats *)free_quad->u = x - (float)quad->x;
    *(FourFloats *)free_quad->v = y - (float)quad->y;
    *(FourWords *)free_quad->color = colors;
    return list_add_quads(run->list, quad, 1, tag | flags | free_quad_flags(flags), 0, run->error);
}

/* For a whole quad that blends evenly from its top to its bottom. */
ALWAYS_INLINE bool emit_blended(GradedRun *run, const Quad *quad, uint32_t flags, uint32_t top,
                                uint32_t bottom) {
    if (!run->last_paint.exists || run->last_paint.top != top || run->last_paint.bottom != bottom) {
        run->last_paint.exists = true;
        run->last_paint.top = top;
        run->last_paint.bottom = bottom;
        if (!list_add_paint(run->list, paint_of(&run->transform, color_of_word(top), color_of_word(bottom)),
                            &run->last_paint.tag, run->error))
            return false;
    }
    return list_add_quads(run->list, quad, 1, run->last_paint.tag | flags, 0, run->error);
}

ALWAYS_INLINE bool emit_rows(const GradedRun *run, const Quad *quad, uint32_t flags, Rect band, uint32_t top,
                             uint32_t bottom) {
    return band.top >= band.bottom ||
           emit_band(run, quad, flags, band, (FourWords){top, top, bottom, bottom});
}

/* Corners can only blend evenly, so what lies above or below a vertical gradient is a band of its own. */
NEVER_INLINE bool emit_gradient(DrawList *list, const Stack *stack, const Transform *transform, QuadRun quads,
                                const Gradient *gradient, Error *error) {
    const Rect span = gradient->area;
    const Ramp ramp = ramp_of(gradient);
    const uint32_t added_flags = quads.added_flags | (is_on_pixel_grid(transform) ? 0 : QUAD_FILTERED);
    Rect bounds = rect_grown(quads_bounds(quads.quads, quads.count), quad_fringe(added_flags));
    GradedRun run = {list, stack, *transform, .error = error};
    run.is_whole = transform_is_affine(transform) && !stack->top.plane_count &&
                   rect_contains(stack->top.visible, affine_bounds(transform, bounds));
    for (const Quad *quad = quads.quads; quad < quads.quads + quads.count; quad++) {
        uint32_t flags = quad->tag | added_flags;
        Rect area = quad_area(quad, added_flags);
        uint32_t first = ramp_at(&ramp, gradient->horizontal ? area.left : area.top),
                 last = ramp_at(&ramp, gradient->horizontal ? area.right : area.bottom);
        float start = clamp_float(span.top, area.top, area.bottom),
              end = clamp_float(span.bottom, start, area.bottom);
        bool is_added;
        if (gradient->horizontal)
            is_added = rect_is_empty(area) ||
                       emit_band(&run, quad, flags, area, (FourWords){first, last, last, first});
        else if (run.is_whole && start == area.top && end == area.bottom)
            is_added = emit_blended(&run, quad, flags, first, last);
        else
            is_added =
                emit_rows(&run, quad, flags, (Rect){area.left, area.top, area.right, start}, first, first) &&
                emit_rows(&run, quad, flags, (Rect){area.left, start, area.right, end}, first, last) &&
                emit_rows(&run, quad, flags, (Rect){area.left, end, area.right, area.bottom}, last, last);
        if (!is_added)
            return false;
    }
    return true;
}

static NEVER_INLINE bool emit_flat_corners(DrawList *list, const Stack *stack, const Transform *transform,
                                           QuadRun run, Color color, Error *error) {
    Gradient flat = {color, color, {0, 0, 1, 1}, true};
    return emit_gradient(list, stack, transform, run, &flat, error);
}

/* For a quad whose texels are device pixels, with its top left at `bounds`. */
static Quad trimmed(Quad quad, Rect bounds, Rect box) {
    Rect kept = rect_intersection(bounds, box);
    int left = (int)(kept.left - bounds.left), top = (int)(kept.top - bounds.top);
    return (Quad){(int16_t)(quad.x + left),
                  (int16_t)(quad.y + top),
                  (uint16_t)(kept.right - kept.left),
                  (uint16_t)(kept.bottom - kept.top),
                  quad.place + (quad.tag & QUAD_SOLID ? 0 : place_of(left, top, 0)),
                  quad.tag};
}

static NEVER_INLINE bool emit_across_edge(DrawList *list, const Stack *stack, const Transform *transform,
                                          Paint paint, QuadRun run, Error *error) {
    bool can_trim = paint.a == 1 && paint.d == 1 && !(run.added_flags & QUAD_FILTERED);
    Rect box = stack->top.visible;
    uint32_t tag;
    if (!list_add_paint(list, paint, &tag, error))
        return false;
    for (size_t i = 0; i < run.count; i++) {
        Quad quad = run.quads[i];
        Rect bounds = affine_bounds(transform, quad_area(&quad, run.added_flags));
        if (!rect_overlaps(box, bounds))
            continue;
        bool is_inside = rect_contains(box, bounds), added;
        if (is_inside || can_trim) {
            quad = is_inside ? quad : trimmed(quad, bounds, box);
            added = list_add_quads(list, &quad, 1, tag | run.added_flags, quad.tag, error);
        } else {
            added = emit_flat_corners(list, stack, transform, (QuadRun){&quad, 1, quad.tag, run.added_flags},
                                      paint.top, error);
        }
        if (!added)
            return false;
    }
    return true;
}

bool emit_quads(DrawList *list, const Stack *stack, const Transform *transform, QuadRun run,
                const Rect *bounds, Color color, Error *error) {
    const DrawState *state = &stack->top;
    if (!transform_is_affine(transform) || state->plane_count)
        return emit_flat_corners(list, stack, transform, run, color, error);

    const Transform *t = transform;
    /* With no clip, bounds only serve to drop what is out of sight, which what starts in sight seldom is. */
    bool is_measured = bounds->right < EVERYWHERE.right, is_whole = true;
    if (state->is_clipped || (is_measured && !rect_holds_point(state->visible, (Point){t->x, t->y}))) {
        Rect extent =
            affine_bounds(t, rect_grown(is_measured ? *bounds : quads_bounds(run.quads, run.count), 0.5f));
        if (!rect_overlaps(state->visible, extent))
            return true;
        is_whole = !state->is_clipped || rect_contains(state->visible, extent);
    }
    Paint paint = paint_of(t, color, color);
    run.added_flags |= is_on_pixel_grid(t) ? 0 : QUAD_FILTERED;
    return is_whole ? emit_whole(list, paint, run, error)
                    : emit_across_edge(list, stack, transform, paint, run, error);
}
