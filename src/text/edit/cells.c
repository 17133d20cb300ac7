#include "text/edit/cells.h"

#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

size_t cell_at(const Cells *cells, uint32_t offset) {
    return last_not_after(cells->items, sizeof(Cell), cells->count, offset);
}

static float leading_edge(const Cell *cell) {
    return cell->level & 1 ? cell->right : cell->left;
}

static float trailing_edge(const Cell *cell) {
    return cell->level & 1 ? cell->left : cell->right;
}

static void cover(Cell *cell, float from, float to, uint8_t level) {
    float left = min_float(from, to), right = max_float(from, to);
    cell->left = cell->has_glyph ? min_float(cell->left, left) : left;
    cell->right = cell->has_glyph ? max_float(cell->right, right) : right;
    cell->level = level;
    cell->has_glyph = true;
}

/* Gives each glyph's advance to the first character of its cluster, and returns a cell over all of them. */
static Cell cover_glyphs(Cells *cells, const Layout *layout, const Line *line) {
    float start = line->level & 1 ? line->x + line->width : line->x;
    Cell whole = {.left = start, .right = start, .level = line->level};
    for (uint32_t r = line->first_run; r < line->first_run + line->run_count; r++) {
        const Run *run = &layout->runs[r];
        double pen = run->x;
        for (uint32_t i = run->first_glyph; i < run->first_glyph + run->glyph_count; i++) {
            const Glyph *glyph = &layout->glyphs[i];
            float from = (float)pen, to = (float)(pen += glyph->advance);
            if (glyph->cluster >= line->end_byte) /* an ellipsis */
                continue;
            cover(&cells->items[cell_at(cells, glyph->cluster)], from, to, run->level);
            cover(&whole, from, to, line->level);
        }
    }
    return whole;
}

static bool takes_room(const Cell *cell, const Content *content) {
    return cell->has_glyph || !is_invisible(utf8_at(content->text, cell->start, content->length));
}

/* Shares the first cell's room evenly among the visible characters of a ligature. */
static void share(Cell *first, const Cell *end, Cell room, const Content *content) {
    uint32_t shares = 0, given = 0;
    for (const Cell *cell = first; cell < end; cell++)
        shares += takes_room(cell, content);
    float start = leading_edge(&room), length = trailing_edge(&room) - start, from = start;
    for (Cell *cell = first; cell < end; cell++) {
        given += takes_room(cell, content);
        float to = given == shares ? trailing_edge(&room) : start + length * (float)given / (float)shares;
        *cell = (Cell){cell->start, min_float(from, to), max_float(from, to), 0, room.level, cell->has_glyph};
        from = to;
    }
}

bool cells_of_line(Cells *cells, const Layout *layout, const Line *line, const Content *content,
                   const uint32_t *characters, uint32_t character_count, Error *error) {
    cells->count = 0;
    size_t next = last_not_after(characters, sizeof *characters, character_count + 1, line->first_byte) + 1;
    for (uint32_t at = line->first_byte; at < line->end_byte; at = characters[next++])
        if (!vec_push(cells, error, (Cell){.start = at}))
            return false;
    if (!vec_push(cells, error, (Cell){.start = line->end_byte}))
        return false;

    /* The line's two ends stand as neighbours at the paragraph's level. */
    Cell whole = cover_glyphs(cells, layout, line), before = whole, *end = &cells->items[cells->count - 1];
    before.left = before.right = leading_edge(&whole);
    end->left = end->right = trailing_edge(&whole);
    end->level = line->level;

    for (Cell *first = cells->items, *after; first < end; first = after) {
        for (after = first + 1; after < end && !after->has_glyph;)
            after++;
        share(first, after, first->has_glyph ? *first : before, content);
    }
    for (Cell *cell = cells->items; cell <= end; before = *cell++)
        cell->caret = before.level < cell->level ? trailing_edge(&before) : leading_edge(cell);
    return true;
}
