#include "text/layout/wrap.h"

#include "text/layout/opportunities.h"
#include "text/layout/place.h"
#include "text/layout/ruby_base.h"
#include "text/layout/spacing.h"
#include "text/unicode/characters.h"

#include <math.h>

/* A line is chosen by the paragraph's advances. Cut out, shaped again and given its hyphen, it may turn out
 * too wide, and is then chosen again. */
enum { MOST_TRIES = 4 };

static uint32_t previous_character(Paragraph *paragraph, uint32_t floor, uint32_t offset) {
    return breaks_previous(&paragraph->breaks, BREAK_CHARACTER, floor, offset);
}

/* For a glyph that ends `excess` past the line's end. One before a space may be a little narrower without it,
 * so a small excess is let through. */
static bool overflows(const Job *job, const Item *item, const Glyph *glyph, double excess) {
    if (glyph->id & GLYPH_HIDDEN || is_hanging_space(job_character_at(job, glyph->cluster)))
        return false;
    return excess > item->size / 8 || glyph[1].cluster >= item->end ||
           job_character_at(job, glyph[1].cluster) != ' ';
}

/* Moves the pen `*x` from `from` until it reaches `to`, or a visible cluster ends past `room`. Returns where
 * it stopped. */
static Place advance_pen(const Draft *draft, Place from, Place to, double room, double *pen) {
    const Paragraph *paragraph = &draft->paragraph;
    const Glyph *glyphs = paragraph->glyphs.items, *glyph = glyphs + from.glyph;
    const Job *job = &paragraph->job;
    bool spaced = job->style->letter_spacing != 0;
    double x = *pen;
    for (; glyph < glyphs + to.glyph; from.item++) {
        const Item *item = &paragraph->items.items[from.item];
        if (item->kind == ITEM_TAB)
            x = next_tab_stop(job, x);
        float scale = item->scale;
        if (UNLIKELY(draft->rubies.count))
            scale *= ruby_stretch_at(draft, item->start, from.offset);
        for (const Glyph *end = glyphs + (item->end_glyph < to.glyph ? item->end_glyph : to.glyph);
             glyph < end; glyph++) {
            x += glyph->advance * scale;
            if (UNLIKELY(x > room) && overflows(job, item, glyph, x - room)) {
                from.glyph = (uint32_t)(glyph - glyphs);
                return paragraph_place(paragraph, from, glyph->cluster);
            }
            if (UNLIKELY(spaced) && glyph[1].cluster != glyph->cluster && !(glyph->id & GLYPH_HIDDEN))
                x += letter_spacing_at(job, glyph->cluster);
        }
    }
    *pen = x;
    return to;
}

double paragraph_width(const Draft *draft, Place from, Place to) {
    double width = 0;
    advance_pen(draft, from, to, INFINITY, &width);
    return width;
}

/* The first visible cluster of a line from `from` that ends past `room`, or the paragraph's end. */
static Place find_overflow(const Draft *draft, Place from, double room) {
    const Paragraph *paragraph = &draft->paragraph;
    /* Reordering may put any cluster last, where it has no spacing. */
    if (paragraph->bidi.levels)
        room += fabsf(paragraph->job.style->letter_spacing);
    return advance_pen(draft, from, paragraph_end_place(paragraph), room, &(double){draft->indent});
}

