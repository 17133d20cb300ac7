/* Where each character of one line lies. */
#pragma once

#include "text/layout/layout.h"

typedef struct {
    uint32_t start;
    float left, right;
    float caret;         /* the caret before it */
    uint32_t run, glyph; /* its widest glyph, which may be a ligature */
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
