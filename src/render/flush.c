#include "render/flush.h"

static void upload_news(Backend *backend, PageFormat format, size_t index, Page *page) {
    for (size_t i = 0; page->has_news && i < page->shelves.count; i++) {
        Shelf *shelf = &page->shelves.items[i];
        Area area = {shelf->uploaded, shelf->top, shelf->used - shelf->uploaded, shelf->height};
        if (!area.width)
            continue;
        backend->path->upload(backend, format, index, &page->pixels, area);
        backend->stats.bytes_uploaded +=
            (size_t)area.width * (size_t)area.height * (size_t)format_channels(format);
        shelf->uploaded = shelf->used;
    }
    page->has_news = false;
}

static bool make_room(Backend *backend, const Atlas *atlas, Error *error) {
    for (PageFormat format = 0; format < FORMAT_COUNT; format++) {
        size_t capacity = atlas_capacity(atlas, format);
        if (atlas->overflowed ? capacity <= backend->page_capacity[format]
                              : atlas->pages[format].count <= backend->page_capacity[format])
            continue;
        if (!backend->path->grow_pages(backend, format, capacity, error))
            return false;
        backend->page_capacity[format] = capacity;
    }
    return true;
}

static Records records_of(const DrawList *list) {
    return (Records){list->quads.items, list->table.items, list->quads.count, list->table.count, list->flags};
}

static bool draw_batch(Backend *backend, const DrawList *list, const Batch *batch, Error *error) {
    const UniformValue *values =
        batch->shader && list->values.count ? list->values.items + batch->first_value : NULL;
    return backend->path->draw(backend, batch, values, error);
}

static bool draw_at_once(Backend *backend, const DrawList *list, Atlas *atlas, Error *error) {
    for (PageFormat format = 0; format < FORMAT_COUNT; format++)
        for (size_t i = 0; i < atlas->pages[format].count; i++)
            upload_news(backend, format, i, &atlas->pages[format].items[i].page);
    Records records = records_of(list);
    if (records.quad_count)
        backend->path->submit(backend, &records);
    for (size_t i = 0; i < list->batches.count; i++)
        if (!draw_batch(backend, list, &list->batches.items[i], error))
            return false;
    return true;
}

/* After an overflow: the quads' texels are gathered onto the first page of each format, which is drawn and
 * emptied each time that it fills. */
typedef struct {
    Backend *backend;
    const DrawList *list;
    const Atlas *atlas;
    Page pages[FORMAT_COUNT];
    DrawList pass;
} Passes;

static bool draw_pass(Passes *passes, Batch batch, Error *error) {
    for (PageFormat format = 0; format < FORMAT_COUNT; format++) {
        if (passes->backend->page_capacity[format])
            upload_news(passes->backend, format, 0, &passes->pages[format]);
        page_empty(&passes->pages[format]);
    }
    Records records = records_of(&passes->pass);
    batch.first = 0;
    batch.count = (uint32_t)records.quad_count;
    if (records.quad_count)
        passes->backend->path->submit(passes->backend, &records);
    bool has_drawn =
        !(batch.count || batch.retained) || draw_batch(passes->backend, passes->list, &batch, error);
    list_clear(&passes->pass);
    return has_drawn;
}

static bool gather(Passes *passes, const Batch *batch, Quad quad, const Texel *table, Error *error) {
    if (quad_uses_atlas(&quad)) {
        Page *page = &passes->pages[quad_format(&quad)];
        Area to;
        while (!page_reserve(page, quad.width, quad.height, &to))
            if (!draw_pass(passes, *batch, error))
                return false;
        page_write(page, to, atlas_pixels(passes->atlas, &quad), quad_u(&quad), quad_v(&quad), true);
        quad.place = place_of(to.x, to.y, 0);
    }
    const Texel *entry = table + (quad.tag >> QUAD_ENTRY_SHIFT);
    uint32_t tag;
    quad.tag &= QUAD_FLAGS;
    return list_add_entry(&passes->pass, entry, quad.tag & QUAD_FREE ? sizeof(FreeQuad) : sizeof(Paint), &tag,
                          error) &&
           list_add_quads(&passes->pass, &quad, 1, tag, quad.tag, error);
}

static bool draw_batch_in_passes(Passes *passes, Batch batch, Error *error) {
    Records records = records_of(passes->list);
    if (batch.retained && batch.retained->kind == RESOURCE_STATIC_BATCH) {
        const StaticBatch *kept = (const StaticBatch *)batch.retained;
        records = (Records){.quads = kept->quads, .table = kept->table};
        batch.retained = NULL;
        batch.first = 0;
        batch.count = kept->quad_count;
    }
    for (uint32_t i = batch.first; i < batch.first + batch.count; i++) {
        bool is_full = passes->pass.table.count + sizeof(FreeQuad) / sizeof(Texel) > passes->pass.table_limit;
        if ((is_full && !draw_pass(passes, batch, error)) ||
            !gather(passes, &batch, records.quads[i], records.table, error))
            return false;
    }
    return draw_pass(passes, batch, error);
}

static bool draw_in_passes(Backend *backend, const DrawList *list, const Atlas *atlas, Error *error) {
    Passes passes = {
        .backend = backend, .list = list, .atlas = atlas, .pass.table_limit = backend->max_table_size};
    bool is_well = page_create(&passes.pages[FORMAT_COVERAGE], atlas->page_size, FORMAT_COVERAGE, error) &&
                   page_create(&passes.pages[FORMAT_COLOR], atlas->page_size, FORMAT_COLOR, error);
    for (size_t i = 0; is_well && i < list->batches.count; i++)
        is_well = draw_batch_in_passes(&passes, list->batches.items[i], error);
    page_free(&passes.pages[FORMAT_COVERAGE]);
    page_free(&passes.pages[FORMAT_COLOR]);
    list_free(&passes.pass);
    return is_well;
}

bool flush_list(Backend *backend, DrawList *list, Atlas *atlas, Error *error) {
    if (!list_finish(list, error) || !make_room(backend, atlas, error))
        return false;
    return atlas->overflowed ? draw_in_passes(backend, list, atlas, error)
                             : draw_at_once(backend, list, atlas, error);
}
