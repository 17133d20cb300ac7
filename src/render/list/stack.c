#include "render/list/stack.h"

#include <math.h>

static void derive(DrawState *state, Surface surface) {
    const Transform *t = &state->transform;
    state->transform = matrix_flattened(&state->matrix, surface.scale);
    float zoom = t->a / surface.scale;
    state->plain_scale =
        transform_keeps_axes(t) && t->a == t->d && zoom >= 1 && zoom == snapped(zoom) ? t->a : 0;
    state->visible =
        rect_intersection(state->clip, (Rect){0, 0, (float)surface.width, (float)surface.height});
    /* Inside out, it would seem to overlap anything that spans it. */
    if (rect_is_empty(state->visible))
        state->visible = (Rect){0};
}

void stack_reset(Stack *stack, Surface surface) {
    stack->saved.count = 0;
    stack->top = (DrawState){.matrix = IDENTITY_MATRIX, .clip = EVERYWHERE, .opacity = 1};
    stack_resize(stack, surface);
}

void stack_resize(Stack *stack, Surface surface) {
    stack->surface = surface;
    derive(&stack->top, surface);
    for (size_t i = 0; i < stack->saved.count; i++)
        derive(&stack->saved.items[i], surface);
}

bool stack_push(Stack *stack, Error *error) {
    if (stack->saved.count == MAX_STACK_DEPTH)
        return FAIL(error, "push went past the limit of %d levels: is a pop missing?", MAX_STACK_DEPTH);
    return vec_push(&stack->saved, error, stack->top);
}

bool stack_pop(Stack *stack, Error *error) {
    if (!stack->saved.count)
        return FAIL(error, "pop has no matching push");
    stack->top = stack->saved.items[--stack->saved.count];
    return true;
}

bool stack_set_matrix(Stack *stack, const Matrix *matrix, Error *error) {
    bool is_modest = true;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            is_modest &= fabsf(matrix->at[row][column]) < 1e18f;
    if (!is_modest)
        return FAIL(error, "the transform has grown too large to draw with");
    stack->top.matrix = *matrix;
    derive(&stack->top, stack->surface);
    return true;
}

bool stack_multiply(Stack *stack, const Matrix *matrix, Error *error) {
    Matrix product = matrix_product(&stack->top.matrix, matrix);
    return stack_set_matrix(stack, &product, error);
}

/* The side x >= edge, or y >= edge, of local space, given the inverse transform's row for that axis. */
static Plane side(const Transform *inverse, Plane axis, float edge, float sign) {
    return (Plane){sign * (axis.a - edge * inverse->p), sign * (axis.b - edge * inverse->q),
                   sign * (axis.c - edge * inverse->w)};
}

bool stack_clip(Stack *stack, Rect rect, Error *error) {
    DrawState *state = &stack->top;
    const Transform *t = &state->transform;
    Rect bounds = transform_bounds(t, rect);
    Transform inverse;
    if (rect_is_empty(rect) || !transform_invert(t, &inverse)) {
        bounds = (Rect){0};
    } else if (transform_keeps_axes(t) || (transform_is_affine(t) && t->a == 0 && t->d == 0)) {
        bounds = rect_snapped(bounds);
    } else {
        if (state->plane_count + 4 > MOST_CLIP_PLANES)
            return FAIL(error, "clip went past the limit of %d nested turned clips", MOST_CLIP_PLANES / 4);
        Plane across = {inverse.a, inverse.c, inverse.x}, down = {inverse.b, inverse.d, inverse.y};
        Plane *planes = stack->planes + state->plane_count;
        planes[0] = side(&inverse, across, rect.left, 1);
        planes[1] = side(&inverse, across, rect.right, -1);
        planes[2] = side(&inverse, down, rect.top, 1);
        planes[3] = side(&inverse, down, rect.bottom, -1);
        state->plane_count += 4;
        bounds = rect_snapped(rect_grown(bounds, 1));
    }
    state->clip = rect_intersection(state->clip, bounds);
    state->is_clipped = true;
    derive(state, stack->surface);
    return true;
}
