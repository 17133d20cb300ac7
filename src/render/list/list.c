#include "render/list/list.h"

#include <assert.h>

static_assert(sizeof(Quad) == 16 && sizeof(Paint) == 2 * sizeof(Texel) &&
                  sizeof(FreeQuad) == 6 * sizeof(Texel),
              "the shaders rely on these layouts");

NEVER_INLINE bool list_grow_table(DrawList *list, size_t texels, Error *error) {
    if (list->table.count + texels > list->table_limit)
        return FAIL(error,
                    "more was drawn in one frame than the limit of %zu drawing calls: call present or flush",
                    list->table_limit * sizeof(Texel) / sizeof(Paint));
    if (!vec_reserve(&list->table, texels, error))
        return false;
    if (list->table.capacity > list->table_limit)
        list->table.capacity = list->table_limit;
    return true;
}

NEVER_INLINE Rect quads_bounds(const Quad *quads, size_t count) {
    /* Only the first two lanes matter; the compiler takes all eight at once. */
    enum { LANE_COUNT = sizeof(QuadLanes) / sizeof(int16_t) };
    QuadLanes least = (QuadLanes){0} + INT16_MAX, most = (QuadLanes){0} + INT16_MIN;
    for (const FourWords *quad = (const FourWords *)quads; count; count--, quad++) {
        typedef uint16_t Wrapping __attribute__((vector_size(sizeof(Quad))));
        QuadLanes near = (QuadLanes)*quad,
                  far = (QuadLanes)((Wrapping)near + (Wrapping)(FourWords){(*quad)[1]});
        for (int i = 0; i < LANE_COUNT; i++) {
            least[i] = (int16_t)(near[i] < least[i] ? near[i] : least[i]);
            most[i] = (int16_t)(far[i] > most[i] ? far[i] : most[i]);
        }
    }
    return (Rect){least[0], least[1], most[0], most[1]};
}

Rect quad_device_bounds(const Quad *quad, const Texel *table) {
    const void *entry = table + (quad->tag >> QUAD_ENTRY_SHIFT);
    if (!(quad->tag & QUAD_FREE)) {
        const Paint *p = entry;
        return affine_bounds(&(Transform){p->a, p->b, p->c, p->d, p->x, p->y, 0, 0, 1}, quad_area(quad, 0));
    }
    const FreeQuad *free_quad = entry;
    Rect bounds = {0};
    for (int i = 0; i < 4; i++) {
        float x = free_quad->x[i] / free_quad->w[i], y = free_quad->y[i] / free_quad->w[i];
        bounds = rect_union(bounds, rect_grown((Rect){x, y, x, y}, 0.25f));
    }
    return bounds;
}

/* A merge sort, because qsort is not stable and allocates. `indices` has room for twice `count`. */
static const uint32_t *order_by_z(const Batch *batches, size_t count, uint32_t *indices) {
    uint32_t *from = indices, *to = indices + count;
    for (size_t i = 0; i < count; i++)
        from[i] = (uint32_t)i;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t start = 0; start < count; start += 2 * width) {
            size_t middle = start + width < count ? start + width : count;
            size_t end = middle + width < count ? middle + width : count;
            for (size_t at = start, left = start, right = middle; at < end; at++) {
                bool from_left =
                    right == end || (left < middle && batches[from[left]].z <= batches[from[right]].z);
                to[at] = from[from_left ? left++ : right++];
            }
        }
        uint32_t *merged = to;
        to = from;
        from = merged;
    }
    return from;
}

