#include "text/layout/line.h"

#include "text/layout/extent.h"
#include "text/layout/spacing.h"
#include "text/shape/shortcut/shortcut.h"

#include <math.h>
#include <unicode/ubidi.h>

/* The part of each item between two places. */
static bool add_pieces(Draft *draft, Place from, Place to, bool hangs, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    for (uint32_t i = from.item; from.offset < to.offset && i < paragraph->items.count; i++) {
        Item item = paragraph->items.items[i];
        if (item.start >= to.offset)
            break;
        bool changed = false;
        if (item.start < from.offset) {
            item.start = from.offset;
            item.first_glyph = from.glyph;
            changed = !paragraph_cuts_safely(paragraph, from);
        }
        if (item.end > to.offset) {
            item.end = to.offset;
            item.end_glyph = to.glyph;
            changed = changed || !paragraph_cuts_safely(paragraph, to);
        }
        if (hangs)
            item.level = paragraph->bidi.level;
        if (!vec_push(&draft->pieces, error, (Piece){item, hangs, changed}))
            return false;
    }
    return true;
}

/* A hyphen belongs to its word and to the soft hyphen; an ellipsis, to the paragraph and to what it hides. */
static bool add_mark(Draft *draft, const LineRange *range, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    uint32_t end = range->visible_end.offset;
    Item item;
    if (!job_item_at(&paragraph->job, end > range->start.offset ? end - 1 : end, &item, error))
        return false;
    bool hyphen = range->mark == MARK_HYPHEN;
    item.start = hyphen ? end - 2 : end;
    item.level = hyphen ? draft->pieces.items[draft->pieces.count - 1].item.level : paragraph->bidi.level;
    return paragraph_shape_mark(paragraph, &item, hyphen ? "-" : "\xE2\x80\xA6", hyphen ? "-" : "...",
                                error) &&
           vec_push(&draft->pieces, error, (Piece){.item = item});
}

/* An icon is an em high, and centred on the capitals. */
static Extent icon_extent(const Item *item) {
    float above = (1 + item->source->metrics.cap_height) / 2 * item->size;
    return (Extent){above, item->size - above};
}

static Run empty_run(const Draft *draft, const Piece *piece) {
    const Item *item = &piece->item;
    Run run = {.source = item->source,
               .size = item->size,
               .ascent = item->source->metrics.ascent * item->size,
               .descent = item->source->metrics.descent * item->size,
               .first_glyph = (uint32_t)draft->glyphs.count,
               .is_tab = item->kind == ITEM_TAB,
               .hangs = piece->hangs,
               .level = item->level};
    if (item->kind == ITEM_ICON) {
        run.source = NULL;
        run.ascent = icon_extent(item).above;
        run.descent = icon_extent(item).below;
    }
    return run;
}

/* Adds one run for each span of the piece. */
static bool add_runs(Draft *draft, const Piece *piece, uint32_t last_byte, Error *error) {
    const Content *content = draft->paragraph.job.content;
    const Item *item = &piece->item;
    uint32_t left = item->end_glyph - item->first_glyph;
    if (!vec_reserve(&draft->glyphs, left, error))
        return false;
    const Glyph *shaped = draft->paragraph.glyphs.items;
    ptrdiff_t step = item->level & 1 ? -1 : 1,
              at = step > 0 ? item->first_glyph : (ptrdiff_t)item->end_glyph - 1;
    const float scale = item->scale;
    const bool has_offsets = !item->from_shortcut;

    while (left) {
        Run run = empty_run(draft, piece);
        uint32_t span_offset = 0, span_length = UINT32_MAX;
        if (content->span_count) {
            uint32_t cluster = shaped[at].cluster;
            run.span = content_span_at(content, cluster < last_byte ? cluster : last_byte);
            span_offset = span_start(content, &content->spans[run.span]);
            if (cluster <= last_byte)
                span_length = content->spans[run.span].end - span_offset;
        }

        Glyph *first = draft->glyphs.items + run.first_glyph, *out = first;
        int64_t pen = 0; /* in whole units, so that long lines do not drift */
        bool raises = false;
        for (; left && shaped[at].cluster - span_offset < span_length; left--, at += step) {
            Glyph glyph = shaped[at];
            if (UNLIKELY(glyph.id & GLYPH_HIDDEN))
                continue;
            *out++ = (Glyph){glyph.id & ~GLYPH_UNSAFE, ((float)pen + (has_offsets ? glyph.x : 0)) * scale,
                             glyph.advance * scale, glyph.cluster, glyph.y * scale};
            raises |= glyph.y != 0;
            pen += (int64_t)glyph.advance;
        }
        run.raises_glyphs = raises;
        run.glyph_count = (uint32_t)(out - first);
        run.width = run.source ? (float)pen * scale : first->advance;
        draft->glyphs.count += run.glyph_count;
        if (run.glyph_count && !vec_push(&draft->runs, error, run))
            return false;
    }
    return true;
}

