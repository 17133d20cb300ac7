#include "text/layout/wrap.h"

#include "base/hash.h"
#include "text/layout/spacing.h"
#include "text/unicode/characters.h"
#include "text/unicode/utf8.h"

#include <math.h>

/* A line is chosen by the paragraph's advances. Cut out, shaped again and given its hyphen, it may turn out
 * too wide, and is then chosen again. */
enum { MOST_TRIES = 4 };

/* A measured length, passed back as a limit, must fit whatever rounding did to it. */
static double with_tolerance(float limit) {
    return limit * (1 + 1e-6) + 1e-3;
}

static uint32_t character_at(const Paragraph *paragraph, uint32_t offset) {
    return utf8_at(paragraph->job.content->text, offset, paragraph->end);
}

static uint32_t next_character(Paragraph *paragraph, uint32_t offset) {
    return breaks_next(&paragraph->breaks, BREAK_CHARACTER, offset);
}

static uint32_t previous_character(Paragraph *paragraph, uint32_t floor, uint32_t offset) {
    return breaks_previous(&paragraph->breaks, BREAK_CHARACTER, floor, offset);
}

static Place end_of(const Paragraph *paragraph) {
    return (Place){paragraph->end, (uint32_t)paragraph->items.count, (uint32_t)paragraph->glyphs.count - 1};
}

/* For a glyph that ends `excess` past the line's end. One before a space may be a little narrower without it,
 * and gets the benefit of the doubt. */
static bool overflows(const Paragraph *paragraph, const Item *item, const Glyph *glyph, double excess) {
    if (glyph->id & GLYPH_HIDDEN || is_hanging_space(character_at(paragraph, glyph->cluster)))
        return false;
    return excess > item->size / 8 || glyph[1].cluster >= item->end ||
           character_at(paragraph, glyph[1].cluster) != ' ';
}

/* The first visible cluster that ends past `room`, or the paragraph's end. */
static Place find_overflow(const Paragraph *paragraph, Place from, double room) {
    const Glyph *glyphs = paragraph->glyphs.items, *glyph = glyphs + from.glyph;
    const Job *job = &paragraph->job;
    bool spaced = job->style->letter_spacing != 0;
    /* Reordering may put any cluster last, where it has no spacing. */
    if (paragraph->bidi.levels)
        room += fabsf(job->style->letter_spacing);
    double x = 0;
    for (; from.item < paragraph->items.count; from.item++) {
        const Item *item = &paragraph->items.items[from.item];
        if (item->kind == ITEM_TAB)
            x = next_tab_stop(job, x);
        for (const Glyph *end = glyphs + item->end_glyph; glyph < end; glyph++) {
            x += glyph->advance * item->scale;
            if (UNLIKELY(x > room) && overflows(paragraph, item, glyph, x - room)) {
                from.glyph = (uint32_t)(glyph - glyphs);
                return paragraph_place(paragraph, from, glyph->cluster);
            }
            if (UNLIKELY(spaced) && glyph[1].cluster != glyph->cluster && !(glyph->id & GLYPH_HIDDEN))
                x += letter_spacing_at(job, glyph->cluster);
        }
    }
    return end_of(paragraph);
}

static Place before_spaces(Paragraph *paragraph, uint32_t floor, Place end) {
    uint32_t offset = end.offset;
    for (uint32_t at = offset; at > floor; offset = at)
        if (!is_hanging_space(utf8_previous(paragraph->job.content->text, floor, &at)))
            break;
    return paragraph_place(paragraph, end, offset);
}

/* The last place in (start, limit] where a line may start, or `start`. */
static uint32_t last_opportunity(Paragraph *paragraph, uint32_t start, uint32_t limit) {
    Breaks *breaks = &paragraph->breaks;
    while (limit > start &&
           !(breaks_at(breaks, BREAK_LINE, limit) && breaks_at(breaks, BREAK_CHARACTER, limit)))
        utf8_previous(breaks->text, start, &limit);
    return limit;
}