static bool sort_by_z(DrawList *list, Error *error) {
    size_t count = list->batches.count;
    Quads *quads = &list->spare_quads;
    Batches *batches = &list->spare_batches;
    quads->count = batches->count = 0;
    if (!vec_reserve(&list->order, 2 * count, error) || !vec_reserve(quads, list->quads.count + 1, error) ||
        !vec_reserve(batches, count, error))
        return false;
    const uint32_t *order = order_by_z(list->batches.items, count, list->order.items);
    for (size_t i = 0; i < count; i++) {
        Batch batch = list->batches.items[order[i]];
        if (batch.count)
            memcpy(quads->items + quads->count, list->quads.items + batch.first, batch.count * sizeof(Quad));
        batch.first = (uint32_t)quads->count;
        quads->count += batch.count;
        batches->items[batches->count++] = batch;
    }
    Quads unsorted_quads = list->quads;
    Batches unsorted_batches = list->batches;
    list->quads = *quads;
    list->batches = *batches;
    *quads = unsorted_quads;
    *batches = unsorted_batches;
    return true;
}

static bool can_join(const DrawList *list, const Batch *a, const Batch *b) {
    if (!batch_has_quads(a) || !batch_has_quads(b) || !same_depth(a, b) || a->blend != b->blend ||
        a->shader != b->shader ||
        (a->canvas && b->canvas && (a->canvas != b->canvas || a->shrinks_canvas != b->shrinks_canvas)))
        return false;
    if (!a->shader)
        return true;
    const UniformValue *values = list->values.items;
    size_t size = a->shader->values.count * sizeof *values;
    return !a->shader->reads_uv &&
           (!size || same_bytes(values + a->first_value, values + b->first_value, size));
}

bool list_finish(DrawList *list, Error *error) {
    bool in_order = true;
    for (size_t i = 0; i < list->batches.count; i++) {
        Batch *batch = &list->batches.items[i];
        bool is_last = i + 1 == list->batches.count;
        batch->count = (is_last ? (uint32_t)list->quads.count : batch[1].first) - batch->first;
        in_order = in_order && (is_last || batch->z <= batch[1].z);
    }
    uint32_t mesh_end = (uint32_t)list->meshes.count;
    for (size_t i = list->batches.count; mesh_end && i-- > 0;) {
        Batch *batch = &list->batches.items[i];
        if (batch->is_meshes) {
            batch->mesh_count = mesh_end - batch->first_mesh;
            mesh_end = batch->first_mesh;
        }
    }
    if (!in_order && !sort_by_z(list, error))
        return false;

    size_t kept = 0;
    Batch *batches = list->batches.items;
    for (size_t i = 0; i < list->batches.count; i++) {
        if (kept && can_join(list, &batches[kept - 1], &batches[i])) {
            batches[kept - 1].count += batches[i].count;
            if (batches[i].canvas) {
                batches[kept - 1].canvas = batches[i].canvas;
                batches[kept - 1].shrinks_canvas = batches[i].shrinks_canvas;
            }
        } else if (batches[i].count || !batch_has_quads(&batches[i])) {
            batches[kept++] = batches[i];
        }
    }
    list->batches.count = kept;
    return true;
}

void list_clear(DrawList *list) {
    list->quads.count = list->table.count = list->batches.count = list->values.count = list->meshes.count = 0;
    list->flags = 0;
    list->is_transient = false;
}

void list_free(DrawList *list) {
    vec_free(&list->quads);
    vec_free(&list->table);
    vec_free(&list->batches);
    vec_free(&list->values);
    vec_free(&list->meshes);
    vec_free(&list->spare_quads);
    vec_free(&list->spare_batches);
    vec_free(&list->order);
}

size_t list_used_size(const DrawList *list) {
    return list->quads.count * sizeof(Quad) + list->table.count * sizeof(Texel) +
           list->batches.count * sizeof(Batch) + list->values.count * sizeof(UniformValue) +
           list->meshes.count * sizeof(MeshInstance);
}

size_t list_allocated_size(const DrawList *list) {
    return (list->quads.capacity + list->spare_quads.capacity) * sizeof(Quad) +
           list->table.capacity * sizeof(Texel) +
           (list->batches.capacity + list->spare_batches.capacity) * sizeof(Batch) +
           list->values.capacity * sizeof(UniformValue) + list->meshes.capacity * sizeof(MeshInstance);
}
