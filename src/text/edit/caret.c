#include "text/edit/caret.h"

#include "text/layout/search.h"
#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

#include <math.h>

static const Line *line_holding(const Text *text, uint32_t offset) {
    return &text->layout
                .lines[last_not_after(text->layout.lines, sizeof(Line), text->layout.line_count, offset)];
}

static const Line *line_nearest(const Text *text, float y) {
    const Line *line = text->layout.lines;
    for (size_t count = text->layout.line_count; count > 1; count -= count / 2)
        if (line[count / 2].y <= y)
            line += count / 2;
    return line;
}

/* The line `step` after this one, or NULL. */
static const Line *line_beside(const Text *text, const Line *line, int step) {
    ptrdiff_t index = line - text->layout.lines + step;
    return index >= 0 && index < (ptrdiff_t)text->layout.line_count ? line + step : NULL;
}

/* Makes `text->cells` those of the line. */
static bool visit(Text *text, Layouter *layouter, const Line *line, Error *error) {
    if (text->cells_line == line)
        return true;
    text->cells_line = NULL;
    uint32_t count;
    const uint32_t *characters = text_characters(text, layouter, &count, error);
    if (!characters ||
        !cells_of_line(&text->cells, &text->layout, line, &text->content, characters, count, error))
        return false;
    text->cells_line = line;
    return true;
}

/* How many of the visited line's cells have their caret on it: a wrapped line's end is the next one's start.
 */
static size_t stop_count(const Text *text) {
    const Line *next = line_beside(text, text->cells_line, 1);
    return text->cells.count - (next && next->first_byte == text->cells_line->end_byte);
}

static uint32_t nearest_stop(const Text *text, float x) {
    const Cell *cells = text->cells.items, *best = cells;
    for (size_t i = 1, count = stop_count(text); i < count; i++)
        if (fabs((double)cells[i].caret - x) < fabs((double)best->caret - x))
            best = &cells[i];
    return best->start;
}

const Line *text_caret(Text *text, Layouter *layouter, uint32_t offset, float *x, Error *error) {
    if (!visit(text, layouter, line_holding(text, offset), error))
        return NULL;
    *x = text->cells.items[cell_at(&text->cells, offset)].caret;
    return text->cells_line;
}

bool text_hit(Text *text, Layouter *layouter, Point point, uint32_t *offset, Error *error) {
    point = layout_point_in_lines(&text->layout, point);
    if (!visit(text, layouter, line_nearest(text, point.y), error))
        return false;
    *offset = nearest_stop(text, point.x);
    return true;
}

/* Whether `a`'s caret is further along the line, in its paragraph's direction, than `b`'s. */
static bool is_further(const Line *line, const Cell *a, const Cell *b) {
    return a->caret == b->caret ? a > b : (a->caret > b->caret) != (line->level & 1);
}

/* The visited line's stop that is next after `from` on the screen, or its first one; NULL if there is none.
 */
static const Cell *next_stop(const Text *text, const Cell *from, bool forward) {
    const Line *line = text->cells_line;
    const Cell *best = NULL, *end = text->cells.items + stop_count(text);
    for (const Cell *cell = text->cells.items; cell < end; cell++)
        if (cell != from && (!from || is_further(line, cell, from) == forward) &&
            (!best || is_further(line, best, cell) == forward))
            best = cell;
    return best;
}

static bool move_on_screen(Text *text, Layouter *layouter, bool forward, uint32_t *offset, Error *error) {
    const Cell *stop = next_stop(text, &text->cells.items[cell_at(&text->cells, *offset)], forward);
    const Line *beside = line_beside(text, text->cells_line, forward ? 1 : -1);
    if (!stop && beside) {
        if (!visit(text, layouter, beside, error))
            return false;
        stop = next_stop(text, NULL, forward);
    }
    if (stop)
        *offset = stop->start;
    return true;
}

static bool move_across_lines(Text *text, Layouter *layouter, int step, float x, uint32_t *offset,
                              Error *error) {
    if (isnan(x))
        x = text->cells.items[cell_at(&text->cells, *offset)].caret;
    const Line *line = line_beside(text, text->cells_line, step);
    if (line && !visit(text, layouter, line, error))
        return false;
    *offset = line ? nearest_stop(text, x) : step < 0 ? 0 : text->content.length;
    return true;
}

static bool is_word(const Content *content, uint32_t at, uint32_t end) {
    while (at < end) {
        uint32_t c = utf8_next(content->text, &at, end);
        if (!u_isUWhiteSpace((UChar32)c) && !u_ispunct((UChar32)c) && !is_invisible(c))
            return true;
    }
    return false;
}

/* Over one character, or to the far end of the next word. */
static bool move_in_text(Text *text, Layouter *layouter, BreakKind kind, bool forward, uint32_t *offset,
                         Error *error) {
    uint32_t count;
    const uint32_t *breaks = text_breaks(text, layouter, kind, &count, error);
    if (!breaks)
        return false;
    while (forward ? *offset < text->content.length : *offset > 0) {
        const uint32_t *passed = &breaks[last_not_after(breaks, sizeof *breaks, count, *offset - !forward)];
        *offset = passed[forward];
        if (kind == BREAK_CHARACTER || is_word(&text->content, passed[0], passed[1]))
            break;
    }
    return true;
}

