/* A layout while it is being made. */
#pragma once

#include "text/layout/layout.h"
#include "text/shape/paragraph.h"
#include "text/unicode/utf8.h"

/* The part of an item that is on one line. */
typedef struct {
    Item item;
    bool hangs, is_mark;
    bool needs_shaping; /* cutting it out of its item may have changed its glyphs */
} LineItem;

/* A base with a reading. */
typedef struct {
    uint32_t start, end;
    uint32_t first_cluster;                /* of its glyphs that show */
    float advance;                         /* of those glyphs together */
    float excess;                          /* of the reading over the base, or 0 */
    float overhang_before, overhang_after; /* how much of that may lie over the neighbours */
} Ruby;

/* An emphasis dot, and what it was shaped for. */
typedef struct {
    uint64_t font_serial; /* the font keeps the run's source alive */
    hb_language_t language;
    float base_size;
    bool is_vertical;
    Run run;
    Glyph glyph; /* with its middle at the origin */
} Dot;

/* An [indent] that is open. */
typedef struct {
    float x;                /* where its later lines start */
    bool hangs_from_bullet; /* it opened a line, so each of its paragraphs starts with a bullet */
} Indent;

/* Lines start at x = 0 until they are placed. A zeroed one is ready. */
typedef struct Draft {
    Paragraph paragraph;
    Vec(Glyph) glyphs;
    Vec(Run) runs;
    Vec(Line) lines;
    double bottom;
    uint8_t overflow; /* Overflow bits */
    bool is_trial;    /* only whether the text fits is wanted, so work stops at the first overflow */
    float center;     /* how far the middle of a vertical line is above its baseline */

    /* For one paragraph at a time. The readings have a line for each ruby, and are made on first use. */
    Vec(Ruby) rubies;
    struct Draft *readings;

    /* For one line at a time. */
    Vec(LineItem) items;
    Vec(uint8_t) levels;
    Vec(int32_t) order;
    float indent;        /* counts in the line's width until it is placed */
    float justified_gap; /* what justifying added to each space and ideograph */

    Dot dot;                              /* the last that was needed */
    Indent indents[MAX_MARKUP_DEPTH + 1]; /* by depth, from 1 */
} Draft;

/* Empties the draft, and sets it to lay out the job. */
void draft_start(Draft *draft, const Job *job);

/* Frees all but the glyphs, runs and lines. */
void draft_trim(Draft *draft);
/* Leaves it zeroed. */
void draft_free(Draft *draft);

static inline Line *last_line(const Draft *draft) {
    return &draft->lines.items[draft->lines.count - 1];
}

static inline bool job_is_vertical(const Job *job) {
    return job->style->direction == DIRECTION_TTB;
}

/* The span that holds `offset`, in a content that has spans. */
static inline const Span *job_span_at(const Job *job, uint32_t offset) {
    return &job->content->spans[content_span_at(job->content, offset)];
}

/* 0 at the content's end. */
ALWAYS_INLINE uint32_t content_character_at(const Content *content, uint32_t offset) {
    if (offset >= content->length)
        return 0;
    uint8_t byte = (uint8_t)content->text[offset];
    return byte < 0x80 ? byte : utf8_at(content->text, offset, content->length);
}

static inline uint32_t job_character_at(const Job *job, uint32_t offset) {
    return content_character_at(job->content, offset);
}

/* The ruby of this paragraph whose base holds `offset`, or NULL. */
const Ruby *draft_ruby_at(const Draft *draft, uint32_t offset);
