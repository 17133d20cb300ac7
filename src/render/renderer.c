#include "render/renderer.h"

#include "base/serial.h"
#include "render/flush.h"
#include "render/recording/recording.h"

enum { QUAD_CACHE_BYTES = 8 << 20 };

/* A script that only makes pictures may never end a frame. */
enum { READS_BEFORE_FREEING = 4 };

static void touch_pending(void *owner) {
    Renderer *renderer = owner;
    Atlas *atlas = &renderer->atlas;
    atlas_touch(atlas, renderer->list.quads.items, renderer->list.quads.count);
    atlas_touch(atlas, renderer->builder.quads.items, renderer->builder.quads.count);
    for (size_t i = 0; i < renderer->list.batches.count; i++) {
        const Resource *retained = renderer->list.batches.items[i].retained;
        if (retained && retained->kind == RESOURCE_STATIC_BATCH)
            atlas_touch(atlas, ((const StaticBatch *)retained)->quads,
                        ((const StaticBatch *)retained)->quad_count);
    }
}

Renderer *renderer_create(Backend *backend, Surface surface, size_t atlas_budget, Error *error) {
    Renderer *renderer = allocate(1, sizeof *renderer, error);
    if (!renderer) {
        backend->path->destroy(backend, true);
        return NULL;
    }
    renderer->backend = backend;
    renderer->resources.serial = serial_next();
    renderer->atlas.touch_pending = touch_pending;
    renderer->atlas.owner = renderer;
    renderer->list.table_limit = renderer->static_list.table_limit = MOST_TABLE_TEXELS;
    stack_reset(&renderer->stack, surface);
    renderer_close_batch(renderer);
    if (!cache_init(&renderer->quad_cache, QUAD_CACHE_BYTES, error) ||
        !atlas_init(&renderer->atlas, atlas_budget, backend->max_texture_size, backend->max_pages, error)) {
        renderer_destroy(renderer, true);
        return NULL;
    }
    backend->page_size = renderer->atlas.page_size;
    return renderer;
}

static void delete_names(void *context, Resource *resource) {
    Backend *backend = context;
    backend->path->delete_names(backend, resource);
}

void renderer_destroy(Renderer *renderer, bool has_context) {
    while (is_recording(renderer))
        recording_end(renderer);
    renderer_reset(renderer);
    resources_free(&renderer->resources, has_context ? delete_names : NULL, renderer->backend);
    renderer->backend->path->destroy(renderer->backend, has_context);
    list_free(&renderer->list);
    list_free(&renderer->static_list);
    cache_free(&renderer->quad_cache);
    cache_free(&renderer->triangulations);
    strikes_free(&renderer->strikes);
    text_caches_free(&renderer->text);
    atlas_free(&renderer->atlas);
    vec_free(&renderer->builder.ranges);
    vec_free(&renderer->builder.quads);
    vec_free(&renderer->stack.saved);
    vec_free(&renderer->window_stack.saved);
    free(renderer);
}

Surface renderer_surface(const Renderer *renderer) {
    return renderer->canvas ? renderer->window_stack.surface : renderer->stack.surface;
}

void renderer_resize(Renderer *renderer, Surface surface) {
    stack_resize(renderer->canvas ? &renderer->window_stack : &renderer->stack, surface);
}

static void drop_records(Renderer *renderer) {
    list_clear(&renderer->list);
    renderer->last_rect.is_set = false;
    builder_clear(&renderer->builder);
    renderer_close_batch(renderer);
    if (renderer->atlas.overflowed) {
        atlas_reset(&renderer->atlas);
        strikes_follow_atlas(&renderer->strikes, &renderer->atlas);
    }
    strikes_trim(&renderer->strikes);
}

void renderer_clear(Renderer *renderer, Color color) {
    drop_records(renderer);
    renderer->clears = true;
    renderer->clear_color = color_premultiplied(color, 1);
}

static void keep_shaders_of(Stack *stack, uint64_t frame) {
    for (size_t i = 0; i <= stack->saved.count; i++) {
        Shader *shader = i < stack->saved.count ? stack->saved.items[i].shader : stack->top.shader;
        if (shader)
            shader->resource.last_used = frame;
    }
}

static void free_unused(Renderer *renderer) {
    renderer->reads_since_freeing = 0;
    keep_shaders_of(&renderer->stack, renderer->resources.frame);
    if (renderer->canvas)
        keep_shaders_of(&renderer->window_stack, renderer->resources.frame);
    resources_collect(&renderer->resources, delete_names, renderer->backend);
}

static void close_frame(Renderer *renderer) {
    Backend *backend = renderer->backend;
    free_unused(renderer);
    text_caches_end_frame(&renderer->text);
    renderer->last_frame = backend->stats;
    renderer->last_frame.atlas_bytes = atlas_glyph_bytes(&renderer->atlas, backend->page_capacity);
    backend->stats = (Stats){0};
}

/* Whatever happens, the records are gone afterwards, so that one failure does not spoil the next frame. */
static bool flush(Renderer *renderer, Bitmap *pixels, bool ends_frame, Error *error) {
    Backend *backend = renderer->backend;
    bool has_begun = backend->common->begin(backend, renderer->canvas, renderer->stack.surface, error);
    if (has_begun && renderer->clears)
        backend->common->clear(backend, renderer->clear_color);
    /* GL 3.2 promises a table for only 8,192 calls; passes draw any number. */
    renderer->atlas.overflowed |= renderer->list.table.count > backend->max_table_size;
    bool has_drawn = has_begun && flush_list(backend, &renderer->list, &renderer->atlas, error);
    if (has_drawn && pixels)
        backend->common->read(backend, pixels);
    atlas_end_flush(&renderer->atlas);
    drop_records(renderer);
    renderer->clears = false;
    if (has_begun && ends_frame)
        close_frame(renderer);
    else if (has_begun && pixels && ++renderer->reads_since_freeing == READS_BEFORE_FREEING)
        free_unused(renderer);
    Error later;
    return has_begun && backend->common->end(backend, has_drawn ? error : &later) && has_drawn;
}

