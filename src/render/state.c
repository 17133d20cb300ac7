/* While a recording is open, only the transform really changes, so that toLocal and toScreen can follow it.
 */
#include "render/state.h"

#include "render/recording/calls.h"

static bool record_too(Renderer *renderer, CallKind kind, const void *arguments, size_t size, Error *error) {
    return !is_recording(renderer) || record_copy(renderer, kind, arguments, size, error);
}

bool state_push(Renderer *renderer, Error *error) {
    Stack *stack = &renderer->stack;
    if (!stack_push(stack, error))
        return false;
    bool is_kept = record_too(renderer, CALL_PUSH, NULL, 0, error);
    stack->saved.count -= !is_kept;
    return is_kept;
}

bool state_pop(Renderer *renderer, Error *error) {
    Stack *stack = &renderer->stack;
    if (stack->saved.count == stack->floor)
        return FAIL(error, "pop has no matching push%s", is_recording(renderer) ? " in the recording" : "");
    if (!record_too(renderer, CALL_POP, NULL, 0, error))
        return false;
    const DrawState *outer = &stack->saved.items[--stack->saved.count];
    if (!same_batch_state(outer, &stack->top))
        renderer_close_batch(renderer);
    stack->top = *outer;
    return true;
}

bool state_translate(Renderer *renderer, Point by, Error *error) {
    return stack_translate(&renderer->stack, by, error) &&
           record_too(renderer, CALL_TRANSLATE, &by, sizeof by, error);
}

bool state_multiply(Renderer *renderer, const Matrix *matrix, Error *error) {
    return stack_multiply(&renderer->stack, matrix, error) &&
           record_too(renderer, CALL_MULTIPLY, matrix, sizeof *matrix, error);
}

/* Takes the rectangle onto the whole surface. */
static Matrix fitting(Surface surface, Rect world) {
    Matrix matrix = IDENTITY_MATRIX;
    matrix.at[0][0] = (float)surface.width / surface.scale / (world.right - world.left);
    matrix.at[1][1] = (float)surface.height / surface.scale / (world.bottom - world.top);
    matrix.at[0][3] = -world.left * matrix.at[0][0];
    matrix.at[1][3] = -world.top * matrix.at[1][1];
    return matrix;
}

bool state_fit(Renderer *renderer, Rect world, Error *error) {
    Matrix matrix = fitting(renderer->stack.surface, world);
    return stack_multiply(&renderer->stack, &matrix, error) &&
           record_too(renderer, CALL_FIT, &world, sizeof world, error);
}

bool state_camera(Renderer *renderer, const Matrix *to_clip, Error *error) {
    Matrix to_surface = fitting(renderer->stack.surface, (Rect){-1, 1, 1, -1}),
           matrix = matrix_product(&to_surface, to_clip);
    renderer->stack.top.has_camera = true;
    return stack_multiply(&renderer->stack, &matrix, error) &&
           record_too(renderer, CALL_CAMERA, to_clip, sizeof *to_clip, error);
}

bool state_origin(Renderer *renderer, Error *error) {
    if (is_recording(renderer))
        record_traits(renderer, RECORDING_ANCHORED);
    renderer->stack.top.has_camera = false;
    return stack_set_matrix(&renderer->stack, &IDENTITY_MATRIX, error) &&
           record_too(renderer, CALL_ORIGIN, NULL, 0, error);
}

bool state_clip(Renderer *renderer, Rect rect, Error *error) {
    return is_recording(renderer) ? record_copy(renderer, CALL_CLIP, &rect, sizeof rect, error)
                                  : stack_clip(&renderer->stack, rect, error);
}

bool state_fade(Renderer *renderer, float opacity, Error *error) {
    if (is_recording(renderer))
        return record_copy(renderer, CALL_FADE, &opacity, sizeof opacity, error);
    renderer->stack.top.opacity *= opacity;
    return true;
}

bool state_snap(Renderer *renderer, bool snaps, Error *error) {
    if (is_recording(renderer))
        return record_copy(renderer, CALL_SNAP, &snaps, sizeof snaps, error);
    renderer->stack.top.smooth = !snaps;
    return true;
}

bool state_depth_test(Renderer *renderer, bool tests, Error *error) {
    if (is_recording(renderer)) {
        record_traits(renderer, RECORDING_UNCACHEABLE);
        return record_copy(renderer, CALL_DEPTH_TEST, &tests, sizeof tests, error);
    }
    renderer->stack.top.tests_depth = tests;
    renderer_close_batch(renderer);
    return true;
}

bool state_blend(Renderer *renderer, Blend blend, Error *error) {
    if (is_recording(renderer))
        return record_copy(renderer, CALL_BLEND, &blend, sizeof blend, error);
    renderer->stack.top.blend = blend;
    renderer_close_batch(renderer);
    return true;
}

static void release_shader_call(void *arguments) {
    resource_release(&(*(Shader **)arguments)->resource);
}

static bool record_shader(Renderer *renderer, Shader *shader, Error *error) {
    Shader **call = (Shader **)record_call(renderer, CALL_SHADER, sizeof(void *),
                                           shader ? release_shader_call : NULL, error);
    if (!call)
        return false;
    *call = shader;
    if (shader) {
        resource_retain(&shader->resource);
        record_traits(renderer, RECORDING_UNCACHEABLE);
    }
    return true;
}

bool state_shader(Renderer *renderer, Shader *shader, Error *error) {
    if (shader && !resources_own(&renderer->resources, &shader->resource, "shader", error))
        return false;
    if (is_recording(renderer))
        return record_shader(renderer, shader, error);
    renderer->stack.top.shader = shader;
    renderer_close_batch(renderer);
    return true;
}

static void release_uniform_call(void *arguments) {
    const UniformCall *call = arguments;
    if (call->uniform->is_texture)
        resource_release(&call->values->texture->resource);
    resource_release(&call->shader->resource);
}

static bool record_uniform(Renderer *renderer, Shader *shader, const Uniform *uniform,
                           const UniformValue *values, Error *error) {
    size_t size = uniform->value_count * sizeof *values;
    UniformCall *call = record_call(renderer, CALL_UNIFORM, sizeof *call + size, release_uniform_call, error);
    if (!call)
        return false;
    *call = (UniformCall){shader, uniform};
    memcpy(call->values, values, size);
    resource_retain(&shader->resource);
    if (uniform->is_texture)
        resource_retain(&values->texture->resource);
    record_traits(renderer, RECORDING_UNCACHEABLE);
    return true;
}

bool state_uniform(Renderer *renderer, Shader *shader, const Uniform *uniform, const UniformValue *values,
                   Error *error) {
    if (!resources_own(&renderer->resources, &shader->resource, "shader", error))
        return false;
    if (is_recording(renderer))
        return record_uniform(renderer, shader, uniform, values, error);
    shader_set_uniform(shader, uniform, values);
    renderer_close_batch(renderer);
    return true;
}
