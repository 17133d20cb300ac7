#include "render/recording/snapshot.h"

CaptureMark capture_mark(const Renderer *renderer) {
    const DrawList *list = &renderer->list;
    return (CaptureMark){list_mark(list), list->batches.count, list->values.count, list->meshes.count,
                         renderer->batch_z};
}

void capture_rewind(Renderer *renderer, const CaptureMark *mark) {
    list_rewind(&renderer->list, mark->end);
    renderer->list.batches.count = mark->batch_count;
    renderer->list.values.count = mark->value_count;
    renderer->list.meshes.count = mark->mesh_count;
    renderer->batch_z = mark->batch_z;
}

/* Copies quads, and moves their table indices by `texels`, which may wrap around to move them down. */
static void copy_renumbered(Quad *to, const Quad *from, size_t count, size_t texels) {
    FourWords *out = (FourWords *)to, added = {0, 0, 0, (uint32_t)texels << QUAD_ENTRY_SHIFT};
    const FourWords *in = (const FourWords *)from;
    UNROLLED for (size_t i = 0; i < count; i++) out[i] = in[i] + added;
}

static bool capture_runs(Snapshot *snapshot, const DrawList *list, const CaptureMark *mark, Error *error) {
    size_t start = mark->end.quad_count;
    snapshot->runs.count = 0;
    /* The batch that was open at the mark may have gone on. */
    for (size_t i = mark->batch_count - (mark->batch_count > 0); i < list->batches.count; i++) {
        const Batch *batch = &list->batches.items[i];
        size_t end = i + 1 < list->batches.count ? batch[1].first : list->quads.count;
        if (i >= mark->batch_count && batch->static_batch)
            return false;
        if (end == start)
            continue;
        SnapshotRun *last = snapshot->runs.count ? &snapshot->runs.items[snapshot->runs.count - 1] : NULL;
        if (last && last->z == batch->z && last->blend == batch->blend)
            last->count += (uint32_t)(end - start);
        else if (!vec_push(&snapshot->runs, error,
                           (SnapshotRun){(uint32_t)(end - start), batch->z, batch->blend}))
            return false;
        start = end;
    }
    return true;
}

bool snapshot_capture(Snapshot *snapshot, const Renderer *renderer, const CaptureMark *mark) {
    const DrawList *list = &renderer->list;
    size_t quad_count = list->quads.count - mark->end.quad_count,
           table_count = list->table.count - mark->end.table_count;
    Error ignored; /* without a snapshot, the calls are played again */
    snapshot_forget(snapshot);
    if (list->meshes.count > mark->mesh_count || !capture_runs(snapshot, list, mark, &ignored) ||
        !vec_reserve(&snapshot->quads, quad_count, &ignored) ||
        !vec_reserve(&snapshot->table, table_count, &ignored))
        return false;
    if (quad_count) {
        copy_renumbered(snapshot->quads.items, list->quads.items + mark->end.quad_count, quad_count,
                        0 - mark->end.table_count);
        memcpy(snapshot->table.items, list->table.items + mark->end.table_count, table_count * sizeof(Texel));
        snapshot->quads.count = quad_count;
        snapshot->table.count = table_count;
    }
    snapshot->flags = list->flags & QUAD_FLAGS;
    snapshot->generation = renderer->atlas.generation;
    return true;
}

bool snapshot_is_current(Snapshot *snapshot, const Atlas *atlas) {
    if (UNLIKELY(snapshot->generation != atlas->generation) &&
        !atlas_holds(atlas, snapshot->quads.items, snapshot->quads.count, snapshot->generation))
        return false;
    snapshot->generation = atlas->generation;
    return true;
}

Rect snapshot_bounds(const Snapshot *snapshot) {
    Rect bounds = {0};
    for (size_t i = 0; i < snapshot->quads.count; i++)
        bounds = rect_union(bounds, quad_device_bounds(&snapshot->quads.items[i], snapshot->table.items));
    return bounds;
}

static void move_paints(Texel *from, const Texel *end, Point shift) {
    for (Paint *paint = (Paint *)from; paint < (const Paint *)end; paint++) {
        paint->x += shift.x;
        paint->y += shift.y;
    }
}

