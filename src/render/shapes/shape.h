/* Records rectangles, circles, lines and arcs. Their edges are smoothed by a fringe one device pixel wide. */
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

/* The rectangle is in the coordinates of `transform`, which is the stack's or follows from it. */
bool draw_box(Renderer *renderer, const Transform *transform, Rect box, const ShapePaint *paint,
              Error *error);

/* draw_box for the commonest call: one colour, moved to `at`. */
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
