/* One page of the atlas, in memory, packed in shelves. */
#pragma once

#include "base/vec.h"
#include "image/bitmap.h"

typedef enum { FORMAT_COVERAGE, FORMAT_COLOR, FORMAT_COUNT } PageFormat;

/* Each picture has a gutter of its own this wide, so that filtering never reaches a neighbour. */
enum { GUTTER = 1 };

typedef struct {
    int x, y, width, height;
} Area;

typedef struct {
    int top, height;
    int used, uploaded; /* widths */
} Shelf;

typedef struct {
    Bitmap pixels;
    Vec(Shelf) shelves;
    bool is_dirty; /* some shelf is not all uploaded */
} Page;

static inline int format_channels(PageFormat format) {
    return format == FORMAT_COLOR ? 4 : 1;
}

/* The longest side of a picture that fits on an empty page, beside its white corner. */
int page_largest_picture(int page_size);

bool page_create(Page *page, int size, PageFormat format, Error *error);
void page_free(Page *page);
/* Leaves only the white corner. */
void page_empty(Page *page);

/* Finds room for a picture and its gutter, and gives the picture's own area. False if there is none. */
bool page_reserve(Page *page, int width, int height, Area *area);

/* Fills `to` and its gutter from the bitmap at (x, y). Past the bitmap's edge the gutter repeats the edge if
 * `tight`, and is otherwise transparent. */
void page_write(Page *page, Area to, const Bitmap *from, int x, int y, bool tight);
