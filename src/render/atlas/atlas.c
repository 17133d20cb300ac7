#include "render/atlas/atlas.h"

enum {
    LARGEST_PAGE = 1024, /* a place has 10 bits for each of u and v, */
    MOST_PAGES = 4096,   /* and 12 for the page */
    SMALLEST_PAGE = 256,
    MOST_OVERFLOW_BYTES = 1 << 30,
    MOST_IMAGE_BYTES = 512 << 20,
    TOUCH_INTERVAL = 8, /* flushes between looks at which pages are in use, once a pool is full */
};

static PageFormat pool_format(PoolId pool) {
    return pool == POOL_COVERAGE ? FORMAT_COVERAGE : FORMAT_COLOR;
}

static size_t page_bytes(const Atlas *atlas, PageFormat format) {
    return (size_t)atlas->page_size * (size_t)atlas->page_size * (size_t)format_channels(format);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool add_page(Atlas *atlas, PoolId id, Error *error) {
    PageFormat format = pool_format(id);
    Pool *pool = &atlas->pools[id];
    size_t count = atlas->pages[format].count;
    bool overflows = pool->page_count >= pool->hard_limit;
    if (count == MOST_PAGES || (overflows && count * page_bytes(atlas, format) >= MOST_OVERFLOW_BYTES))
        return FAIL(
            error,
            "one frame needs more than the limit of %zu MiB of glyphs and images: call flush between them",
            count * page_bytes(atlas, format) >> 20);
    AtlasPage page = {.pool = id, .last_used = atlas->clock, .emptied_at = atlas->generation};
    if (!vec_reserve(&atlas->pages[format], 1, error) ||
        !page_create(&page.page, atlas->page_size, format, error))
        return false;
    atlas->pages[format].items[atlas->pages[format].count++] = page;
    atlas->overflowed |= overflows;
    pool->open_page = count;
    pool->page_count++;
    return true;
}

bool atlas_init(Atlas *atlas, size_t budget, int max_texture_size, int max_pages, Error *error) {
    /* Coverage and colour get half of the budget each, in enough pages that emptying one loses little. */
    atlas->page_size = LARGEST_PAGE;
    while (atlas->page_size > max_texture_size ||
           (atlas->page_size > SMALLEST_PAGE && page_bytes(atlas, FORMAT_COLOR) * 8 > budget))
        atlas->page_size /= 2;
    size_t most = smaller((size_t)max_pages, MOST_PAGES / 2);
    size_t coverage = smaller(budget / 2 / page_bytes(atlas, FORMAT_COVERAGE), most);
    size_t color = smaller(budget / 2 / page_bytes(atlas, FORMAT_COLOR), most / 2);
    size_t images = smaller(MOST_IMAGE_BYTES / page_bytes(atlas, FORMAT_COLOR), most - color);
    atlas->pools[POOL_COVERAGE] = (Pool){.usual_limit = coverage, .hard_limit = coverage};
    atlas->pools[POOL_COLOR] = (Pool){.usual_limit = color, .hard_limit = color};
    atlas->pools[POOL_IMAGES] = (Pool){.usual_limit = smaller(color, images), .hard_limit = images};
    /* Solids sample the first coverage page, so it is always there. */
    return add_page(atlas, POOL_COVERAGE, error);
}

static void drop_pages(Atlas *atlas, PageFormat format, size_t kept) {
    while (atlas->pages[format].count > kept) {
        AtlasPage *page = &atlas->pages[format].items[--atlas->pages[format].count];
        atlas->pools[page->pool].page_count--;
        page_free(&page->page);
    }
}

void atlas_free(Atlas *atlas) {
    for (PageFormat format = 0; format < FORMAT_COUNT; format++) {
        drop_pages(atlas, format, 0);
        vec_free(&atlas->pages[format]);
    }
}

static void reuse_page(Atlas *atlas, PoolId id, size_t index) {
    AtlasPage *page = &atlas->pages[pool_format(id)].items[index];
    page_empty(&page->page);
    page->emptied_at = ++atlas->generation;
    page->last_used = atlas->clock;
    atlas->pools[id].open_page = index;
}

void atlas_reset(Atlas *atlas) {
    drop_pages(atlas, FORMAT_COVERAGE, 1);
    drop_pages(atlas, FORMAT_COLOR, 0);
    reuse_page(atlas, POOL_COVERAGE, 0);
    atlas->overflowed = false;
}

static bool open_next_page(Atlas *atlas, PoolId id, Error *error) {
    const Pool *pool = &atlas->pools[id];
    if (pool->page_count < pool->usual_limit || atlas->overflowed)
        return add_page(atlas, id, error);
    atlas->touch_pending(atlas->owner);
    const AtlasPage *pages = atlas->pages[pool_format(id)].items;
    size_t oldest = pool->open_page;
    for (size_t i = 0; i < atlas->pages[pool_format(id)].count; i++)
        if (pages[i].pool == id && pages[i].last_used < pages[oldest].last_used)
            oldest = i;
    uint64_t idle = atlas->clock - pages[oldest].last_used;
    if (idle <= (pool->page_count < pool->hard_limit ? 2 * TOUCH_INTERVAL : 0))
        return add_page(atlas, id, error);
    reuse_page(atlas, id, oldest);
    return true;
}

static AtlasPage *open_page(const Atlas *atlas, PoolId id) {
    return &atlas->pages[pool_format(id)].items[atlas->pools[id].open_page];
}

static bool add_tile(Atlas *atlas, PoolId id, const Bitmap *bitmap, Area from, uint32_t flags, Quads *tiles,
                     Error *error) {
    const Pool *pool = &atlas->pools[id];
    Area to;
    while (!pool->page_count || !page_reserve(&open_page(atlas, id)->page, from.width, from.height, &to))
        if (!open_next_page(atlas, id, error))
            return false;
    page_write(&open_page(atlas, id)->page, to, bitmap, from.x, from.y, flags & QUAD_TIGHT);
    open_page(atlas, id)->last_used = atlas->clock;
    return vec_push(tiles, error,
                    (Quad){(int16_t)(bitmap->left + from.x), (int16_t)(bitmap->top + from.y),
                           (uint16_t)to.width, (uint16_t)to.height,
                           place_of(to.x, to.y, (uint32_t)pool->open_page), flags});
}

static bool add_tiles(Atlas *atlas, PoolId id, const Bitmap *bitmap, uint32_t flags, Quads *tiles,
                      Error *error) {
    int side = page_largest_picture(atlas->page_size);
    for (int y = 0; y < bitmap->height; y += side) {
        for (int x = 0; x < bitmap->width; x += side) {
            Area from = {x, y, min_int(side, bitmap->width - x), min_int(side, bitmap->height - y)};
            if (!add_tile(atlas, id, bitmap, from, flags, tiles, error))
                return false;
        }
    }
    return true;
}

bool atlas_add(Atlas *atlas, const Bitmap *bitmap, bool is_image, uint32_t flags, Quads *tiles,
               Error *error) {
    if (bitmap->channels == 4)
        flags |= QUAD_COLOR;
    if (is_image)
        return add_tiles(atlas, POOL_IMAGES, bitmap, flags | QUAD_TIGHT, tiles, error);
    PoolId id = flags & QUAD_COLOR ? POOL_COLOR : POOL_COVERAGE;
    if (max_int(bitmap->width, bitmap->height) <= page_largest_picture(atlas->page_size))
        return add_tiles(atlas, id, bitmap, flags, tiles, error);

    /* Tiles must meet exactly, so the fading edge becomes part of the picture. */
    Bitmap padded;
    if (!bitmap_create(&padded, bitmap->width + 2, bitmap->height + 2, bitmap->channels, error))
        return false;
    bitmap_copy(&padded, 1, 1, bitmap, 0, 0, bitmap->width, bitmap->height);
    padded.left = bitmap->left - 1;
    padded.top = bitmap->top - 1;
    bool added = add_tiles(atlas, id, &padded, flags | QUAD_TIGHT, tiles, error);
    bitmap_free(&padded);
    return added;
}

void atlas_touch(Atlas *atlas, const Quad *quads, size_t count) {
    for (const Quad *quad = quads; count--; quad++)
        if (quad_uses_atlas(quad))
            atlas->pages[quad_format(quad)].items[quad_page(quad)].last_used = atlas->clock;
}

bool atlas_holds(const Atlas *atlas, const Quad *quads, size_t count, uint32_t generation) {
    for (const Quad *quad = quads; count--; quad++) {
        PageFormat format = quad_format(quad);
        if (quad_uses_atlas(quad) && (quad_page(quad) >= atlas->pages[format].count ||
                                      atlas->pages[format].items[quad_page(quad)].emptied_at > generation))
            return false;
    }
    return true;
}

size_t atlas_capacity(const Atlas *atlas, PageFormat format) {
    size_t count = atlas->pages[format].count, capacity = count > 0;
    while (capacity < count && !atlas->overflowed)
        capacity *= 2;
    const Pool *pools = atlas->pools;
    if (format == FORMAT_COVERAGE)
        return smaller(capacity, pools[POOL_COVERAGE].hard_limit);
    size_t image_room = smaller(2 * pools[POOL_IMAGES].page_count, pools[POOL_IMAGES].hard_limit);
    return smaller(capacity, pools[POOL_COLOR].hard_limit + image_room);
}

size_t atlas_glyph_bytes(const Atlas *atlas, const size_t capacities[FORMAT_COUNT]) {
    size_t color = capacities[FORMAT_COLOR];
    if (atlas->pools[POOL_IMAGES].page_count)
        color = atlas->pools[POOL_COLOR].page_count;
    return capacities[FORMAT_COVERAGE] * page_bytes(atlas, FORMAT_COVERAGE) +
           smaller(color, atlas->pools[POOL_COLOR].hard_limit) * page_bytes(atlas, FORMAT_COLOR);
}

void atlas_end_flush(Atlas *atlas) {
    bool is_full = false;
    for (PoolId id = 0; id < POOL_COUNT; id++)
        is_full |= atlas->pools[id].page_count >= atlas->pools[id].usual_limit;
    if (is_full && atlas->clock % TOUCH_INTERVAL == 0)
        atlas->touch_pending(atlas->owner);
    atlas->clock++;
}
