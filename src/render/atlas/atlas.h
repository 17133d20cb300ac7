/* The pages that all fonts, sizes and images share. It knows no GL: a flush uploads what is new.
 *
 * When a pool is full, its least recently used page that no pending quad still needs is emptied. If all
 * are needed the atlas overflows: it grows in memory alone, the flush draws it in passes, and then it
 * starts afresh. So the picture never depends on the budget. */
#pragma once

#include "render/atlas/page.h"
#include "render/list/list.h"

typedef enum { POOL_COVERAGE, POOL_COLOR, POOL_IMAGES, POOL_COUNT } PoolId;

typedef struct {
    Page page;
    PoolId pool;
    uint64_t last_used;  /* on the atlas's clock */
    uint32_t emptied_at; /* the atlas's generation */
} AtlasPage;

typedef struct {
    size_t page_count;
    size_t usual_limit; /* past this, it reuses pages that have gone unused */
    size_t hard_limit;  /* past this, it reuses any page that it can */
    size_t open_page;
} Pool;

typedef struct Atlas Atlas;

struct Atlas {
    int page_size;
    Vec(AtlasPage) pages[FORMAT_COUNT];
    Pool pools[POOL_COUNT];
    uint32_t generation; /* rises whenever a page is emptied */
    uint64_t clock;      /* counts flushes */
    bool overflowed;

    /* Calls atlas_touch on every quad that is waiting to be drawn. */
    void (*touch_pending)(void *owner);
    void *owner;
};

bool atlas_init(Atlas *atlas, size_t budget, int max_texture_size, int max_pages, Error *error);
void atlas_free(Atlas *atlas);

/* Copies the bitmap in, and appends its quads, placed at its `left` and `top`: one, or several tiles if it
 * is larger than a page. `tiles` must be among the pending quads. Images are tight; glyphs are not. */
bool atlas_add(Atlas *atlas, const Bitmap *bitmap, bool is_image, uint32_t flags, Quads *tiles, Error *error);

static inline PageFormat quad_format(const Quad *quad) {
    return quad->tag & QUAD_COLOR ? FORMAT_COLOR : FORMAT_COVERAGE;
}

static inline const Bitmap *atlas_pixels(const Atlas *atlas, const Quad *quad) {
    return &atlas->pages[quad_format(quad)].items[quad_page(quad)].page.pixels;
}

void atlas_touch(Atlas *atlas, const Quad *quads, size_t count);

/* Whether quads that were good at `generation` still are. */
bool atlas_holds(const Atlas *atlas, const Quad *quads, size_t count, uint32_t generation);

/* How many pages of the format the GPU should have room for. */
size_t atlas_capacity(const Atlas *atlas, PageFormat format);
/* The bytes of texture that those take, images aside. */
size_t atlas_glyph_bytes(const Atlas *atlas, const size_t capacities[FORMAT_COUNT]);

/* Called while the flushed quads are still pending. */
void atlas_end_flush(Atlas *atlas);
/* Empties every page. Nothing may be pending. */
void atlas_reset(Atlas *atlas);
