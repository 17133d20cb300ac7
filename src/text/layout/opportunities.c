#include "text/layout/opportunities.h"

#include "text/unicode/characters.h"
#include "text/unicode/hyphenation.h"
#include "text/unicode/utf8.h"

static uint32_t next_character(Paragraph *paragraph, uint32_t offset) {
    return breaks_next(&paragraph->breaks, BREAK_CHARACTER, offset);
}

/* Whether `offset` is inside a [nobr] or the base of a ruby. */
static bool is_held_together(const Job *job, uint32_t offset) {
    if (!job->content->span_count)
        return false;
    const Span *span = job_span_at(job, offset);
    return span->no_break == NO_BREAK_CONTINUES ||
           (span->no_break && offset > span_start(job->content, span));
}

static bool unicode_breaks_at(Paragraph *paragraph, uint32_t offset) {
    return breaks_at(&paragraph->breaks, BREAK_LINE, offset) &&
           breaks_at(&paragraph->breaks, BREAK_CHARACTER, offset);
}

bool may_break_at(Paragraph *paragraph, uint32_t offset) {
    return unicode_breaks_at(paragraph, offset) && !is_held_together(&paragraph->job, offset);
}

/* The last place in (start, limit] that passes the test, or `start`. */
static uint32_t last_place(Paragraph *paragraph, uint32_t start, uint32_t limit,
                           bool (*passes)(Paragraph *, uint32_t)) {
    while (limit > start && !passes(paragraph, limit))
        utf8_previous(paragraph->job.content->text, start, &limit);
    return limit;
}

/* The patterns are for the text's own language, and not for a quotation in another. */
static bool takes_hyphen(const Job *job, uint32_t offset) {
    hb_language_t language = job->content->span_count ? job_span_at(job, offset)->language : NULL;
    return !is_held_together(job, offset) && (!language || !job->language || language == job->language);
}

uint32_t last_hyphenation_point(Paragraph *paragraph, uint32_t floor, uint32_t limit) {
    const Job *job = &paragraph->job;
    while (job->style->hyphenation && limit > floor) {
        limit = hyphenation_last_point(job->style->hyphenation, job->content->text, paragraph->start,
                                       paragraph->end, floor, limit);
        if (limit == floor || takes_hyphen(job, limit))
            return limit;
        utf8_previous(job->content->text, floor, &limit);
    }
    return floor;
}

uint32_t whole_characters(Paragraph *paragraph, uint32_t start, uint32_t limit) {
    bool whole =
        limit == start || limit == paragraph->end || breaks_at(&paragraph->breaks, BREAK_CHARACTER, limit);
    return whole ? limit : breaks_previous(&paragraph->breaks, BREAK_CHARACTER, start, limit);
}

Place before_spaces(const Paragraph *paragraph, uint32_t floor, Place end) {
    uint32_t offset = end.offset;
    for (uint32_t at = offset; at > floor; offset = at)
        if (!is_hanging_space(utf8_previous(paragraph->job.content->text, floor, &at)))
            break;
    return paragraph_place(paragraph, end, offset);
}

static bool is_cjk_closer(const Paragraph *paragraph, uint32_t offset) {
    uint32_t c = offset < paragraph->end ? job_character_at(&paragraph->job, offset) : 0;
    int class = is_cjk(c) ? u_getIntPropertyValue((UChar32)c, UCHAR_LINE_BREAK) : U_LB_UNKNOWN;
    return class == U_LB_CLOSE_PUNCTUATION || class == U_LB_EXCLAMATION || class == U_LB_NONSTARTER;
}

/* Where to break a word that is wider than the line. The line gets at least one character, and an ideograph
 * keeps its full stop even if that does not fit. */
static uint32_t break_in_word(Draft *draft, uint32_t start, uint32_t limit) {
    Paragraph *paragraph = &draft->paragraph;
    uint32_t least = next_character(paragraph, start);
    uint32_t end = whole_characters(paragraph, start, limit);
    const Ruby *ruby = draft_ruby_at(draft, end);
    if (ruby && ruby->start > start)
        end = ruby->start;
    if (end <= least)
        end = is_cjk_closer(paragraph, least) && !is_cjk_closer(paragraph, start)
                  ? next_character(paragraph, least)
                  : least;
    while (end < paragraph->end) {
        uint32_t c = job_character_at(&paragraph->job, end);
        if (!is_hanging_space(c) && c != SOFT_HYPHEN)
            break;
        end = next_character(paragraph, end);
    }
    return end;
}

LineMark mark_before(const Paragraph *paragraph, uint32_t start, uint32_t end) {
    bool is_soft =
        end < paragraph->end && utf8_before(paragraph->job.content->text, start, end) == SOFT_HYPHEN;
    return is_soft ? MARK_HYPHEN : MARK_NONE;
}

uint32_t choose_line_end(Draft *draft, uint32_t start, uint32_t limit, LineMark *mark, bool *breaks_word) {
    Paragraph *paragraph = &draft->paragraph;
    *mark = MARK_NONE;
    *breaks_word = false;
    if (limit == paragraph->end)
        return limit;
    uint32_t end = last_place(paragraph, start, limit, may_break_at);
    uint32_t point = last_hyphenation_point(paragraph, end, limit);
    if (point > end) {
        *mark = MARK_HYPHEN;
        return point;
    }
    *breaks_word = end == start;
    if (*breaks_word && paragraph->job.content->span_count) {
        end = last_place(paragraph, start, limit, unicode_breaks_at);
        const Ruby *ruby = draft_ruby_at(draft, end);
        end = ruby && ruby->start > start ? ruby->start : end;
    }
    if (end == start)
        return break_in_word(draft, start, limit);
    *mark = mark_before(paragraph, start, end);
    return end;
}
