/* A window's methods for the stack of transform, clip, opacity and blend mode. */
#include "bind/text/style.h"
#include "bind/window/window.h"
#include "render/state.h"

static Renderer *check_renderer(lua_State *L) {
    return check_window(L, 1)->renderer;
}

/* Ends a method that returns nothing. */
static int finish(lua_State *L, bool is_done, const Error *error) {
    if (!is_done)
        raise_error(L, error);
    return 0;
}

static float optional_finite(lua_State *L, int index, const char *name, float absent) {
    return lua_isnoneornil(L, index) ? absent : check_finite(L, index, name);
}

static int push(lua_State *L) {
    Error error;
    return finish(L, state_push(check_renderer(L), &error), &error);
}

static int pop(lua_State *L) {
    Error error;
    return finish(L, state_pop(check_renderer(L), &error), &error);
}

static int multiply(lua_State *L, Matrix matrix) {
    Error error;
    return finish(L, state_multiply(check_renderer(L), &matrix, &error), &error);
}

static int translate(lua_State *L) {
    Point by = {check_finite(L, 2, "x"), check_finite(L, 3, "y")};
    float z = optional_finite(L, 4, "z", 0);
    Error error;
    if (z == 0)
        return finish(L, state_translate(check_renderer(L), by, &error), &error);
    return multiply(L, (Matrix){{{1, 0, 0, by.x}, {0, 1, 0, by.y}, {0, 0, 1, z}, {0, 0, 0, 1}}});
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
    return finish(L, state_origin(check_renderer(L), &error), &error);
}

static int world(lua_State *L) {
    Rect rect = {check_finite(L, 2, "left"), check_finite(L, 3, "top"), check_finite(L, 4, "right"),
                 check_finite(L, 5, "bottom")};
    if (rect.left == rect.right || rect.top == rect.bottom)
        raise_message(L, "the world needs a width and a height");
    Error error;
    return finish(L, state_fit(check_renderer(L), rect, &error), &error);
}

static int camera(lua_State *L) {
    Matrix to_clip = check_matrix(L);
    Error error;
    return finish(L, state_camera(check_renderer(L), &to_clip, &error), &error);
}

static int clip(lua_State *L) {
    float x = check_finite(L, 2, "x"), y = check_finite(L, 3, "y");
    Rect rect = {x, y, x + check_finite(L, 4, "width"), y + check_finite(L, 5, "height")};
    Error error;
    return finish(L, state_clip(check_renderer(L), rect, &error), &error);
}

static int opacity(lua_State *L) {
    Renderer *renderer = check_renderer(L);
    lua_settop(L, 2);
    Error error;
    return finish(L, state_fade(renderer, check_opacity(L), &error), &error);
}

static int snap(lua_State *L) {
    Renderer *renderer = check_renderer(L);
    Error error;
    return finish(L, state_snap(renderer, check_boolean(L, 2, "snap"), &error), &error);
}

static int depth_test(lua_State *L) {
    Renderer *renderer = check_renderer(L);
    Error error;
    return finish(L, state_depth_test(renderer, check_boolean(L, 2, "on"), &error), &error);
}

static int blend(lua_State *L) {
    static const char *const modes[] = {
        [BLEND_ALPHA] = "alpha", [BLEND_ADD] = "add", [BLEND_MULTIPLY] = "multiply", NULL};
    Renderer *renderer = check_renderer(L);
    Error error;
    return finish(L, state_blend(renderer, (Blend)check_choice(L, 2, "mode", modes), &error), &error);
}

static int to_local(lua_State *L) {
    const Stack *stack = &check_renderer(L)->stack;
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
    const Matrix *matrix = &check_renderer(L)->stack.top.matrix;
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
    {"push", push},           {"pop", pop},          {"translate", translate}, {"scale", scale},
    {"rotate", rotate},       {"rotateX", rotate_x}, {"rotateY", rotate_y},    {"perspective", perspective},
    {"transform", transform}, {"origin", origin},    {"world", world},         {"camera", camera},
    {"clip", clip},           {"opacity", opacity},  {"snap", snap},           {"depthTest", depth_test},
    {"blend", blend},         {"toLocal", to_local}, {"toScreen", to_screen},  {NULL, NULL},
};