/* The arrows of vertical text, as the motions that they are along and across its lines. */
static CaretMotion turned_motion(CaretMotion motion) {
    switch (motion) {
    case MOVE_UP: return MOVE_LEFT;
    case MOVE_DOWN: return MOVE_RIGHT;
    case MOVE_RIGHT: return MOVE_UP;
    case MOVE_LEFT: return MOVE_DOWN;
    default: return motion;
    }
}

bool text_move(Text *text, Layouter *layouter, CaretMotion motion, float aim, uint32_t *offset,
               Error *error) {
    const Line *line = line_holding(text, *offset);
    bool rtl = line->level & 1;
    if (!visit(text, layouter, line, error))
        return false;
    motion = text->layout.is_vertical ? turned_motion(motion) : motion;
    switch (motion) {
    case MOVE_LEFT:
    case MOVE_RIGHT: return move_on_screen(text, layouter, (motion == MOVE_LEFT) == rtl, offset, error);
    case MOVE_PREVIOUS:
    case MOVE_NEXT: return move_in_text(text, layouter, BREAK_CHARACTER, motion == MOVE_NEXT, offset, error);
    case MOVE_WORD_LEFT:
    case MOVE_WORD_RIGHT:
        return move_in_text(text, layouter, BREAK_WORD, (motion == MOVE_WORD_LEFT) == rtl, offset, error);
    case MOVE_PREVIOUS_WORD:
    case MOVE_NEXT_WORD:
        return move_in_text(text, layouter, BREAK_WORD, motion == MOVE_NEXT_WORD, offset, error);
    case MOVE_UP:
    case MOVE_DOWN: return move_across_lines(text, layouter, motion == MOVE_UP ? -1 : 1, aim, offset, error);
    default:
        *offset = text->cells.items[motion == MOVE_LINE_END ? stop_count(text) - 1 : 0].start;
        return true;
    }
}

bool text_word(Text *text, Layouter *layouter, uint32_t offset, uint32_t *start, uint32_t *end,
               Error *error) {
    uint32_t count;
    const uint32_t *breaks = text_breaks(text, layouter, BREAK_WORD, &count, error);
    if (!breaks)
        return false;
    size_t at = last_not_after(breaks, sizeof *breaks, count, offset);
    *start = breaks[at];
    *end = breaks[at + (count > 0)];
    return true;
}

static int compare_lefts(const void *a, const void *b) {
    float first = ((const Rect *)a)->left, second = ((const Rect *)b)->left;
    return (first > second) - (first < second);
}

/* Extends `rect` over `other` if they meet. */
static bool joined(Rect *rect, Rect other) {
    const float slack = 0.01f;
    if (other.left > rect->right + slack || other.right < rect->left - slack)
        return false;
    *rect = rect_union(*rect, other);
    return true;
}

static bool select_on_line(Text *text, uint32_t start, uint32_t end, Error *error) {
    const Line *line = text->cells_line;
    const Cells *cells = &text->cells;
    size_t first = text->selection.count;
    for (size_t i = cell_at(cells, start), last = cell_at(cells, end); i < last; i++) {
        Rect rect = {cells->items[i].left, line->y, cells->items[i].right, line->y + line->height};
        size_t count = text->selection.count;
        if (!rect_is_empty(rect) && !(count > first && joined(&text->selection.items[count - 1], rect)) &&
            !vec_push(&text->selection, error, rect))
            return false;
    }
    size_t count = text->selection.count - first, kept = 1;
    if (count < 2)
        return true;
    Rect *rects = text->selection.items + first;
    qsort(rects, count, sizeof *rects, compare_lefts);
    for (size_t i = 1; i < count; i++)
        if (!joined(&rects[kept - 1], rects[i]))
            rects[kept++] = rects[i];
    text->selection.count = first + kept;
    return true;
}

bool text_select(Text *text, Layouter *layouter, uint32_t start, uint32_t end, Error *error) {
    text->selection.count = 0;
    for (const Line *line = line_holding(text, start), *last = line_holding(text, end); line <= last; line++)
        if (!visit(text, layouter, line, error) || !select_on_line(text, start, end, error))
            return false;
    for (size_t i = 0; i < text->selection.count; i++)
        text->selection.items[i] = layout_rect(&text->layout, text->selection.items[i]);
    return true;
}

uint32_t text_link(const Text *text, Point point) {
    point = layout_point_in_lines(&text->layout, point);
    const Line *line = line_nearest(text, point.y);
    if (!text->content.span_count || point.y < line->y || point.y >= line->y + line->height)
        return 0;
    for (uint32_t i = line->first_run; i < line->first_run + line->run_count; i++) {
        const Run *run = &text->layout.runs[i];
        if (point.x >= run->x && point.x < run->x + run->width)
            return text->content.spans[run->span].link;
    }
    return 0;
}
