/* Where each character of one line lies. */
#pragma once

#include "text/layout/layout.h"

typedef struct {
    uint32_t start;
    float left, right;
    float caret; /* before it */
    uint8_t level;
    bool has_glyph;
} Cell;

/* In logical order. After the characters comes a cell with only a `start` and a `caret`: the line's end. */
typedef Vec(Cell) Cells;

/* `characters` is the content's list from layout_characters. */
bool cells_of_line(Cells *cells, const Layout *layout, const Line *line, const Content *content,
                   const uint32_t *characters, uint32_t character_count, Error *error);

/* The last cell that does not start after `offset`. */
size_t cell_at(const Cells *cells, uint32_t offset);

/* Of `count` items that each begin with an offset, and rise from one that is not above `offset`: the last
 * such. */
static inline size_t last_not_after(const void *items, size_t item_size, size_t count, uint32_t offset) {
    size_t low = 0;
    while (count > 1) {
        size_t half = count / 2;
        if (*(const uint32_t *)((const char *)items + (low + half) * item_size) <= offset)
            low += half;
        count -= half;
    }
    return low;
}
