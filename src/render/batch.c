/* Starts the batches of the draw list. */
#include "render/renderer.h"

/* How many empty batches may lie between meshes that share a draw call. */
enum { MESH_LOOK_BACK = 32 };

static bool copy_uniforms(Renderer *renderer, const Shader *shader, Error *error) {
    DrawList *list = &renderer->list;
    for (size_t i = 0; i < shader->uniforms.count; i++) {
        const Uniform *uniform = &shader->uniforms.items[i];
        const Texture *texture =
            uniform->is_texture ? shader->values.items[uniform->first_value].texture : NULL;
        if (uniform->is_texture && !texture)
            return FAIL(error, "the shader's '%s' has no image: give it one with shader:set", uniform->name);
        if (texture && texture == renderer->canvas)
            return FAIL(error, "the shader's '%s' is the canvas that is being drawn on", uniform->name);
    }
    for (size_t i = 0; i < shader->values.count; i++)
        if (!vec_push(&list->values, error, shader->values.items[i]))
            return false;
    return true;
}

static void set_depth(Batch *batch, const DrawState *state) {
    batch->tests_depth = state->tests_depth && state->has_camera;
    batch->depth = batch->tests_depth ? matrix_depth(&state->matrix, &state->transform) : (Plane){0};
}

NEVER_INLINE Batch *renderer_start_batch(Renderer *renderer, float z, const Transform *transform, Rect box,
                                         Error *error) {
    DrawList *list = &renderer->list;
    const DrawState *state = &renderer->stack.top;
    Batch batch = {.first = (uint32_t)list->quads.count,
                   .z = z,
                   .blend = state->blend,
                   .shader = state->shader,
                   .first_value = (uint32_t)list->values.count,
                   .first_mesh = (uint32_t)list->meshes.count,
                   .scissor = EVERYWHERE};
    set_depth(&batch, state);
    bool reads_uv = state->shader && state->shader->reads_uv;
    if (reads_uv) {
        Transform from_uv = transform_scaled(transform_translated(*transform, box.left, box.top),
                                             box.right - box.left, box.bottom - box.top);
        if (!transform_invert(&from_uv, &batch.to_uv))
            batch.to_uv = (Transform){.w = 1};
    }
    if ((state->shader && !copy_uniforms(renderer, state->shader, error)) ||
        !vec_push(&list->batches, error, batch))
        return NULL;
    /* The next call may have another box or lie in another plane. If not, list_finish joins the two. */
    renderer->batch_z = reads_uv || state->tests_depth ? NAN : z;
    return &list->batches.items[list->batches.count - 1];
}

bool renderer_can_retain(const Renderer *renderer) {
    return !renderer->stack.top.shader && !renderer->stack.top.plane_count;
}

/* Starts a batch for something that is not quads, and gives it. */
static Batch *start_retained(Renderer *renderer, float z, Error *error) {
    Batches *batches = &renderer->list.batches;
    if (!vec_reserve(batches, 2, error))
        return NULL;
    /* With room reserved and no shader, these cannot fail. */
    for (int i = 0; i < 2; i++)
        renderer_start_batch(renderer, z, &IDENTITY_TRANSFORM, EVERYWHERE, error);
    Batch *batch = &batches->items[batches->count - 2];
    batch->scissor = renderer->stack.top.visible;
    return batch;
}

bool renderer_draw_static(Renderer *renderer, StaticBatch *static_batch, Point shift, float z, Error *error) {
    Batch *batch = start_retained(renderer, z, error);
    if (!batch)
        return false;
    batch->static_batch = static_batch;
    batch->shift = shift;
    return true;
}

/* The last batch of meshes, if nothing has been drawn after it and it suits the present state. */
static Batch *open_mesh_batch(Renderer *renderer, float z) {
    const DrawList *list = &renderer->list;
    const DrawState *state = &renderer->stack.top;
    size_t at = list->batches.count, lowest = at > MESH_LOOK_BACK ? at - MESH_LOOK_BACK : 0;
    for (; at > lowest; at--) {
        Batch *batch = &list->batches.items[at - 1], wanted;
        if (batch->first != list->quads.count || batch->static_batch)
            return NULL;
        if (!batch->is_meshes)
            continue;
        set_depth(&wanted, state);
        bool suits = batch->z == z && batch->blend == state->blend && same_depth(batch, &wanted) &&
                     same_bytes(&batch->scissor, &state->visible, sizeof(Rect));
        return suits ? batch : NULL;
    }
    return NULL;
}

bool renderer_draw_mesh(Renderer *renderer, const MeshInstance *instance, float z, Error *error) {
    DrawList *list = &renderer->list;
    if (!vec_reserve(&list->meshes, 1, error))
        return false;
    Batch *batch = open_mesh_batch(renderer, z);
    if (!batch && !(batch = start_retained(renderer, z, error)))
        return false;
    batch->is_meshes = true;
    list->meshes.items[list->meshes.count++] = *instance;
    return true;
}