static bool is_cjk_closer(const Paragraph *paragraph, uint32_t offset) {
    uint32_t c = offset < paragraph->end ? character_at(paragraph, offset) : 0;
    int class = is_cjk(c) ? u_getIntPropertyValue((UChar32)c, UCHAR_LINE_BREAK) : U_LB_UNKNOWN;
    return class == U_LB_CLOSE_PUNCTUATION || class == U_LB_EXCLAMATION || class == U_LB_NONSTARTER;
}

/* The last character boundary that is not past `limit`. */
static uint32_t whole_characters(Paragraph *paragraph, uint32_t start, uint32_t limit) {
    bool whole =
        limit == start || limit == paragraph->end || breaks_at(&paragraph->breaks, BREAK_CHARACTER, limit);
    return whole ? limit : previous_character(paragraph, start, limit);
}

/* Where to break a word that is wider than the line. The line gets at least one character, and an ideograph
 * keeps its full stop even if that does not fit. */
static uint32_t break_in_word(Paragraph *paragraph, uint32_t start, uint32_t limit) {
    uint32_t least = next_character(paragraph, start), end = whole_characters(paragraph, start, limit);
    if (end <= least)
        end = is_cjk_closer(paragraph, least) && !is_cjk_closer(paragraph, start)
                  ? next_character(paragraph, least)
                  : least;
    while (end < paragraph->end) {
        uint32_t c = character_at(paragraph, end);
        if (!is_hanging_space(c) && c != SOFT_HYPHEN)
            break;
        end = next_character(paragraph, end);
    }
    return end;
}

static LineRange choose_range(Draft *draft, Place start, Place overflow, bool spaces_hang, bool *broke_word) {
    Paragraph *paragraph = &draft->paragraph;
    uint32_t end = overflow.offset;
    if (end < paragraph->end)
        end = last_opportunity(paragraph, start.offset, end);
    *broke_word = end == start.offset;
    if (*broke_word)
        end = break_in_word(paragraph, start.offset, overflow.offset);

    LineRange range = {.start = start, .end = paragraph_place(paragraph, overflow, end)};
    range.visible_end = spaces_hang ? before_spaces(paragraph, start.offset, range.end) : range.end;
    if (!*broke_word && end < paragraph->end &&
        utf8_before(paragraph->job.content->text, start.offset, end) == SOFT_HYPHEN)
        range.mark = MARK_HYPHEN;
    return range;
}

/* Adds the longest line from `*at` that fits, and moves `*at` to its end. */
static bool add_wrapped_line(Draft *draft, Place *at, double room, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    Place start = *at, overflow = find_overflow(paragraph, start, room);
    for (int tries = 1;; tries++) {
        bool broke_word;
        LineRange range =
            choose_range(draft, start, overflow, overflow.offset < paragraph->end || tries > 1, &broke_word);
        if (!line_add(draft, &range, error))
            return false;
        bool too_wide = last_line(draft)->width > room;
        if (!too_wide || tries == MOST_TRIES || (broke_word && range.end.offset > overflow.offset)) {
            draft->cramped |= broke_word || too_wide;
            *at = range.end;
            return true;
        }
        line_remove(draft);
        /* Spaces at the paragraph's end are given up first, and then a character. */
        uint32_t end = range.visible_end.offset;
        if (before_spaces(paragraph, start.offset, range.visible_end).offset == end)
            overflow = paragraph_place(paragraph, range.visible_end,
                                       previous_character(paragraph, start.offset, end));
    }
}

static bool add_whole_line(Draft *draft, Place start, Error *error) {
    Place end = end_of(&draft->paragraph);
    return line_add(draft, &(LineRange){start, end, end, MARK_NONE}, error);
}

