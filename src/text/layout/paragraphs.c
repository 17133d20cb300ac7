#include "text/layout/paragraphs.h"

#include "base/hash.h"
#include "text/layout/extent.h"
#include "text/layout/indent.h"
#include "text/layout/place.h"
#include "text/layout/ruby.h"
#include "text/layout/wrap.h"
#include "text/unicode/utf8.h"

#include <math.h>

/* Sizes are tried in these steps, so that shrunken labels share glyphs in the atlas. */
#define SIZE_STEP 0.25f

/* Passes over eight bytes at a time while none of them can start a line ending. */
static uint32_t skip_to_line_ending(const Content *content, uint32_t at) {
    const uint64_t ones = 0x0101010101010101u;
    for (; at + 8 < content->length; at += 8) {
        uint64_t word = load_word((const uint8_t *)content->text + at);
        uint64_t leads = (word | ones * (0xC2 ^ 0xE2)) ^ ones * 0xE2; /* 0 for either of the two */
        if ((((word - ones * ('\r' + 1)) & ~word) | ((leads - ones) & ~leads)) & ones * 0x80)
            break;
    }
    return at;
}

/* The end of the paragraph at `at`, and in `*next` the start of the one after it. Every line ending but the
 * ASCII ones starts with one of two bytes, so no other character is decoded. */
static uint32_t paragraph_end(const Content *content, uint32_t at, uint32_t *next) {
    for (at = skip_to_line_ending(content, at); at < content->length; at++) {
        uint8_t byte = (uint8_t)content->text[at];
        if (LIKELY(byte > '\r' && byte != 0xC2 && byte != 0xE2))
            continue;
        *next = at;
        uint32_t c = utf8_next(content->text, next, content->length);
        if ((c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029) {
            *next += c == '\r' && *next < content->length && content->text[*next] == '\n';
            return at;
        }
    }
    return *next = at;
}

/* What the spans of a text ask of its lines. */
typedef struct {
    bool has_annotations, has_indents;
} SpanNeeds;

static SpanNeeds span_needs(const Content *content) {
    SpanNeeds needs = {content->readings_size > 0, false};
    for (uint32_t i = 0; i < content->span_count; i++) {
        needs.has_annotations |= content->spans[i].dots;
        needs.has_indents |= content->spans[i].indent_depth > 0;
    }
    return needs;
}

bool shape_next_paragraph(Draft *draft, uint32_t *start, Error *error) {
    const Content *content = draft->paragraph.job.content;
    uint32_t first = *start, end = paragraph_end(content, first, start);
    return paragraph_shape(&draft->paragraph, first, end, error) &&
           (!content->readings_size || shape_readings(draft, error));
}

static bool fits(const Draft *draft) {
    const LayoutStyle *style = draft->paragraph.job.style;
    return !draft->overflow && !(style->has_height && draft->bottom > with_tolerance(style->height));
}

static bool is_finished(const Draft *draft) {
    return draft_is_full(draft) || (draft->is_trial && !fits(draft));
}

static bool add_line(Draft *draft, Place *at, bool text_follows, SpanNeeds needs, Error *error) {
    Place start = *at;
    if (needs.has_indents)
        draft->indent = indent_at(draft, start.offset);
    if (!wrap_line(draft, at, text_follows, error))
        return false;
    if (draft->is_trial && draft->overflow)
        return true;
    if (needs.has_indents)
        note_indents(draft);
    if (needs.has_annotations && !annotate_line(draft, start, error))
        return false;
    stack_line(last_line(draft), &draft->bottom);
    return true;
}

/* Glyphs are shaped in font units, so a text that is one paragraph need not be shaped again for another size.
 * False if it must be, as for ruby or a font whose design follows its size. */
static bool resize_paragraph(Paragraph *paragraph) {
    const Job *job = &paragraph->job;
    Error unused; /* shaping again reports it */
    if (paragraph->start > 0 || paragraph->end < job->content->length || job->content->readings_size)
        return false;
    for (size_t i = 0; i < paragraph->items.count; i++) {
        Item *item = &paragraph->items.items[i], resized;
        if (!job_item_at(job, item->start, &resized, &unused) ||
            source_at_size(item->source, resized.size, &unused) != item->source)
            return false;
        item->size = resized.size;
        item->scale = item->size / (float)item->source->units_per_em;
    }
    return true;
}

/* The job is laid out at its own size before any other. */
static bool add_paragraphs(Draft *draft, Job job, float size, bool is_trial, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    job.shrink = size / job.size;
    draft_start(draft, &job);
    draft->is_trial = is_trial;
    SpanNeeds needs = span_needs(job.content);
    bool is_shaped = size < job.size && resize_paragraph(paragraph);
    uint32_t next = is_shaped ? paragraph->end : 0;
    do {
        if (!is_shaped && !shape_next_paragraph(draft, &next, error))
            return false;
        Place at = paragraph_start_place(paragraph);
        do {
            if (!add_line(draft, &at, next < job.content->length, needs, error))
                return false;
        } while (at.offset < paragraph->end && !is_finished(draft));
        if (!breaks_succeeded(&paragraph->breaks, error))
            return false;
    } while (paragraph->end < job.content->length && !is_finished(draft));
    return true;
}

/* The size at which the paragraph that overflowed would just fill its lines, if they could break anywhere. It
 * is exact for a label of one line. */
static float likely_size(const Draft *draft) {
    const Paragraph *paragraph = &draft->paragraph;
    const Job *job = &paragraph->job;
    const LayoutStyle *style = job->style;
    Extent extent = source_extent(job->font->source, job->size, style->line_height);
    float across = style->has_height ? style->height / (extent.above + extent.below) : INFINITY;
    float length =
        (float)paragraph_width(draft, paragraph_start_place(paragraph), paragraph_end_place(paragraph));
    float along = style->has_width && length > 0 ? style->width / length : INFINITY;
    float most_lines = style->wrap_off ? 1 : style->max_lines ? (float)style->max_lines : INFINITY;
    float lines = clamp_float(floorf(sqrtf(across / along)), 1, most_lines),
          more = min_float(lines + 1, most_lines);
    return job->size *
           max_float(min_float(across / lines, along * lines), min_float(across / more, along * more));
}

/* Searches outwards from the likely size in growing strides, and by halves once it has passed the answer. */
static bool shrink_to_fit(Draft *draft, const Job *job, Error *error) {
    float fitting = job->style->min_size, too_large = job->size;
    float size = max_float(floorf(likely_size(draft) / SIZE_STEP), floorf(fitting / SIZE_STEP)) * SIZE_STEP +
                 SIZE_STEP;
    if (size == too_large)
        size -= SIZE_STEP;
    for (float stride = SIZE_STEP;; stride *= 2) {
        if (!(size > fitting && size < too_large))
            size = roundf((fitting + too_large) / 2 / SIZE_STEP) * SIZE_STEP;
        if (size <= fitting || size >= too_large)
            return fits(draft) || add_paragraphs(draft, *job, fitting, false, error);
        if (!add_paragraphs(draft, *job, size, true, error))
            return false;
        *(fits(draft) ? &fitting : &too_large) = size;
        size += fits(draft) ? stride : -stride;
    }
}

bool lay_out_paragraphs(Draft *draft, const Job *job, Error *error) {
    bool may_shrink = job->style->min_size > 0 && job->style->min_size < job->size;
    return add_paragraphs(draft, *job, job->size, may_shrink, error) &&
           (!may_shrink || fits(draft) || shrink_to_fit(draft, job, error));
}
