#include "text/layout/least_width.h"

#include "text/layout/opportunities.h"
#include "text/layout/paragraphs.h"
#include "text/layout/spacing.h"
#include "text/layout/wrap.h"
#include "text/unicode/utf8.h"

/* Wrapping measures a piece in its paragraph and then on a line of its own, and it must fit both times. */
static bool measure_piece(Draft *draft, Place start, Place end, LineMark mark, float *widest, Error *error) {
    const Paragraph *paragraph = &draft->paragraph;
    Place visible_end = before_spaces(paragraph, start.offset, end);
    if (visible_end.offset == start.offset)
        return true;
    uint32_t last = paragraph->glyphs.items[visible_end.glyph ? visible_end.glyph - 1 : 0].cluster;
    float width =
        (float)paragraph_width(draft, start, visible_end) - letter_spacing_at(&paragraph->job, last);
    /* A hyphen, shaping again and a ruby's overhang each add less than an em. */
    if (width + 2 * paragraph->items.items[start.item].size < *widest)
        return true;
    if (!line_add(draft, &(LineRange){start, visible_end, end, mark}, error))
        return false;
    *widest = max_float(*widest, max_float(width, last_line(draft)->width));
    line_remove(draft);
    return true;
}

/* For the text from `*start` to the next place where a line may break, `end`. Moves `*start` there. */
static bool measure_word(Draft *draft, Place *start, uint32_t end, float *widest, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    Place after = paragraph_place(paragraph, *start, end);
    LineMark mark = mark_before(paragraph, start->offset, end);
    uint32_t limit = before_spaces(paragraph, start->offset, after).offset;
    for (Place to = after, from; to.offset > start->offset; to = from, mark = MARK_HYPHEN) {
        if (limit > start->offset)
            utf8_previous(paragraph->job.content->text, start->offset, &limit);
        limit = last_hyphenation_point(paragraph, start->offset, limit);
        from = paragraph_place(paragraph, to, limit);
        if (!measure_piece(draft, from, to, mark, widest, error))
            return false;
    }
    *start = after;
    return true;
}

bool measure_least_width(Draft *draft, const Job *job, float *width, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    draft_start(draft, job);
    *width = 0;
    for (uint32_t next = 0; next < job->content->length;) {
        if (!shape_next_paragraph(draft, &next, error))
            return false;
        Place start = paragraph_start_place(paragraph);
        for (uint32_t at = start.offset; at < paragraph->end;) {
            utf8_next(job->content->text, &at, paragraph->end);
            if ((at == paragraph->end || may_break_at(paragraph, at)) &&
                !measure_word(draft, &start, at, width, error))
                return false;
        }
        if (!breaks_succeeded(&paragraph->breaks, error))
            return false;
    }
    return true;
}
