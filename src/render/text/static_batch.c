/* Keeps the visible lines of a large Text on the GPU. */
#include "render/text/text_job.h"

static StaticBatch *make_static_batch(const TextJob *job, QuadSet set, const CacheKey *key) {
    DrawList *list = &job->renderer->static_list;
    const Stack open = {.top.visible = EVERYWHERE};
    /* About the cull rectangle's corner, so that the numbers stay small however far the text has scrolled. */
    Placement placement;
    place_plainly(&placement, job->placement.scale, -job->options.cull.left, -job->options.cull.top);
    list_clear(list);
    if (!emit_quad_set(list, &open, &placement, set, &job->colors, job->error))
        return NULL;
    job->renderer->atlas.overflowed |= list->table.count > job->renderer->backend->max_table_size;
    Records records = list_records(list);
    return static_batch_create(&job->renderer->resources, &records, key, job->error);
}

bool draw_static_batch(TextJob *job, const CacheKey *quads_key) {
    Renderer *renderer = job->renderer;
    struct {
        Ink ink;
        float opacity;
    } colors = {*job->colors.ink, job->colors.opacity};
    CacheKey key = cache_key(quads_key->head, quads_key->head_size, &colors, sizeof colors);
    StaticBatch *batch = resource_find(&renderer->resources, &key);
    if (!batch || (batch->generation != renderer->atlas.generation &&
                   !atlas_holds(&renderer->atlas, batch->records.quads, batch->records.quad_count,
                                batch->generation))) {
        QuadSet set;
        if (!find_or_build_quads(job, quads_key, &set))
            return false;
        batch = make_static_batch(job, set, &key);
        if (!batch)
            return false;
    }
    batch->generation = renderer->atlas.generation;
    Transform view =
        transform_translated(job->placement.transform, job->options.cull.left, job->options.cull.top);
    return !batch->records.quad_count ||
           renderer_draw_static(renderer, batch, (Point){view.x, view.y}, job->request->paint->z, job->error);
}
