#include "render/list/stack.h"

#include <math.h>

static void derive(DrawState *state, const Stack *stack) {
    Surface surface = stack->surface;
    const Transform *t = &state->transform;
    state->transform = matrix_flattened(&state->matrix, surface.scale);
    float zoom = t->a / surface.scale;
    state->plain_scale =
        transform_keeps_axes(t) && t->a == t->d && zoom >= 1 && zoom == snapped(zoom) ? t->a : 0;
    state->visible = rect_intersection(state->clip, stack->area);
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
    stack->area = (Rect){0, 0, (float)surface.width, (float)surface.height};
    derive(&stack->top, stack);
    for (size_t i = 0; i < stack->saved.count; i++)
        derive(&stack->saved.items[i], stack);
}

bool stack_push(Stack *stack, Error *error) {
    if (stack->saved.count == MAX_STACK_DEPTH)
        return FAIL(error, "push went past the limit of %d levels: is a pop missing?", MAX_STACK_DEPTH);
    return vec_push(&stack->saved, error, stack->top);
}

static bool is_modest(float element) {
    return fabsf(element) < 1e18f;
}

static bool refuse_transform(Error *error) {
    return FAIL(error, "the transform has grown too large to draw with");
}

bool stack_set_matrix(Stack *stack, const Matrix *matrix, Error *error) {
    bool is_well = true;
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            is_well &= is_modest(matrix->at[row][column]);
    if (!is_well)
        return refuse_transform(error);
    stack->top.matrix = *matrix;
    derive(&stack->top, stack);
    return true;
}

bool stack_multiply(Stack *stack, const Matrix *matrix, Error *error) {
    Matrix product = matrix_product(&stack->top.matrix, matrix);
    return stack_set_matrix(stack, &product, error);
}

bool stack_translate(Stack *stack, Point by, Error *error) {
    DrawState *state = &stack->top;
    Matrix moved = state->matrix;
    matrix_translate(&moved, by);
    if (!transform_is_affine(&state->transform) || moved.at[3][3] != 1)
        return stack_set_matrix(stack, &moved, error);
    for (int row = 0; row < 3; row++)
        if (!is_modest(moved.at[row][3]))
            return refuse_transform(error);
    for (int row = 0; row < 3; row++)
        state->matrix.at[row][3] = moved.at[row][3];
    state->transform.x = moved.at[0][3] * stack->surface.scale;
    state->transform.y = moved.at[1][3] * stack->surface.scale;
    return true;
}

/* The side x >= edge, or y >= edge, of local space, given the inverse transform's row for that axis. */
static Plane side(const Transform *inverse, Plane axis, float edge, float sign) {
    Plane plane = {axis.a - edge * inverse->p, axis.b - edge * inverse->q, axis.c - edge * inverse->w};
    float length = hypotf(plane.a, plane.b), scale = length > 1e-20f ? sign / length : sign;
    return (Plane){plane.a * scale, plane.b * scale, plane.c * scale};
}

/* An edge that an outer clip has already would be faded twice, so it is replaced by a plane that cuts
 * nothing. */
static void add_plane(Stack *stack, Plane plane) {
    for (const Plane *outer = stack->planes; outer < stack->planes + stack->top.plane_count; outer++)
        if (fabsf(outer->a - plane.a) + fabsf(outer->b - plane.b) < 1e-5f && outer->c < plane.c + 0.01f)
            plane = (Plane){0, 0, 1};
    stack->planes[stack->top.plane_count++] = plane;
}

bool stack_clip(Stack *stack, Rect rect, Error *error) {
    DrawState *state = &stack->top;
    const Transform *t = &state->transform;
    Rect bounds = transform_bounds(t, rect);
    Transform inverse;
    if (rect_is_empty(rect) || !transform_invert(t, &inverse)) {
        bounds = (Rect){0};
    } else if (transform_is_upright(t)) {
        bounds = rect_snapped(bounds);
    } else {
        if (state->plane_count + 4 > MOST_CLIP_PLANES)
            return FAIL(error, "clip went past the limit of %d nested turned clips", MOST_CLIP_PLANES / 4);
        Plane across = {inverse.a, inverse.c, inverse.x}, down = {inverse.b, inverse.d, inverse.y};
        add_plane(stack, side(&inverse, across, rect.left, 1));
        add_plane(stack, side(&inverse, across, rect.right, -1));
        add_plane(stack, side(&inverse, down, rect.top, 1));
        add_plane(stack, side(&inverse, down, rect.bottom, -1));
        bounds = rect_snapped(rect_grown(bounds, 1));
    }
    state->clip = rect_intersection(state->clip, bounds);
    state->is_clipped = true;
    derive(state, stack);
    return true;
}
