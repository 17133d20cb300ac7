#include "render/renderer.h"

#include "base/serial.h"
#include "render/recording/recording.h"

enum { QUAD_CACHE_BYTES = 8 << 20 };

static void touch_pending(void *owner) {
    Renderer *renderer = owner;
    Atlas *atlas = &renderer->atlas;
    atlas_touch(atlas, renderer->list.quads.items, renderer->list.quads.count);
    atlas_touch(atlas, renderer->builder.quads.items, renderer->builder.quads.count);
    for (size_t i = 0; i < renderer->list.batches.count; i++) {
        const StaticBatch *batch = renderer->list.batches.items[i].static_batch;
        if (batch)
            atlas_touch(atlas, batch->records.quads, batch->records.quad_count);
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

void renderer_destroy(Renderer *renderer, bool has_context) {
    while (is_recording(renderer))
        recording_end(renderer);
    renderer_reset(renderer);
    resources_free(&renderer->resources, has_context ? renderer->backend->path->delete_names : NULL,
                   renderer->backend);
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

void renderer_set_target(Renderer *renderer, Texture *canvas) {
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
    renderer_set_target(renderer, NULL);
    stack_reset(&renderer->stack, renderer->stack.surface);
}
