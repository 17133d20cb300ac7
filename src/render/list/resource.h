/* What a renderer keeps on the GPU beside its atlas. Only the backend touches `names`, and only during a
 * flush, so a script may let go of a resource at any time, even after its window has closed. */
#pragma once

#include "base/cache.h"
#include "base/map.h"
#include "base/vec.h"
#include "image/image.h"
#include "render/list/primitives.h"

typedef enum { RESOURCE_TEXTURE, RESOURCE_SHADER, RESOURCE_STATIC_BATCH, RESOURCE_MESH } ResourceKind;

typedef struct Resources Resources;

typedef struct {
    ResourceKind kind;
    int references;   /* held by scripts and shaders; the owner's is not counted */
    Resources *owner; /* NULL once the window has closed */
    uint32_t names[2];
    uint64_t last_used;
    size_t size;  /* of its one allocation */
    CacheKey key; /* has no head unless the resource can be found again */
} Resource;

/* A canvas, or an image that a shader samples. */
typedef struct {
    Resource resource;
    int width, height; /* in texels */
    float scale;       /* texels to a logical pixel */
    Image *image;      /* NULL for a canvas */
    bool has_mipmaps;  /* of what it holds now */
} Texture;

/* Quads that stay in a static buffer or a display list. */
typedef struct {
    Resource resource;
    Records records;     /* its table and then its quads follow it in memory */
    uint32_t generation; /* of the atlas, when its quads were last known to be good */
} StaticBatch;

typedef struct {
    Resource resource;
    MeshVertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} Mesh;

typedef union {
    float number;
    Texture *texture;
} UniformValue;

enum { MOST_UNIFORM_NUMBERS = 256 };

typedef struct {
    char name[64];
    uint32_t gl_type;
    int location;
    uint32_t first_value, value_count; /* a number for each component of each element, or one texture */
    int array_length;
    bool is_texture;
} Uniform;

/* A script's fragment effect. */
typedef struct {
    Resource resource;
    Vec(Uniform) uniforms;
    Vec(UniformValue) values;
    bool reads_uv; /* so each drawing call is a batch of its own */
} Shader;

struct Resources {
    Vec(Resource *) all;
    Map by_hash; /* to an index into `all` */
    uint64_t frame;
    bool may_have_unused; /* among those that have no key */
    uint64_t serial;      /* tells this window from every other, also from closed ones */
};

/* A zeroed resource of `size` bytes, its struct and then its data. `key` may be NULL; it is copied.
 * Unless it is retained, it lasts to the next flush, and with a key for as long as it is found. */
void *resource_create(Resources *resources, ResourceKind kind, size_t size, const CacheKey *key,
                      Error *error);
void *resource_find(Resources *resources, const CacheKey *key);

/* A StaticBatch with a copy of the records, which lasts as resource_create says. */
StaticBatch *static_batch_create(Resources *resources, const Records *records, const CacheKey *key,
                                 Error *error);

/* Fails, calling the resource by `noun`, unless it is one of these. */
bool resources_own(const Resources *resources, const Resource *resource, const char *noun, Error *error);

void resource_retain(Resource *resource);
void resource_release(Resource *resource);

typedef struct Backend Backend;
typedef void DeleteNames(Backend *backend, Resource *resource);

/* Frees what nothing refers to and no key can find. With `ends_frame`, it also frees what has not been found
 * for a while. The draw list must be empty. */
void resources_collect(Resources *resources, bool ends_frame, DeleteNames *delete_names, Backend *backend);
/* `delete_names` is NULL if the GL context is out of reach. */
void resources_free(Resources *resources, DeleteNames *delete_names, Backend *backend);

/* The shader takes a reference to a texture among the values. */
void shader_set_uniform(Shader *shader, const Uniform *uniform, const UniformValue *values);

/* The texture through which shaders sample the image. It lasts as resource_create says. */
Texture *image_texture(Resources *resources, Image *image, Error *error);
