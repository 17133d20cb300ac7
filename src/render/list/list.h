/* The draw list: what has been drawn since the last flush, in memory that is reused. */
#pragma once

#include "render/list/resource.h"
#include "render/list/transform.h"

typedef enum { BLEND_ALPHA, BLEND_ADD, BLEND_MULTIPLY } Blend;

/* A stretch of the list that one GL state can draw. */
typedef struct {
    uint32_t first, count;
    float z;
    Blend blend;
    Texture *canvas;
    bool shrinks_canvas; /* so it is sampled from mipmaps */
    Shader *shader;
    uint32_t first_value; /* of the shader's uniforms as they were, in the list's `values` */
    Transform to_uv;      /* from device pixels, for a shader that reads uv */

    bool tests_depth;
    Plane depth; /* in GL's clip space, from device pixels */

    /* A batch that has either of these has no quads. */
    StaticBatch *static_batch;
    bool is_meshes;
    uint32_t first_mesh, mesh_count;
    Point shift; /* of the static batch, in device pixels */
    Rect scissor;
} Batch;

typedef struct {
    Mesh *mesh;
    Transform transform; /* to device pixels */
    Color color;         /* premultiplied */
} MeshInstance;

typedef Vec(Quad) Quads;
typedef Vec(Batch) Batches;

typedef struct {
    Quads quads;
    Vec(Texel) table;
    Batches batches;
    Vec(UniformValue) values;
    Vec(MeshInstance) meshes;
    uint32_t flags;    /* of all its quads */
    bool is_transient; /* the same calls may give other quads in the next frame, so none may be cached */
    size_t table_limit;
    Quads spare_quads;
    Batches spare_batches;
    Vec(uint32_t) order;
} DrawList;

/* A place in the open batch, to take back what follows it. */
typedef struct {
    size_t quad_count, table_count;
} ListMark;

static inline ListMark list_mark(const DrawList *list) {
    return (ListMark){list->quads.count, list->table.count};
}

static inline void list_rewind(DrawList *list, ListMark mark) {
    list->quads.count = mark.quad_count;
    list->table.count = mark.table_count;
}

bool list_grow_table(DrawList *list, size_t texels, Error *error);

/* Appends room for a table entry and gives the part of a tag that names it. */
ALWAYS_INLINE void *list_open_entry(DrawList *list, size_t size, uint32_t *tag, Error *error) {
    size_t texels = size / sizeof(Texel);
    if (UNLIKELY(list->table.capacity - list->table.count < texels) && !list_grow_table(list, texels, error))
        return NULL;
    Texel *entry = list->table.items + list->table.count;
    *tag = (uint32_t)list->table.count << QUAD_ENTRY_SHIFT;
    list->table.count += texels;
    return entry;
}

ALWAYS_INLINE bool list_add_entry(DrawList *list, const void *entry, size_t size, uint32_t *tag,
                                  Error *error) {
    void *room = list_open_entry(list, size, tag, error);
    return room && memcpy(room, entry, size);
}

ALWAYS_INLINE bool list_add_paint(DrawList *list, Paint paint, uint32_t *tag, Error *error) {
    /* Assigned, since a memcpy of what was just built stalls. */
    Paint *room = list_open_entry(list, sizeof paint, tag, error);
    if (room)
        *room = paint;
    return room;
}

/* A quad as eight numbers, of which the first two are its x and y. As FourWords, its last is its tag. */
typedef int16_t QuadLanes __attribute__((vector_size(sizeof(Quad))));

ALWAYS_INLINE void copy_four_quads(FourWords *to, const FourWords *from, FourWords added) {
    to[0] = from[0] | added;
    to[1] = from[1] | added;
    to[2] = from[2] | added;
    to[3] = from[3] | added;
}

/* Appends quads with `tag` added to theirs. `flags` covers all that they have. */
ALWAYS_INLINE bool list_add_quads(DrawList *list, const Quad *quads, size_t count, uint32_t tag,
                                  uint32_t flags, Error *error) {
    if (!vec_reserve(&list->quads, count, error))
        return false;
    FourWords *to = (FourWords *)(list->quads.items + list->quads.count), added = {0, 0, 0, tag};
    const FourWords *from = (const FourWords *)quads;
    list->quads.count += count;
    list->flags |= flags | tag;
    if (count < 4) {
        for (size_t i = 0; i < count; i++)
            to[i] = from[i] | added;
        return true;
    }
    /* The last four may overlap the ones before them. */
    FourWords *last = to + count - 4;
    const FourWords *from_last = from + count - 4;
    do
        copy_four_quads(to, from, added);
    while (from += 4, (to += 4) < last);
    copy_four_quads(last, from_last, added);
    return true;
}

/* In the quads' coordinates. With no quads it is empty. */
Rect quads_bounds(const Quad *quads, size_t count);

/* Around the quad on the target, in device pixels. */
Rect quad_device_bounds(const Quad *quad, const Texel *table);

/* Puts the batches in drawing order, joins those that can share a draw call, and sets their counts. */
bool list_finish(DrawList *list, Error *error);
void list_clear(DrawList *list);
/* Leaves it empty and ready for use. */
void list_free(DrawList *list);

/* The bytes that it uses, and those that it has allocated. */
size_t list_used_size(const DrawList *list);
size_t list_allocated_size(const DrawList *list);

static inline Records list_records(const DrawList *list) {
    return (Records){list->quads.items, list->table.items, list->quads.count, list->table.count, list->flags};
}

static inline bool batch_has_quads(const Batch *batch) {
    return !batch->static_batch && !batch->is_meshes;
}

static inline bool same_depth(const Batch *a, const Batch *b) {
    return a->tests_depth == b->tests_depth && same_bytes(&a->depth, &b->depth, sizeof a->depth);
}
