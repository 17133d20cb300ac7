#include "render/flush.h"

typedef struct {
    Backend *backend;
    const BackendPath *path;
    const DrawList *list;
    Atlas *atlas;
    Error *error;
} Flush;

static void upload_changes(const Flush *flush, PageFormat format, size_t index, Page *page) {
    for (size_t i = 0; page->is_dirty && i < page->shelves.count; i++) {
        Shelf *shelf = &page->shelves.items[i];
        Area area = {shelf->uploaded, shelf->top, shelf->used - shelf->uploaded, shelf->height};
        if (!area.width)
            continue;
        flush->path->upload(flush->backend, format, index, &page->pixels, area);
        flush->backend->stats.bytes_uploaded +=
            (size_t)area.width * (size_t)area.height * (size_t)format_channels(format);
        shelf->uploaded = shelf->used;
    }
    page->is_dirty = false;
}

static bool make_room(const Flush *flush) {
    const Atlas *atlas = flush->atlas;
    size_t *capacities = flush->backend->page_capacity;
    for (PageFormat format = 0; format < FORMAT_COUNT; format++) {
        size_t capacity = atlas_capacity(atlas, format);
        if ((atlas->overflowed ? capacity : atlas->pages[format].count) <= capacities[format])
            continue;
        if (!flush->path->grow_pages(flush->backend, format, capacity, flush->error))
            return false;
        capacities[format] = capacity;
    }
    return true;
}

static bool submit(const Flush *flush, const DrawList *list) {
    Records records = list_records(list);
    return !records.quad_count || flush->path->submit(flush->backend, &records, flush->error);
}

static bool draw_batch(const Flush *flush, const Batch *batch) {
    const DrawList *list = flush->list;
    if (batch->static_batch)
        return flush->path->draw_static(flush->backend, batch, flush->error);
    if (batch->is_meshes)
        return flush->path->draw_meshes(flush->backend, batch, list->meshes.items + batch->first_mesh,
                                        flush->error);
    const UniformValue *values =
        batch->shader && list->values.count ? list->values.items + batch->first_value : NULL;
    return !batch->count || flush->path->draw_quads(flush->backend, batch, values, flush->error);
}

static bool draw_at_once(const Flush *flush) {
    for (PageFormat format = 0; format < FORMAT_COUNT; format++)
        for (size_t i = 0; i < flush->atlas->pages[format].count; i++)
            upload_changes(flush, format, i, &flush->atlas->pages[format].items[i].page);
    bool is_well = submit(flush, flush->list);
    for (size_t i = 0; is_well && i < flush->list->batches.count; i++)
        is_well = draw_batch(flush, &flush->list->batches.items[i]);
    return is_well;
}

/* After an overflow, the quads' texels are gathered onto the first page of each format, which is drawn and
 * emptied each time that it fills. */
typedef struct {
    Page pages[FORMAT_COUNT];
    DrawList list;
} Pass;

static bool draw_pass(const Flush *flush, Pass *pass, Batch batch) {
    for (PageFormat format = 0; format < FORMAT_COUNT; format++) {
        if (flush->backend->page_capacity[format])
            upload_changes(flush, format, 0, &pass->pages[format]);
        page_empty(&pass->pages[format]);
    }
    batch.first = 0;
    batch.count = (uint32_t)pass->list.quads.count;
    bool has_drawn = submit(flush, &pass->list) && draw_batch(flush, &batch);
    list_clear(&pass->list);
    return has_drawn;
}

static bool gather(const Flush *flush, Pass *pass, const Batch *batch, Quad quad, const Texel *table) {
    if (pass->list.table.count + sizeof(FreeQuad) / sizeof(Texel) > pass->list.table_limit &&
        !draw_pass(flush, pass, *batch))
        return false;
    if (quad_uses_atlas(&quad)) {
        Page *page = &pass->pages[quad_format(&quad)];
        Area to;
        while (!page_reserve(page, quad.width, quad.height, &to))
            if (!draw_pass(flush, pass, *batch))
                return false;
        page_write(page, to, atlas_pixels(flush->atlas, &quad), quad_u(&quad), quad_v(&quad), true);
        quad.place = place_of(to.x, to.y, 0);
    }
    const Texel *entry = table + (quad.tag >> QUAD_ENTRY_SHIFT);
    uint32_t tag;
    quad.tag &= QUAD_FLAGS;
    return list_add_entry(&pass->list, entry, quad.tag & QUAD_FREE ? sizeof(FreeQuad) : sizeof(Paint), &tag,
                          flush->error) &&
           list_add_quads(&pass->list, &quad, 1, tag, quad.tag, flush->error);
}

static bool draw_batch_in_passes(const Flush *flush, Pass *pass, Batch batch) {
    Records records = list_records(flush->list);
    if (batch.static_batch) {
        records = batch.static_batch->records;
        batch.static_batch = NULL;
        batch.first = 0;
        batch.count = (uint32_t)records.quad_count;
    }
    for (uint32_t i = batch.first; i < batch.first + batch.count; i++)
        if (!gather(flush, pass, &batch, records.quads[i], records.table))
            return false;
    return draw_pass(flush, pass, batch);
}

static bool draw_in_passes(const Flush *flush) {
    Pass pass = {.list.table_limit = flush->backend->max_table_size};
    int size = flush->atlas->page_size;
    bool is_well = page_create(&pass.pages[FORMAT_COVERAGE], size, FORMAT_COVERAGE, flush->error) &&
                   page_create(&pass.pages[FORMAT_COLOR], size, FORMAT_COLOR, flush->error);
    for (size_t i = 0; is_well && i < flush->list->batches.count; i++)
        is_well = draw_batch_in_passes(flush, &pass, flush->list->batches.items[i]);
    page_free(&pass.pages[FORMAT_COVERAGE]);
    page_free(&pass.pages[FORMAT_COLOR]);
    list_free(&pass.list);
    return is_well;
}

bool flush_list(Backend *backend, const BackendPath *path, DrawList *list, Atlas *atlas, Error *error) {
    /* GL 3.2 promises a table for only 8,192 calls; passes draw any number. */
    atlas->overflowed |= list->table.count > backend->max_table_size;
    Flush flush = {backend, path, list, atlas, error};
    return list_finish(list, error) && make_room(&flush) &&
           (atlas->overflowed ? draw_in_passes(&flush) : draw_at_once(&flush));
}
