#include "text/layout/line.h"

#include "text/layout/extent.h"
#include "text/layout/ruby_base.h"
#include "text/layout/spacing.h"
#include "text/unicode/utf8.h"

#include <math.h>
#include <unicode/ubidi.h>

/* The part of each item between two places. */
static bool add_items(Draft *draft, Place from, Place to, bool hangs, Error *error) {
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
        if (!vec_push(&draft->items, error, (LineItem){item, hangs, changed}))
            return false;
    }
    return true;
}

/* A hyphen has the direction of its word and the cluster of the character before it. An ellipsis has the
 * direction of the paragraph and the cluster of what it hides. */
static bool add_mark(Draft *draft, const LineRange *range, Error *error) {
    Paragraph *paragraph = &draft->paragraph;
    uint32_t end = range->visible_end.offset;
    Item item;
    if (!job_item_at(&paragraph->job, end > range->start.offset ? end - 1 : end, &item, error))
        return false;
    bool hyphen = range->mark == MARK_HYPHEN;
    item.start = end;
    if (hyphen)
        utf8_previous(paragraph->job.content->text, range->start.offset, &item.start);
    item.level = hyphen ? draft->items.items[draft->items.count - 1].item.level : paragraph->bidi.level;
    return paragraph_shape_mark(paragraph, &item, hyphen ? "-" : "\xE2\x80\xA6", hyphen ? "-" : "...",
                                error) &&
           vec_push(&draft->items, error, (LineItem){.item = item});
}

/* An icon is an em high. In vertical text its width lies across the line. */
static Extent icon_extent(const Draft *draft, const Item *item) {
    if (!job_is_vertical(&draft->paragraph.job))
        return em_extent(item->source, item->size);
    const Bitmap *bitmap = &job_span_at(&draft->paragraph.job, item->start)->icon->bitmap;
    return centered_extent(draft->center, item->size * (float)bitmap->width / (float)bitmap->height);
}

/* Vertical text is centred on its line, whatever its size. This is how far that moves an item's glyphs. */
static float centering_offset(const Draft *draft, const Item *item) {
    if (LIKELY(!job_is_vertical(&draft->paragraph.job)) || item->kind == ITEM_ICON)
        return 0;
    return (item->is_upright ? 0 : source_center(item->font->source, item->size)) - draft->center;
}

static Run empty_run(const Draft *draft, const LineItem *part) {
    const Item *item = &part->item;
    Run run = run_of(item->source, item->size, (uint32_t)draft->glyphs.count);
    run.is_tab = item->kind == ITEM_TAB;
    run.hangs = part->hangs;
    run.is_upright = item->is_upright;
    run.level = item->level;
    if (item->kind == ITEM_ICON || job_is_vertical(&draft->paragraph.job)) {
        Extent extent = item->kind == ITEM_ICON ? icon_extent(draft, item)
                                                : centered_extent(draft->center, run.ascent + run.descent);
        run.source = item->kind == ITEM_ICON ? NULL : run.source;
        run.ascent = extent.above;
        run.descent = extent.below;
    }
    return run;
}

