#include "render/frame.h"

#include "render/flush.h"

/* A script that only makes pictures may never end a frame, so this many reads count as one. */
enum { READS_BEFORE_COLLECTING = 4 };

/* Buffers go back if, over this many frames, they were several times as large as any frame needed. */
enum { FRAMES_BEFORE_TRIMMING = 120, LEAST_TRIMMED_BYTES = 1 << 20, TRIMMED_EXCESS = 8 };

static void drop_list(Renderer *renderer) {
    size_t size = list_used_size(&renderer->list);
    if (size > renderer->largest_recent_list)
        renderer->largest_recent_list = size;
    list_clear(&renderer->list);
    renderer_forget_last_calls(renderer);
    builder_clear(&renderer->builder);
    renderer_close_batch(renderer);
    if (renderer->atlas.overflowed) {
        atlas_reset(&renderer->atlas);
        strikes_follow_atlas(&renderer->strikes, &renderer->atlas);
    }
    strikes_trim(&renderer->strikes);
}

void renderer_clear(Renderer *renderer, Color color) {
    drop_list(renderer);
    renderer->clears = true;
    renderer->clear_color = color_premultiplied(color, 1);
}

static void visit_shaders(Stack *stack, void (*visit)(Resource *resource)) {
    for (size_t i = 0; i <= stack->saved.count; i++) {
        Shader *shader = i < stack->saved.count ? stack->saved.items[i].shader : stack->top.shader;
        if (shader)
            visit(&shader->resource);
    }
}

/* The stack holds no references, so that push and pop are plain copies. */
static void visit_stacked_shaders(Renderer *renderer, void (*visit)(Resource *resource)) {
    visit_shaders(&renderer->stack, visit);
    if (renderer->canvas)
        visit_shaders(&renderer->window_stack, visit);
}

static void collect(Renderer *renderer, const BackendPath *path, bool ends_frame) {
    if (!ends_frame &&
        (!renderer->resources.may_have_unused || renderer->list.batches.count || renderer->stack.recording))
        return;
    visit_stacked_shaders(renderer, resource_retain);
    resources_collect(&renderer->resources, ends_frame, path->delete_names, renderer->backend);
    visit_stacked_shaders(renderer, resource_release);
}

static void trim(Renderer *renderer, const BackendPath *path) {
    size_t most = LEAST_TRIMMED_BYTES + TRIMMED_EXCESS * renderer->largest_recent_list;
    renderer->frames_since_trimming = 0;
    renderer->largest_recent_list = 0;
    if (list_allocated_size(&renderer->static_list) > LEAST_TRIMMED_BYTES)
        list_free(&renderer->static_list);
    if (list_allocated_size(&renderer->list) + renderer->builder.quads.capacity * sizeof(Quad) <= most)
        return;
    list_free(&renderer->list);
    vec_free(&renderer->builder.quads);
    vec_free(&renderer->builder.ranges);
    path->trim(renderer->backend);
}

static void close_frame(Renderer *renderer) {
    Backend *backend = renderer->backend;
    text_caches_end_frame(&renderer->text);
    renderer->last_frame = backend->stats;
    renderer->last_frame.atlas_bytes = atlas_glyph_bytes(&renderer->atlas, backend->page_capacity);
    backend->stats = (Stats){0};
}

/* Reports the first of two errors. */
static bool end(Renderer *renderer, const BackendPath *path, bool is_well, Error *error) {
    Error later;
    return path->end(renderer->backend, is_well ? error : &later) && is_well;
}

/* Whatever happens, the list is empty afterwards, so that one failure does not spoil the next frame. */
static bool flush(Renderer *renderer, const BackendPath *path, Bitmap *pixels, bool ends_frame,
                  Error *error) {
    Backend *backend = renderer->backend;
    bool has_begun = path->begin(backend, renderer->canvas, renderer->stack.surface, error);
    if (has_begun && renderer->clears)
        path->clear(backend, renderer->clear_color);
    bool has_drawn = has_begun && flush_list(backend, path, &renderer->list, &renderer->atlas, error) &&
                     (!pixels || path->read(backend, pixels, error));
    atlas_end_flush(&renderer->atlas);
    drop_list(renderer);
    renderer->clears = false;
    if (!has_begun)
        return false;
    bool counts_as_frame =
        ends_frame || (pixels && ++renderer->reads_since_collecting == READS_BEFORE_COLLECTING);
    collect(renderer, path, counts_as_frame);
    if (counts_as_frame)
        renderer->reads_since_collecting = 0;
    if (counts_as_frame && ++renderer->frames_since_trimming == FRAMES_BEFORE_TRIMMING)
        trim(renderer, path);
    if (ends_frame)
        close_frame(renderer);
    return end(renderer, path, has_drawn, error);
}

bool renderer_flush(Renderer *renderer, const BackendPath *path, Error *error) {
    return flush(renderer, path, NULL, false, error);
}

bool renderer_end_frame(Renderer *renderer, const BackendPath *path, Error *error) {
    return flush(renderer, path, NULL, true, error);
}

bool renderer_read(Renderer *renderer, const BackendPath *path, Bitmap *pixels, Error *error) {
    if (!bitmap_create(pixels, renderer->stack.surface.width, renderer->stack.surface.height, 4, error))
        return false;
    if (!flush(renderer, path, pixels, false, error)) {
        bitmap_free(pixels);
        return false;
    }
    bitmap_unpremultiply(pixels);
    return true;
}

bool renderer_set_canvas(Renderer *renderer, const BackendPath *path, Texture *canvas, Error *error) {
    if (!canvas && !renderer->canvas)
        return true;
    bool has_flushed = renderer_flush(renderer, path, error);
    renderer_set_target(renderer, canvas);
    return has_flushed;
}

/* Gives the resource with a reference for the caller, or NULL. A script that makes many and draws nothing
 * gets the memory of those that it has dropped back here. */
static void *finish_creating(Renderer *renderer, const BackendPath *path, Resource *resource, bool is_well,
                             Error *error) {
    resource_retain(resource);
    collect(renderer, path, false);
    if (end(renderer, path, is_well, error))
        return resource;
    resource_release(resource);
    return NULL;
}

Texture *renderer_create_canvas(Renderer *renderer, const BackendPath *path, float width, float height,
                                Error *error) {
    Backend *backend = renderer->backend;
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
    if (!path->begin(backend, canvas, surface, error))
        return NULL;
    path->clear(backend, (Color){0});
    return finish_creating(renderer, path, &canvas->resource, true, error);
}

Shader *renderer_create_shader(Renderer *renderer, const BackendPath *path, const char *source,
                               Error *error) {
    Shader *shader = resource_create(&renderer->resources, RESOURCE_SHADER, sizeof *shader, NULL, error);
    if (!shader || !path->begin(renderer->backend, renderer->canvas, renderer->stack.surface, error))
        return NULL;
    bool has_compiled = path->compile(renderer->backend, shader, source, error);
    return finish_creating(renderer, path, &shader->resource, has_compiled, error);
}
