/* Draws rectangles, circles, lines and arcs. Their edges are smoothed by a fringe one device pixel wide. */
#pragma once

#include "render/list/emit.h"
#include "render/renderer.h"
#include "text/style.h"

typedef struct {
    Color color, gradient_to; /* with a gradient, `color` is where it starts */
    bool has_gradient, smooth;
    uint8_t gradient_horizontal;
    Outline border; /* inside the shape's edge */
    float radius;   /* of a rectangle's corners */
    float opacity, z;
} ShapePaint;

/* The box is moved to `at`, and then turned and scaled about that. */
bool draw_placed_rect(Renderer *renderer, Point at, float rotation, Point scale, Rect box,
                      const ShapePaint *paint, Error *error);

static inline bool draw_rect(Renderer *renderer, Point at, Rect box, const ShapePaint *paint, Error *error) {
    return draw_placed_rect(renderer, at, 0, (Point){1, 1}, box, paint, error);
}

/* draw_rect for the commonest call, which has only a colour. */
bool draw_flat_box(Renderer *renderer, Point at, Rect box, Color color, Error *error);

bool draw_line(Renderer *renderer, Point from, Point to, float width, bool has_caps, const ShapePaint *paint,
               Error *error);

typedef struct {
    Point center;
    float radius, width; /* the ring lies inside the radius; as wide as it, it is a pie */
    float from, to;      /* clockwise from the x axis */
} Arc;

bool draw_arc(Renderer *renderer, Arc arc, const ShapePaint *paint, Error *error);

/* A rectangle with antialiased edges, in the open batch. */
bool emit_soft_box(DrawList *list, const Stack *stack, const Transform *transform, Rect box,
                   const Gradient *fill, Error *error);