/* Adds one run for each span of the item. */
static bool add_runs(Draft *draft, const LineItem *part, uint32_t last_byte, Error *error) {
    const Content *content = draft->paragraph.job.content;
    const Item *item = &part->item;
    uint32_t left = item->end_glyph - item->first_glyph;
    if (!vec_reserve(&draft->glyphs, left, error))
        return false;
    const Glyph *shaped = draft->paragraph.glyphs.items;
    ptrdiff_t step = item->level & 1 ? -1 : 1,
              at = step > 0 ? item->first_glyph : (ptrdiff_t)item->end_glyph - 1;
    const float scale = item->scale, y = centering_offset(draft, item);
    const bool has_offsets = !item->from_shortcut;

    while (left) {
        Run run = empty_run(draft, part);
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
        bool raises = y != 0;
        for (; left && shaped[at].cluster - span_offset < span_length; left--, at += step) {
            Glyph glyph = shaped[at];
            if (UNLIKELY(glyph.id & GLYPH_HIDDEN))
                continue;
            *out++ = (Glyph){glyph.id & ~GLYPH_UNSAFE, ((float)pen + (has_offsets ? glyph.x : 0)) * scale,
                             glyph.advance * scale, glyph.cluster, y + glyph.y * scale};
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

static bool add_part(Draft *draft, LineItem *part, uint32_t last_byte, Error *error) {
    return (!part->needs_shaping || paragraph_shape_item(&draft->paragraph, &part->item, error)) &&
           add_runs(draft, part, last_byte, error);
}

static bool add_runs_in_order(Draft *draft, const Line *line, Error *error) {
    LineItem *parts = draft->items.items;
    size_t count = draft->items.count;
    bool reorders = draft->paragraph.bidi.levels && count > 1;
    if (reorders) {
        if (!vec_reserve(&draft->levels, count, error) || !vec_reserve(&draft->order, count, error))
            return false;
        for (size_t i = 0; i < count; i++)
            draft->levels.items[i] = parts[i].item.level;
        ubidi_reorderVisual(draft->levels.items, (int32_t)count, draft->order.items);
    }
    /* An ellipsis lies past the line's bytes, and looks like the last of them. */
    uint32_t last_byte = line->end_byte > line->first_byte ? line->end_byte - 1 : line->end_byte;
    for (size_t i = 0; i < count; i++)
        if (!add_part(draft, &parts[reorders ? (size_t)draft->order.items[i] : i], last_byte, error))
            return false;
    return true;
}

/* With a line height given, fallback fonts and icons do not count, so that lines are even. */
static Extent item_extent(const Draft *draft, const Item *item) {
    float line_height = draft->paragraph.job.style->line_height;
    Extent extent = source_extent(item->font->source, item->size, line_height);
    bool is_icon = item->kind == ITEM_ICON,
         is_other = !(line_height > 0) && (is_icon || item->source != item->font->source);
    Extent other = !is_other ? extent
                   : is_icon ? icon_extent(draft, item)
                             : source_extent(item->source, item->size, 0);
    if (UNLIKELY(job_is_vertical(&draft->paragraph.job)))
        return centered_extent(draft->center,
                               max_float(extent.above + extent.below, other.above + other.below));
    return extent_union(extent, other);
}

static bool set_height(const Draft *draft, Line *line, Error *error) {
    const Job *job = &draft->paragraph.job;
    Extent extent = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < draft->items.count; i++)
        extent = extent_union(extent, item_extent(draft, &draft->items.items[i].item));
    if (!draft->items.count) {
        Item blank;
        if (!job_item_at(job, line->first_byte, &blank, error))
            return false;
        extent = item_extent(draft, &blank);
    }
    line_set_extent(line, extent);
    return true;
}

bool line_add(Draft *draft, const LineRange *range, Error *error) {
    size_t paragraph_glyph_count = draft->paragraph.glyphs.count;
    Line line = {.first_byte = range->start.offset,
                 .end_byte = range->end.offset,
                 .first_run = (uint32_t)draft->runs.count,
                 .indent = draft->indent,
                 .level = draft->paragraph.bidi.level};
    draft->items.count = 0;
    if (!add_items(draft, range->start, range->visible_end, false, error) ||
        (range->mark != MARK_NONE && !add_mark(draft, range, error)) ||
        !add_items(draft, range->visible_end, range->end, true, error) ||
        !add_runs_in_order(draft, &line, error) || !set_height(draft, &line, error))
        return false;
    draft->paragraph.glyphs.count = paragraph_glyph_count;
    line.run_count = (uint32_t)draft->runs.count - line.first_run;
    OpenLine open = open_line(draft, &line);
    add_letter_spacing(&open);
    if (draft->rubies.count)
        spread_ruby_bases(draft, &line);
    position_runs(&open);
    return vec_push(&draft->lines, error, line);
}

bool line_add_rest(Draft *draft, Place start, Error *error) {
    Place end = paragraph_end_place(&draft->paragraph);
    return line_add(draft, &(LineRange){start, end, end, MARK_NONE}, error);
}

void line_remove(Draft *draft) {
    const Line *line = last_line(draft);
    if (line->run_count)
        draft->glyphs.count = draft->runs.items[line->first_run].first_glyph;
    draft->runs.count = line->first_run;
    draft->lines.count--;
}
