#include "text/edit/cells.h"

#include "text/layout/search.h"
#include "text/shape/shaper.h"
#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

enum { MOST_LIGATURE_CARETS = 16 };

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
        if (run->is_annotation)
            break;
        double pen = run->x;
        for (uint32_t i = run->first_glyph; i < run->first_glyph + run->glyph_count; i++) {
            const Glyph *glyph = &layout->glyphs[i];
            float from = (float)pen, to = (float)(pen += glyph->advance);
            if (glyph->cluster >= line->end_byte) /* an ellipsis */
                continue;
            Cell *cell = &cells->items[cell_at(cells, glyph->cluster)];
            if (!cell->has_glyph || glyph->advance > layout->glyphs[cell->glyph].advance) {
                cell->run = r;
                cell->glyph = i;
            }
            cover(cell, from, to, run->level);
            cover(&whole, from, to, line->level);
        }
    }
    return whole;
}

static bool takes_room(const Cell *cell, const Content *content) {
    return cell->has_glyph || !is_invisible(utf8_at(content->text, cell->start, content->length));
}

/* Writes where the font puts the carets between the `shares` characters of the ligature that fills `room`,
 * from the left. False if it does not say. */
static bool find_font_carets(const Layout *layout, const Cell *room, uint32_t shares, float *carets) {
    if (shares < 2 || !room->has_glyph)
        return false;
    const Run *run = &layout->runs[room->run];
    const Glyph *glyph = &layout->glyphs[room->glyph];
    if (!run->source || run->is_upright ||
        shaper_ligature_carets(run->source, glyph->id, run->level & 1, carets, MOST_LIGATURE_CARETS) !=
            shares - 1)
        return false;
    float floor = room->left;
    for (uint32_t i = 0; i < shares - 1; floor = carets[i++]) {
        carets[i] = run->x + glyph->x + carets[i] * run->size;
        if (carets[i] <= floor || carets[i] >= room->right)
            return false;
    }
    return true;
}

/* Shares the first cell's room among the visible characters of a ligature: as the font says, or else evenly.
 */
static void share(Cell *first, const Cell *end, Cell room, const Layout *layout, const Content *content) {
    uint32_t shares = 0, given = 0;
    for (const Cell *cell = first; cell < end; cell++)
        shares += takes_room(cell, content);
    float carets[MOST_LIGATURE_CARETS];
    bool has_carets = find_font_carets(layout, &room, shares, carets);
    float start = leading_edge(&room), length = trailing_edge(&room) - start, from = start;
    for (Cell *cell = first; cell < end; cell++) {
        given += takes_room(cell, content);
        float to = given == shares ? trailing_edge(&room)
                   : has_carets    ? carets[room.level & 1 ? shares - 1 - given : given - 1]
                                   : start + length * (float)given / (float)shares;
        *cell = (Cell){cell->start, min_float(from, to), max_float(from, to), .level = room.level,
                       .has_glyph = cell->has_glyph};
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
    before.has_glyph = false;
    before.left = before.right = leading_edge(&whole);
    end->left = end->right = trailing_edge(&whole);
    end->level = line->level;

    for (Cell *first = cells->items, *after; first < end; first = after) {
        /* Some fonts draw a ligature as one glyph with all of its advance, and others with none. */
        for (after = first + 1; after < end && after->left == after->right;)
            after++;
        share(first, after, first->has_glyph ? *first : before, layout, content);
    }
    for (Cell *cell = cells->items; cell <= end; before = *cell++)
        cell->caret = before.level < cell->level ? trailing_edge(&before) : leading_edge(cell);
    return true;
}