bool renderer_flush(Renderer *renderer, Error *error) {
    return flush(renderer, NULL, false, error);
}

bool renderer_end_frame(Renderer *renderer, Error *error) {
    return flush(renderer, NULL, true, error);
}

bool renderer_read(Renderer *renderer, Bitmap *pixels, Error *error) {
    if (!bitmap_create(pixels, renderer->stack.surface.width, renderer->stack.surface.height, 4, error))
        return false;
    if (!flush(renderer, pixels, false, error)) {
        bitmap_free(pixels);
        return false;
    }
    bitmap_unpremultiply(pixels);
    return true;
}

static void aim_at(Renderer *renderer, Texture *canvas) {
    if (!canvas != !renderer->canvas) {
        Stack other = renderer->window_stack;
        renderer->window_stack = renderer->stack;
        renderer->stack = other;
    }
    if (canvas) {
        resource_retain(&canvas->resource);
        stack_reset(&renderer->stack, (Surface){canvas->width, canvas->height, canvas->scale});
    }
    if (renderer->canvas)
        resource_release(&renderer->canvas->resource);
    renderer->canvas = canvas;
}

void renderer_reset(Renderer *renderer) {
    aim_at(renderer, NULL);
    stack_reset(&renderer->stack, renderer->stack.surface);
}

bool renderer_set_canvas(Renderer *renderer, Texture *canvas, Error *error) {
    if (!canvas && !renderer->canvas)
        return true;
    bool has_flushed = renderer_flush(renderer, error);
    aim_at(renderer, canvas);
    return has_flushed;
}

Texture *renderer_create_canvas(Renderer *renderer, float width, float height, Error *error) {
    Backend *backend = renderer->backend;
    if (!backend->has_canvases)
        return FAIL_NULL(error,
                         "this hardware has no canvases (framebuffer objects): see win:info().canvases");
    float scale = renderer_surface(renderer).scale;
    Surface surface = {(int)ceilf(width * scale), (int)ceilf(height * scale), scale};
    if (max_int(surface.width, surface.height) > backend->max_texture_size ||
        (size_t)surface.width * (size_t)surface.height > MAX_IMAGE_PIXELS)
        return FAIL_NULL(error, "a canvas of %d by %d pixels is past the limit of %d a side or %d in all",
                         surface.width, surface.height, backend->max_texture_size, MAX_IMAGE_PIXELS);
    Texture *canvas = resource_create(&renderer->resources, RESOURCE_TEXTURE, sizeof *canvas, NULL, error);
    if (!canvas)
        return NULL;
    canvas->width = surface.width;
    canvas->height = surface.height;
    canvas->scale = scale;
    if (!backend->common->begin(backend, canvas, surface, error))
        return NULL;
    backend->common->clear(backend, (Color){0});
    if (!backend->common->end(backend, error))
        return NULL;
    resource_retain(&canvas->resource);
    return canvas;
}

Shader *renderer_create_shader(Renderer *renderer, const char *source, Error *error) {
    Backend *backend = renderer->backend;
    if (!backend->has_shaders)
        return FAIL_NULL(error, "this hardware has no shaders (GLSL 1.20): see win:info().shaders");
    Shader *shader = resource_create(&renderer->resources, RESOURCE_SHADER, sizeof *shader, NULL, error);
    if (!shader || !backend->common->begin(backend, renderer->canvas, renderer->stack.surface, error))
        return NULL;
    bool has_compiled = backend->common->compile(backend, shader, source, error);
    Error later;
    if (!backend->common->end(backend, has_compiled ? error : &later) || !has_compiled)
        return NULL;
    resource_retain(&shader->resource);
    return shader;
}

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

NEVER_INLINE Batch *renderer_start_batch(Renderer *renderer, float z, const Transform *transform, Rect box,
                                         Error *error) {
    DrawList *list = &renderer->list;
    const DrawState *state = &renderer->stack.top;
    Batch batch = {.first = (uint32_t)list->quads.count,
                   .z = z,
                   .blend = state->blend,
                   .shader = state->shader,
                   .first_value = (uint32_t)list->values.count,
                   .view = IDENTITY_TRANSFORM,
                   .scissor = EVERYWHERE};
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
    renderer->batch_z = reads_uv ? NAN : z;
    return &list->batches.items[list->batches.count - 1];
}

bool renderer_can_retain(const Renderer *renderer) {
    return !renderer->stack.top.shader && !renderer->stack.top.plane_count;
}

bool renderer_draw_retained(Renderer *renderer, Resource *resource, const Transform *view, Color color,
                            float z, Error *error) {
    Batch *batch = renderer_start_batch(renderer, z, view, EVERYWHERE, error);
    if (!batch)
        return false;
    batch->retained = resource;
    batch->view = *view;
    batch->scissor = renderer->stack.top.visible;
    batch->color = color;
    return renderer_start_batch(renderer, z, view, EVERYWHERE, error);
}
