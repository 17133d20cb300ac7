/* A window's methods for the stack of transform, clip, opacity and blend mode. */
#include "bind/text/style.h"
#include "bind/window/window.h"

static Stack *check_stack(lua_State *L) {
    return &check_window(L, 1)->renderer->stack;
}

static float optional_finite(lua_State *L, int index, const char *name, float absent) {
    return lua_isnoneornil(L, index) ? absent : check_finite(L, index, name);
}

static int push(lua_State *L) {
    Error error;
    if (!stack_push(check_stack(L), &error))
        raise_error(L, &error);
    return 0;
}

static int pop(lua_State *L) {
    Renderer *renderer = check_window(L, 1)->renderer;
    const DrawState *state = &renderer->stack.top;
    Blend blend = state->blend;
    const Shader *shader = state->shader;
    Error error;
    if (!stack_pop(&renderer->stack, &error))
        raise_error(L, &error);
    if (state->blend != blend || state->shader != shader)
        renderer_close_batch(renderer);
    return 0;
}

static int multiply(lua_State *L, Matrix matrix) {
    Error error;
    if (!stack_multiply(check_stack(L), &matrix, &error))
        raise_error(L, &error);
    return 0;
}

static int translate(lua_State *L) {
    Matrix matrix = IDENTITY_MATRIX;
    matrix.at[0][3] = check_finite(L, 2, "x");
    matrix.at[1][3] = check_finite(L, 3, "y");
    matrix.at[2][3] = optional_finite(L, 4, "z", 0);
    return multiply(L, matrix);
}

static int scale(lua_State *L) {
    Matrix matrix = IDENTITY_MATRIX;
    matrix.at[0][0] = check_finite(L, 2, "sx");
    matrix.at[1][1] = optional_finite(L, 3, "sy", matrix.at[0][0]);
    matrix.at[2][2] = optional_finite(L, 4, "sz", lua_isnoneornil(L, 3) ? matrix.at[0][0] : 1);
    return multiply(L, matrix);
}

static int rotate(lua_State *L) {
    return multiply(L, matrix_rotation(0, 1, check_finite(L, 2, "angle")));
}

static int rotate_x(lua_State *L) {
    return multiply(L, matrix_rotation(1, 2, check_finite(L, 2, "angle")));
}

static int rotate_y(lua_State *L) {
    return multiply(L, matrix_rotation(2, 0, check_finite(L, 2, "angle")));
}

static int perspective(lua_State *L) {
    Matrix matrix = IDENTITY_MATRIX;
    matrix.at[3][2] = -1 / check_number_in(L, 2, "distance", 1e-6, MAX_COORDINATE);
    return multiply(L, matrix);
}

static Matrix check_matrix(lua_State *L) {
    float numbers[16];
    Matrix matrix;
    lua_settop(L, 2);
    check_numbers(L, "matrix", 16, numbers);
    memcpy(matrix.at, numbers, sizeof numbers);
    return matrix;
}

static int transform(lua_State *L) {
    return multiply(L, check_matrix(L));
}

static int origin(lua_State *L) {
    Error error;
    stack_set_matrix(check_stack(L), &IDENTITY_MATRIX, &error);
    return 0;
}

/* Takes the rectangle onto the whole of what is being drawn on. */
static Matrix fitting(lua_State *L, Rect rect) {
    Surface surface = check_stack(L)->surface;
    Matrix matrix = IDENTITY_MATRIX;
    matrix.at[0][0] = (float)surface.width / surface.scale / (rect.right - rect.left);
    matrix.at[1][1] = (float)surface.height / surface.scale / (rect.bottom - rect.top);
    matrix.at[0][3] = -rect.left * matrix.at[0][0];
    matrix.at[1][3] = -rect.top * matrix.at[1][1];
    return matrix;
}

static int world(lua_State *L) {
    Rect rect = {check_finite(L, 2, "left"), check_finite(L, 3, "top"), check_finite(L, 4, "right"),
                 check_finite(L, 5, "bottom")};
    if (rect.left == rect.right || rect.top == rect.bottom)
        raise_message(L, "the world needs a width and a height");
    return multiply(L, fitting(L, rect));
}

static int camera(lua_State *L) {
    Matrix to_clip = check_matrix(L), to_window = fitting(L, (Rect){-1, 1, 1, -1});
    return multiply(L, matrix_product(&to_window, &to_clip));
}

static int clip(lua_State *L) {
    float x = check_finite(L, 2, "x"), y = check_finite(L, 3, "y");
    Rect rect = {x, y, x + check_finite(L, 4, "width"), y + check_finite(L, 5, "height")};
    Error error;
    if (!stack_clip(check_stack(L), rect, &error))
        raise_error(L, &error);
    return 0;
}

static int opacity(lua_State *L) {
    Stack *stack = check_stack(L);
    lua_settop(L, 2);
    stack->top.opacity *= check_opacity(L);
    return 0;
}

static int snap(lua_State *L) {
    check_stack(L)->top.smooth = !check_boolean(L, 2, "snap");
    return 0;
}

static int blend(lua_State *L) {
    static const char *const modes[] = {
        [BLEND_ALPHA] = "alpha", [BLEND_ADD] = "add", [BLEND_MULTIPLY] = "multiply", NULL};
    Renderer *renderer = check_window(L, 1)->renderer;
    renderer->stack.top.blend = (Blend)check_choice(L, 2, "mode", modes);
    renderer_close_batch(renderer);
    return 0;
}

static int to_local(lua_State *L) {
    const Stack *stack = check_stack(L);
    Point point = {check_finite(L, 2, "x") * stack->surface.scale,
                   check_finite(L, 3, "y") * stack->surface.scale};
    Transform inverse;
    /* What has been scaled to nothing is under no point at all. */
    point = transform_invert(&stack->top.transform, &inverse) ? transform_point(&inverse, point)
                                                              : (Point){INFINITY, INFINITY};
    lua_pushnumber(L, point.x);
    lua_pushnumber(L, point.y);
    return 2;
}

static int to_screen(lua_State *L) {
    const Matrix *matrix = &check_stack(L)->top.matrix;
    float point[] = {check_finite(L, 2, "x"), check_finite(L, 3, "y"), optional_finite(L, 4, "z", 0), 1},
          mapped[4] = {0};
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            mapped[row] += matrix->at[row][column] * point[column];
    lua_pushnumber(L, mapped[0] / mapped[3]);
    lua_pushnumber(L, mapped[1] / mapped[3]);
    lua_pushboolean(L, mapped[3] > 0);
    return 3;
}

const luaL_Reg stack_methods[] = {
    {"push", push},
    {"pop", pop},
    {"translate", translate},
    {"scale", scale},
    {"rotate", rotate},
    {"rotateX", rotate_x},
    {"rotateY", rotate_y},
    {"perspective", perspective},
    {"transform", transform},
    {"origin", origin},
    {"world", world},
    {"camera", camera},
    {"clip", clip},
    {"opacity", opacity},
    {"snap", snap},
    {"blend", blend},
    {"toLocal", to_local},
    {"toScreen", to_screen},
    {NULL, NULL},
};