/* Replaces the last line, which began at `start`, by as many characters as fit before the mark. */
static bool truncate_line(Draft *draft, Place start, double room, Mark mark, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    draft->cramped = true;
    line_remove(draft);
    if (!line_add(draft, &(LineRange){start, start, start, mark}, error))
        return false;
    Place end = find_overflow(paragraph, start, room - last_line(draft)->width);
    uint32_t offset = whole_characters(paragraph, start.offset, end.offset);
    for (int tries = 1; tries <= MOST_TRIES; tries++) {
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

static bool is_full(const Draft *draft) {
    return draft->lines.count == draft->paragraph.job.style->max_lines && draft->lines.count;
}

/* Adds one line, which may finish the paragraph or the layout. */
static bool add_line(Draft *draft, Place *at, bool text_follows, Error *error) {
    const Paragraph *paragraph = &draft->paragraph;
    const LayoutStyle *style = paragraph->job.style;
    double room = style->has_width ? with_tolerance(style->width) : INFINITY;
    bool wraps = style->has_width && at->offset < paragraph->end &&
                 (!style->wrap_off || find_overflow(paragraph, *at, room).offset == paragraph->end);
    Place start = *at;
    if (wraps ? !add_wrapped_line(draft, at, room, error) : !add_whole_line(draft, start, error))
        return false;
    if (!wraps)
        at->offset = paragraph->end;

    Mark mark = style->ellipsis_off ? MARK_NONE : MARK_ELLIPSIS;
    bool unfinished = at->offset < paragraph->end,
         hides_text = is_full(draft) && (unfinished || text_follows);
    draft->cramped |= hides_text;
    if ((hides_text && mark != MARK_NONE) ||
        (style->wrap_off && (unfinished || last_line(draft)->width > room))) {
        at->offset = paragraph->end;
        return truncate_line(draft, start, room, mark, error);
    }
    if (unfinished && style->align == ALIGN_JUSTIFY)
        justify_line(draft, last_line(draft), style->width);
    return true;
}

/* Passes over eight bytes at a time while they are ASCII from the space up. */
static uint32_t skip_plain_ascii(const Content *content, uint32_t at) {
    const uint64_t ones = 0x0101010101010101u;
    for (; at + 8 < content->length; at += 8) {
        uint64_t word = load_word((const uint8_t *)content->text + at);
        if (((word - ones * ' ') | word) & ones * 0x80)
            break;
    }
    return at;
}

/* The end of the paragraph at `at`, and in `*next` the start of the one after it. */
static uint32_t paragraph_end(const Content *content, uint32_t at, uint32_t *next) {
    while (at < content->length) {
        at = skip_plain_ascii(content, at);
        uint32_t end = at, c = utf8_next(content->text, &at, content->length);
        if (UNLIKELY((c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029)) {
            *next = at + (c == '\r' && at < content->length && content->text[at] == '\n');
            return end;
        }
    }
    return *next = at;
}

static bool add_paragraphs(Draft *draft, float shrink, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    const Content *content = paragraph->job.content;
    paragraph->job.shrink = shrink;
    draft->glyphs.count = draft->runs.count = draft->lines.count = 0;
    draft->bottom = 0;
    draft->cramped = false;
    uint32_t start = 0, end;
    do {
        Place at = {start, 0, 0};
        end = paragraph_end(content, at.offset, &start);
        if (!paragraph_shape(paragraph, at.offset, end, error))
            return false;
        do {
            if (!add_line(draft, &at, start < content->length, error))
                return false;
            Line *line = last_line(draft);
            line->y = (float)draft->bottom;
            line->baseline = (float)(draft->bottom + line->baseline);
            draft->bottom += line->height;
        } while (at.offset < end && !is_full(draft));
        if (!breaks_succeeded(&paragraph->breaks, error))
            return false;
    } while (end < content->length && !is_full(draft));
    return true;
}

static bool fits(const Draft *draft) {
    const LayoutStyle *style = draft->paragraph.job.style;
    return !draft->cramped && !(style->has_height && draft->bottom > with_tolerance(style->height));
}

/* Sizes are tried in steps, so that shrunken labels share glyphs in the atlas. */
static bool shrink_to_fit(Draft *draft, float least, float most, Error *error) {
    const float step = 0.25f;
    float fitting = least, too_large = most;
    for (;;) {
        float size = roundf((fitting + too_large) / 2 / step) * step;
        if (size <= fitting || size >= too_large)
            return add_paragraphs(draft, fitting / most, error);
        if (!add_paragraphs(draft, size / most, error))
            return false;
        *(fits(draft) ? &fitting : &too_large) = size;
    }
}

bool wrap_text(Draft *draft, const Job *job, Error *error) {
    draft->paragraph.job = *job;
    if (!add_paragraphs(draft, 1, error))
        return false;
    float least = job->style->min_size;
    return least <= 0 || least >= job->size || fits(draft) || shrink_to_fit(draft, least, job->size, error);
}