/* Adds the longest line from `*at` that fits, and moves `*at` to its end. */
static bool add_wrapped_line(Draft *draft, Place *at, Place overflow, double room, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    LineRange range = {.start = *at};
    uint32_t start = at->offset;
    for (int tries = 1;; tries++) {
        bool breaks_word, spaces_hang = overflow.offset < paragraph->end || tries > 1;
        range.end = paragraph_place(
            paragraph, overflow, choose_line_end(draft, start, overflow.offset, &range.mark, &breaks_word));
        if (breaks_word && draft->indent > 0) { /* the indent gives way first */
            draft->indent = 0;
            return add_wrapped_line(draft, at, find_overflow(draft, *at, room), room, error);
        }
        range.visible_end = spaces_hang ? before_spaces(paragraph, start, range.end) : range.end;
        if (!line_add(draft, &range, error))
            return false;
        bool too_wide = last_line(draft)->width > room;
        if (!too_wide || tries == MOST_TRIES || (breaks_word && range.end.offset > overflow.offset)) {
            if (breaks_word && range.end.offset < paragraph->end &&
                !may_break_at(paragraph, range.end.offset))
                draft->overflow |= OVERFLOW_BROKEN;
            draft->overflow |= too_wide ? OVERFLOW_SPILLS : 0;
            *at = range.end;
            return true;
        }
        line_remove(draft);
        /* Spaces at the paragraph's end are given up first, and then a character. */
        uint32_t end = range.visible_end.offset;
        if (before_spaces(paragraph, start, range.visible_end).offset == end)
            overflow =
                paragraph_place(paragraph, range.visible_end, previous_character(paragraph, start, end));
    }
}

/* Replaces the last line, which began at `start`, by as many characters as fit before the mark. */
static bool truncate_line(Draft *draft, Place start, double room, LineMark mark, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    line_remove(draft);
    if (!line_add(draft, &(LineRange){start, start, start, mark}, error))
        return false;
    Place end = find_overflow(draft, start, room - (last_line(draft)->width - draft->indent));
    uint32_t offset = whole_characters(paragraph, start.offset, end.offset);
    for (int tries = 1; tries <= MOST_TRIES; tries++) {
        const Ruby *ruby = draft_ruby_at(draft, offset);
        offset = ruby && ruby->start >= start.offset ? ruby->start : offset;
        end = before_spaces(paragraph, start.offset, paragraph_place(paragraph, end, offset));
        line_remove(draft);
        if (!line_add(draft, &(LineRange){start, end, end, mark}, error))
            return false;
        if (last_line(draft)->width <= room || end.offset == start.offset)
            break;
        offset = previous_character(paragraph, start.offset, end.offset);
    }
    return true;
}

bool wrap_line(Draft *draft, Place *at, bool text_follows, Error *error) {
    const Paragraph *paragraph = &draft->paragraph;
    const LayoutStyle *style = paragraph->job.style;
    double room = style->has_width ? with_tolerance(style->width) : INFINITY;
    bool wraps = style->has_width && at->offset < paragraph->end;
    Place start = *at, overflow = wraps ? find_overflow(draft, start, room) : start;
    if (wraps && overflow.offset < paragraph->end) {
        if (draft->is_trial && (style->wrap_off || draft->lines.count + 1 == style->max_lines)) {
            draft->overflow |= OVERFLOW_CUT;
            return true;
        }
        wraps = !style->wrap_off;
    }
    if (wraps ? !add_wrapped_line(draft, at, overflow, room, error) : !line_add_rest(draft, start, error))
        return false;
    if (!wraps)
        at->offset = paragraph->end;

    LineMark mark = style->ellipsis_off ? MARK_NONE : MARK_ELLIPSIS;
    bool unfinished = at->offset < paragraph->end;
    bool hides_text = draft_is_full(draft) && (unfinished || text_follows);
    bool is_too_long = style->wrap_off && (unfinished || last_line(draft)->width > room);
    draft->overflow |= hides_text || is_too_long ? OVERFLOW_CUT : 0;
    draft->justified_gap = 0;
    if ((hides_text && mark != MARK_NONE) || is_too_long) {
        at->offset = paragraph->end;
        return draft->is_trial || truncate_line(draft, start, room, mark, error);
    }
    if (unfinished && style->align == ALIGN_JUSTIFY) {
        OpenLine open = open_line(draft, last_line(draft));
        draft->justified_gap = justify_line(&open, style->width);
    }
    return true;
}
