#include "render/list/resource.h"

/* How long, and up to what total size, things that can be made again wait to be drawn again. */
enum { IDLE_FRAMES = 120, IDLE_BYTES = 16 << 20 };

void *resource_create(Resources *resources, ResourceKind kind, size_t size, const CacheKey *key,
                      Error *error) {
    size_t key_size = key ? (size_t)key->head_size + key->body_size : 0;
    if (!vec_reserve(&resources->all, 1, error) || !map_reserve(&resources->by_hash, 1, error))
        return NULL;
    Resource *resource = allocate(1, size + key_size, error);
    if (!resource)
        return NULL;
    *resource = (Resource){.kind = kind, .owner = resources, .last_used = resources->frame, .size = size};
    if (key) {
        uint8_t *copy = (uint8_t *)resource + size;
        memcpy(copy, key->head, key->head_size);
        if (key->body_size)
            memcpy(copy + key->head_size, key->body, key->body_size);
        resource->key = (CacheKey){copy, copy + key->head_size, key->head_size, key->body_size, key->hash};
        map_put(&resources->by_hash, key->hash, resources->all.count, error);
    }
    resources->all.items[resources->all.count++] = resource;
    resources->may_have_unused |= !key;
    return resource;
}

void *resource_find(Resources *resources, const CacheKey *key) {
    const uint64_t *index = map_find(&resources->by_hash, key->hash);
    if (!index)
        return NULL;
    Resource *resource = resources->all.items[*index];
    const CacheKey *stored = &resource->key;
    if (stored->head_size != key->head_size || stored->body_size != key->body_size ||
        !same_bytes(stored->head, key->head, key->head_size) ||
        !same_bytes(stored->body, key->body, key->body_size))
        return NULL;
    resource->last_used = resources->frame;
    return resource;
}

StaticBatch *static_batch_create(Resources *resources, const Records *records, const CacheKey *key,
                                 Error *error) {
    size_t quads_size = records->quad_count * sizeof(Quad), table_size = records->table_size * sizeof(Texel);
    StaticBatch *batch = resource_create(resources, RESOURCE_STATIC_BATCH,
                                         sizeof *batch + quads_size + table_size, key, error);
    if (batch && quads_size) {
        batch->records = *records;
        batch->records.table = memcpy(batch + 1, records->table, table_size);
        batch->records.quads = memcpy((char *)(batch + 1) + table_size, records->quads, quads_size);
    }
    return batch;
}

bool resources_own(const Resources *resources, const Resource *resource, const char *noun, Error *error) {
    return resource->owner == resources ||
           (resource->owner ? FAIL(error, "the %s belongs to another window", noun)
                            : FAIL(error, "the %s's window is closed", noun));
}

static void destroy(Resource *resource) {
    if (resource->kind == RESOURCE_TEXTURE)
        image_release(((Texture *)resource)->image);
    if (resource->kind == RESOURCE_SHADER) {
        Shader *shader = (Shader *)resource;
        for (size_t i = 0; i < shader->uniforms.count; i++)
            if (shader->uniforms.items[i].is_texture)
                shader_set_uniform(shader, &shader->uniforms.items[i], &(UniformValue){.texture = NULL});
        vec_free(&shader->uniforms);
        vec_free(&shader->values);
    }
    free(resource);
}

void resource_retain(Resource *resource) {
    resource->references++;
}

void resource_release(Resource *resource) {
    if (--resource->references)
        return;
    /* While the window is open, its draw list may still refer to the resource. */
    if (resource->owner)
        resource->owner->may_have_unused = true;
    else
        destroy(resource);
}

static bool is_wanted(const Resources *resources, const Resource *resource, bool ends_frame,
                      size_t *idle_bytes) {
    if (resource->references || !resource->key.head_size)
        return resource->references;
    uint64_t idle_frames = resources->frame - resource->last_used;
    if (!ends_frame || !idle_frames)
        return true;
    *idle_bytes += resource->size;
    /* A text's static batch is out of date as soon as the text scrolls or changes. */
    return resource->kind != RESOURCE_STATIC_BATCH && idle_frames < IDLE_FRAMES && *idle_bytes < IDLE_BYTES;
}

void resources_collect(Resources *resources, bool ends_frame, DeleteNames *delete_names, Backend *backend) {
    resources->may_have_unused = false;
    size_t kept = 0, idle_bytes = 0;
    for (size_t i = 0; i < resources->all.count; i++) {
        Resource *resource = resources->all.items[i];
        if (is_wanted(resources, resource, ends_frame, &idle_bytes)) {
            resources->all.items[kept++] = resource;
        } else {
            delete_names(backend, resource);
            destroy(resource);
        }
    }
    resources->frame += ends_frame;
    if (kept == resources->all.count)
        return;
    resources->all.count = kept;
    map_clear(&resources->by_hash);
    Error unreachable; /* the map has held more */
    for (size_t i = 0; i < kept; i++)
        if (resources->all.items[i]->key.head_size)
            map_put(&resources->by_hash, resources->all.items[i]->key.hash, i, &unreachable);
}

void resources_free(Resources *resources, DeleteNames *delete_names, Backend *backend) {
    for (size_t i = 0; i < resources->all.count; i++) {
        Resource *resource = resources->all.items[i];
        if (delete_names)
            delete_names(backend, resource);
        resource->owner = NULL;
        if (!resource->references)
            destroy(resource);
    }
    vec_free(&resources->all);
    map_free(&resources->by_hash);
}

void shader_set_uniform(Shader *shader, const Uniform *uniform, const UniformValue *values) {
    UniformValue *own = &shader->values.items[uniform->first_value];
    if (uniform->is_texture && values->texture)
        resource_retain(&values->texture->resource);
    if (uniform->is_texture && own->texture)
        resource_release(&own->texture->resource);
    memcpy(own, values, uniform->value_count * sizeof *values);
}

Texture *image_texture(Resources *resources, Image *image, Error *error) {
    CacheKey key = cache_key(&image->serial, sizeof image->serial, NULL, 0);
    Texture *texture = resource_find(resources, &key);
    if (texture)
        return texture;
    texture = resource_create(resources, RESOURCE_TEXTURE, sizeof *texture, &key, error);
    if (!texture)
        return NULL;
    texture->width = image->bitmap.width;
    texture->height = image->bitmap.height;
    texture->image = image_retain(image);
    texture->resource.size += (size_t)texture->width * (size_t)texture->height * 4;
    return texture;
}