/* Free quads lie in the table in the order of their quads, and all that lies between them is paints. */
static void move_table(const Snapshot *snapshot, Texel *table, Point shift) {
    Texel *next = table;
    for (size_t i = 0; snapshot->flags & QUAD_FREE && i < snapshot->quads.count; i++) {
        uint32_t tag = snapshot->quads.items[i].tag;
        if (!(tag & QUAD_FREE))
            continue;
        FreeQuad *free_quad = (FreeQuad *)(table + (tag >> QUAD_ENTRY_SHIFT));
        move_paints(next, (Texel *)free_quad, shift);
        for (int corner = 0; corner < 4; corner++) {
            free_quad->x[corner] += shift.x * free_quad->w[corner];
            free_quad->y[corner] += shift.y * free_quad->w[corner];
        }
        next = (Texel *)(free_quad + 1);
    }
    move_paints(next, table + snapshot->table.count, shift);
}

/* Opens a batch with the run's blend mode, which may not be the stack's. */
static NEVER_INLINE bool start_run(Renderer *renderer, const SnapshotRun *run, Error *error) {
    Batch *batch = renderer_start_batch(renderer, run->z, &IDENTITY_TRANSFORM, EVERYWHERE, error);
    if (batch && batch->blend != run->blend) {
        batch->blend = run->blend;
        renderer_close_batch(renderer);
    }
    return batch;
}

bool snapshot_append(const Snapshot *snapshot, Renderer *renderer, Point shift, Error *error) {
    DrawList *list = &renderer->list;
    if (!snapshot->quads.count)
        return true;
    size_t first_entry = list->table.count, table_size = snapshot->table.count * sizeof(Texel);
    uint32_t tag;
    Texel *table = list_open_entry(list, table_size, &tag, error);
    if (!table || !vec_reserve(&list->quads, snapshot->quads.count, error))
        return false;
    memcpy(table, snapshot->table.items, table_size);
    if (shift.x != 0 || shift.y != 0)
        move_table(snapshot, table, shift);
    list->flags |= snapshot->flags;
    const Quad *quads = snapshot->quads.items;
    for (const SnapshotRun *run = snapshot->runs.items; run < snapshot->runs.items + snapshot->runs.count;
         run++) {
        if ((renderer->batch_z != run->z || renderer->stack.top.blend != run->blend) &&
            !start_run(renderer, run, error))
            return false;
        copy_renumbered(list->quads.items + list->quads.count, quads, run->count, first_entry);
        list->quads.count += run->count;
        quads += run->count;
    }
    return true;
}

bool snapshot_draw_static(Snapshot *snapshot, Renderer *renderer, Point shift, Error *error) {
    if (!snapshot->on_gpu) {
        Records records = {snapshot->quads.items, snapshot->table.items, snapshot->quads.count,
                           snapshot->table.count, snapshot->flags};
        snapshot->on_gpu = static_batch_create(&renderer->resources, &records, NULL, error);
        if (!snapshot->on_gpu)
            return false;
        resource_retain(&snapshot->on_gpu->resource);
    }
    return renderer_draw_static(renderer, snapshot->on_gpu, shift, snapshot->runs.items->z, error);
}

void snapshot_forget(Snapshot *snapshot) {
    if (snapshot->on_gpu)
        resource_release(&snapshot->on_gpu->resource);
    snapshot->on_gpu = NULL;
    snapshot->state = SNAPSHOT_EMPTY;
    snapshot->state_serial = 0;
    snapshot->quads.count = snapshot->table.count = snapshot->uses = 0;
}

void snapshot_free(Snapshot *snapshot) {
    snapshot_forget(snapshot);
    vec_free(&snapshot->quads);
    vec_free(&snapshot->table);
    vec_free(&snapshot->runs);
}

size_t snapshot_size(const Snapshot *snapshot) {
    size_t copy = snapshot->quads.capacity * sizeof(Quad) + snapshot->table.capacity * sizeof(Texel);
    /* A static batch holds them once more in memory, and once on the GPU. */
    return (snapshot->on_gpu ? 3 : 1) * copy + snapshot->runs.capacity * sizeof(SnapshotRun);
}