/* Plain text from the shortcut is shaped straight into the layout, which is quicker than copying it. */
static bool add_shortcut_run(Draft *draft, const Piece *piece) {
    const Job *job = &draft->paragraph.job;
    const Item *item = &piece->item;
    Error unused; /* the long way reports it */
    if (!item->from_shortcut || item->level & 1 || job->content->span_count ||
        !vec_reserve(&draft->glyphs, item->end - item->start, &unused) ||
        !vec_reserve(&draft->runs, 1, &unused))
        return false;
    Run *run = &draft->runs.items[draft->runs.count];
    *run = empty_run(draft, piece);
    if (!shortcut_shape_run(item->source, item->script, job->language, job->content->text, item->start,
                            item->end, item->size, draft->glyphs.items + run->first_glyph, &run->glyph_count,
                            &run->width))
        return false;
    draft->glyphs.count += run->glyph_count;
    draft->runs.count++;
    return true;
}

static bool add_piece(Draft *draft, Piece *piece, uint32_t last_byte, Error *error) {
    if (piece->needs_shaping && add_shortcut_run(draft, piece))
        return true;
    return (!piece->needs_shaping || paragraph_shape_item(&draft->paragraph, &piece->item, error)) &&
           add_runs(draft, piece, last_byte, error);
}

static bool add_runs_in_order(Draft *draft, const Line *line, Error *error) {
    Piece *pieces = draft->pieces.items;
    size_t count = draft->pieces.count;
    bool reorders = draft->paragraph.bidi.levels && count > 1;
    if (reorders) {
        if (!vec_reserve(&draft->levels, count, error) || !vec_reserve(&draft->order, count, error))
            return false;
        for (size_t i = 0; i < count; i++)
            draft->levels.items[i] = pieces[i].item.level;
        ubidi_reorderVisual(draft->levels.items, (int32_t)count, draft->order.items);
    }
    /* An ellipsis lies past the line's bytes, and looks like the last of them. */
    uint32_t last_byte = line->end_byte > line->first_byte ? line->end_byte - 1 : line->end_byte;
    for (size_t i = 0; i < count; i++)
        if (!add_piece(draft, &pieces[reorders ? (size_t)draft->order.items[i] : i], last_byte, error))
            return false;
    return true;
}

static Extent widened(Extent a, Extent b) {
    return (Extent){max_float(a.above, b.above), max_float(a.below, b.below)};
}

/* With a line height given, fallback fonts and icons do not count, so that lines are even. */
static Extent item_extent(const Item *item, float line_height) {
    Extent extent = source_extent(item->font->source, item->size, line_height);
    if (line_height > 0 || (item->kind != ITEM_ICON && item->source == item->font->source))
        return extent;
    return widened(extent,
                   item->kind == ITEM_ICON ? icon_extent(item) : source_extent(item->source, item->size, 0));
}

static bool set_height(const Draft *draft, Line *line, Error *error) {
    const Job *job = &draft->paragraph.job;
    Extent extent = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < draft->pieces.count; i++)
        extent = widened(extent, item_extent(&draft->pieces.items[i].item, job->style->line_height));
    if (!draft->pieces.count) {
        Item blank;
        if (!job_item_at(job, line->first_byte, &blank, error))
            return false;
        extent = item_extent(&blank, job->style->line_height);
    }
    line->baseline = extent.above;
    line->height = extent.above + extent.below;
    return true;
}

bool line_add(Draft *draft, const LineRange *range, Error *error) {
    size_t paragraph_glyph_count = draft->paragraph.glyphs.count;
    Line line = {.first_byte = range->start.offset,
                 .end_byte = range->end.offset,
                 .first_run = (uint32_t)draft->runs.count,
                 .level = draft->paragraph.bidi.level};
    draft->pieces.count = 0;
    if (!add_pieces(draft, range->start, range->visible_end, false, error) ||
        (range->mark != MARK_NONE && !add_mark(draft, range, error)) ||
        !add_pieces(draft, range->visible_end, range->end, true, error) ||
        !add_runs_in_order(draft, &line, error) || !set_height(draft, &line, error))
        return false;
    draft->paragraph.glyphs.count = paragraph_glyph_count;
    line.run_count = (uint32_t)draft->runs.count - line.first_run;
    space_line(draft, &line);
    return vec_push(&draft->lines, error, line);
}

void line_remove(Draft *draft) {
    const Line *line = last_line(draft);
    if (line->run_count)
        draft->glyphs.count = draft->runs.items[line->first_run].first_glyph;
    draft->runs.count = line->first_run;
    draft->lines.count--;
}
