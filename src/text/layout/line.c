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
        if (paragraph->items.items[i].start >= to.offset)
            break;
        if (!vec_reserve(&draft->items, 1, error))
            return false;
        LineItem *part = &draft->items.items[draft->items.count++];
        part->item = paragraph->items.items[i];
        part->hangs = hangs;
        part->is_mark = part->needs_shaping = false;
        if (part->item.start < from.offset) {
            part->item.start = from.offset;
            part->item.first_glyph = from.glyph;
            part->needs_shaping = !paragraph_cuts_safely(paragraph, from);
        }
        if (part->item.end > to.offset) {
            part->item.end = to.offset;
            part->item.end_glyph = to.glyph;
            part->needs_shaping = part->needs_shaping || !paragraph_cuts_safely(paragraph, to);
        }
        if (hangs)
            part->item.level = paragraph->bidi.level;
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
           vec_push(&draft->items, error, (LineItem){.item = item, .is_mark = true});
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

static void start_run(const Draft *draft, const LineItem *part, Run *run) {
    const Item *item = &part->item;
    run_init(run, item->source, item->size, (uint32_t)draft->glyphs.count);
    run->is_tab = item->kind == ITEM_TAB;
    run->hangs = part->hangs;
    run->is_mark = part->is_mark;
    run->is_upright = item->is_upright;
    run->level = item->level;
    if (item->kind == ITEM_ICON || job_is_vertical(&draft->paragraph.job)) {
        Extent extent = item->kind == ITEM_ICON ? icon_extent(draft, item)
                                                : centered_extent(draft->center, run->ascent + run->descent);
        run->source = item->kind == ITEM_ICON ? NULL : run->source;
        run->ascent = extent.above;
        run->descent = extent.below;
    }
}

/* Converts `count` of the item's glyphs to pixels and appends them to the run, which is the draft's last.
 * `step` is -1 where they are taken backwards. The shortcut's glyphs have no offsets, and none is hidden. */
ALWAYS_INLINE void fill_run(Draft *draft, Run *run, const Item *item, const Glyph *glyph, uint32_t count,
                            ptrdiff_t step, bool from_shortcut) {
    const float scale = item->scale, y = centering_offset(draft, item);
    Glyph *first = draft->glyphs.items + run->first_glyph, *out = first;
    double pen = 0; /* in whole units, so that long lines do not drift */
    bool raises = y != 0;
    for (ptrdiff_t at = 0; at != (ptrdiff_t)count * step; at += step) {
        Glyph shaped = glyph[at];
        if (from_shortcut) {
            *out++ = (Glyph){shaped.id & ~GLYPH_UNSAFE, (float)pen * scale, shaped.advance * scale,
                             shaped.cluster, y};
        } else if (LIKELY(!(shaped.id & GLYPH_HIDDEN))) {
            *out++ = (Glyph){shaped.id & ~GLYPH_UNSAFE, ((float)pen + shaped.x) * scale,
                             shaped.advance * scale, shaped.cluster, y + shaped.y * scale};
            raises |= shaped.y != 0;
        } else {
            continue;
        }
        pen += shaped.advance;
    }
    run->raises_glyphs = raises;
    run->glyph_count = (uint32_t)(out - first);
    run->width = (float)pen * scale;
    draft->glyphs.count += run->glyph_count;
}

/* How many of the `most` glyphs from `glyph` on are in the span. */
static uint32_t count_in_span(const Content *content, const Span *span, const Glyph *glyph, ptrdiff_t step,
                              uint32_t most) {
    uint32_t start = span_start(content, span), length = span->end - start, count = 0;
    if (glyph[(ptrdiff_t)(most - 1) * step].cluster - start < length)
        return most;
    while (glyph[(ptrdiff_t)count * step].cluster - start < length)
        count++;
    return count;
}

/* Adds one run for each span of the item. */
static bool add_runs(Draft *draft, const LineItem *part, uint32_t last_byte, Error *error) {
    const Content *content = draft->paragraph.job.content;
    const Item *item = &part->item;
    uint32_t left = item->end_glyph - item->first_glyph;
    if (!vec_reserve(&draft->glyphs, left, error))
        return false;
    ptrdiff_t step = item->level & 1 ? -1 : 1;
    for (uint32_t count; left; left -= count) {
        if (!vec_reserve(&draft->runs, 1, error))
            return false;
        const Glyph *glyph =
            &draft->paragraph.glyphs.items[step > 0 ? item->end_glyph - left : item->first_glyph + left - 1];
        Run *run = &draft->runs.items[draft->runs.count];
        start_run(draft, part, run);
        count = left;
        if (content->span_count) {
            run->span = content_span_at(content, glyph->cluster < last_byte ? glyph->cluster : last_byte);
            if (glyph->cluster <= last_byte)
                count = count_in_span(content, &content->spans[run->span], glyph, step, left);
        }
        if (item->from_shortcut && step > 0)
            fill_run(draft, run, item, glyph, count, 1, true);
        else
            fill_run(draft, run, item, glyph, count, step, item->from_shortcut);
        draft->runs.count += run->glyph_count > 0;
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
    Extent own = extent;
    if (line_height == 0 && item->kind == ITEM_ICON)
        own = icon_extent(draft, item);
    else if (line_height == 0 && item->source != item->font->source)
        own = source_extent(item->source, item->size, 0);
    if (UNLIKELY(job_is_vertical(&draft->paragraph.job)))
        return centered_extent(draft->center, max_float(extent.above + extent.below, own.above + own.below));
    return extent_union(extent, own);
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
    if (open.job->style->letter_spacing != 0)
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
