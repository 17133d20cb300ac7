/* Where a picture's characters are, and which they are. */
#pragma once

#include "font/bitmap/sheet.h"

typedef struct {
    Region region;
    bool inked;
} SheetCell;

/* Row by row. */
typedef struct {
    Vec(SheetCell) all;
    size_t columns; /* 0 in a strip */
} Cells;

/* Fills `spaces` with the cells that may hold the space, by the options alone. Some may be NULL. */
void cells_find_spaces(const Cells *cells, const GridOptions *options, const SheetCell *spaces[2]);

/* Adds a glyph to the sheet for each cell that holds a character. */
bool cells_assign(Sheet *sheet, const Cells *cells, const GridOptions *options, Error *error);
