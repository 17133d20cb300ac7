#include "render/atlas/page.h"

#include "render/list/primitives.h"

#include <string.h>

/* Shelves come in heights that are multiples of this, so that glyphs of nearly one size share them. */
enum { SHELF_STEP = 4 };

int page_largest_picture(int page_size) {
    return page_size - SHELF_STEP - 2 * GUTTER;
}

bool page_create(Page *page, int size, PageFormat format, Error *error) {
    *page = (Page){0};
    if (!vec_reserve(&page->shelves, size / SHELF_STEP, error) ||
        !bitmap_create(&page->pixels, size, size, format_channels(format), error)) {
        page_free(page);
        return false;
    }
    for (int y = 0; y < WHITE_SIZE; y++)
        memset(bitmap_at(&page->pixels, 0, y), 255, (size_t)WHITE_SIZE * (size_t)page->pixels.channels);
    page_empty(page);
    return true;
}

void page_free(Page *page) {
    bitmap_free(&page->pixels);
    vec_free(&page->shelves);
}

void page_empty(Page *page) {
    page->shelves.items[0] = (Shelf){.height = SHELF_STEP, .used = 2 * WHITE_SIZE};
    page->shelves.count = 1;
    page->is_dirty = true;
}

bool page_reserve(Page *page, int width, int height, Area *area) {
    int size = page->pixels.width, room = width + 2 * GUTTER;
    int shelf_height = (height + 2 * GUTTER + SHELF_STEP - 1) / SHELF_STEP * SHELF_STEP;
    Shelf *first = page->shelves.items, *last = first + page->shelves.count - 1, *best = NULL;
    for (Shelf *shelf = last; shelf > first; shelf--)
        if (shelf->height >= shelf_height && shelf->used + room <= size &&
            (!best || shelf->height < best->height))
            best = shelf;
    int free_top = last->top + last->height;
    if ((!best || best->height > shelf_height + shelf_height / 4) && free_top + shelf_height <= size) {
        best = &page->shelves.items[page->shelves.count++];
        *best = (Shelf){.top = free_top, .height = shelf_height};
    }
    if (!best)
        return false;
    *area = (Area){best->used + GUTTER, best->top + GUTTER, width, height};
    best->used += room;
    page->is_dirty = true;
    return true;
}

void page_write(Page *page, Area to, const Bitmap *from, int x, int y, bool tight) {
    size_t pixel = (size_t)from->channels, row_size = (size_t)to.width * pixel;
    for (int row = -GUTTER; row < to.height + GUTTER; row++) {
        uint8_t *out = bitmap_at(&page->pixels, to.x, to.y + row);
        if (!tight)
            memset(out - pixel, 0, row_size + 2 * pixel);
        if (!tight && (row < 0 || row == to.height))
            continue;
        int from_row = max_int(0, min_int(y + row, from->height - 1));
        memcpy(out, bitmap_at(from, x, from_row), row_size);
        if (tight) {
            memcpy(out - pixel, bitmap_at(from, max_int(x - 1, 0), from_row), pixel);
            memcpy(out + row_size, bitmap_at(from, min_int(x + to.width, from->width - 1), from_row), pixel);
        }
    }
}
