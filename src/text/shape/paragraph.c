#include "text/shape/paragraph.h"

#include "text/shape/shaper.h"
#include "text/shape/shortcut/shortcut.h"
#include "text/unicode/utf8.h"

#include <string.h>

static bool shape_with_harfbuzz(Paragraph *paragraph, Source *source, const ShapeRequest *request,
                                Error *error) {
    if (!paragraph->buffer)
        paragraph->buffer = hb_buffer_create();
    if (!shaper_shape(paragraph->buffer, source, request, error)) {
        hb_buffer_destroy(paragraph->buffer); /* it may be the inert one that stands for no memory */
        paragraph->buffer = NULL;
        return false;
    }
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(paragraph->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(paragraph->buffer, NULL);
    if (!vec_reserve(&paragraph->glyphs, count, error))
        return false;
    for (unsigned i = 0; i < count; i++) {
        uint32_t id = infos[i].codepoint < GLYPH_HIDDEN ? infos[i].codepoint : GLYPH_HIDDEN;
        if (hb_glyph_info_get_glyph_flags(&infos[i]) & HB_GLYPH_FLAG_UNSAFE_TO_BREAK)
            id |= GLYPH_UNSAFE;
        paragraph->glyphs.items[paragraph->glyphs.count++] =
            (Glyph){id, (float)positions[i].x_offset, (float)positions[i].x_advance, infos[i].cluster,
                    0 - (float)positions[i].y_offset};
    }
    return true;
}

/* Whether the shortcut is worth trying on so many bytes of the item, and has room for their glyphs. */
static bool may_take_shortcut(Paragraph *paragraph, const Item *item, uint32_t length) {
    Error unused; /* the long way reports it */
    return paragraph->job.style->letter_spacing == 0 && !(item->level & 1) &&
           vec_reserve(&paragraph->glyphs, length, &unused);
}

static Glyph *next_glyphs(const Paragraph *paragraph) {
    return paragraph->glyphs.items + paragraph->glyphs.count;
}

static bool shape_text(Paragraph *paragraph, Item *item, ShapeRequest request, Error *error) {
    uint32_t count;
    float width;
    item->from_shortcut =
        may_take_shortcut(paragraph, item, request.end - request.start) &&
        shortcut_shape_run(item->source, item->script, paragraph->job.language, request.text, request.start,
                           request.end, (float)item->source->units_per_em, next_glyphs(paragraph), &count,
                           &width);
    if (item->from_shortcut) {
        paragraph->glyphs.count += count;
        return true;
    }
    request.script = item->script;
    request.language = paragraph->job.language;
    request.rtl = item->level & 1;
    request.spaced = paragraph->job.style->letter_spacing != 0;
    return shape_with_harfbuzz(paragraph, item->source, &request, error);
}

/* A tab's advance is settled with its line. */
static Glyph stand_in(const Paragraph *paragraph, const Item *item) {
    Glyph glyph = {.id = item->kind == ITEM_CONTROL ? GLYPH_HIDDEN : 0, .cluster = item->start};
    if (item->kind == ITEM_TAB && !hb_font_get_nominal_glyph(item->source->shaper, ' ', &glyph.id))
        glyph.id = item->source->glyph_count;
    if (item->kind == ITEM_ICON) {
        const Content *content = paragraph->job.content;
        const Bitmap *bitmap = &content->spans[content_span_at(content, item->start)].icon->bitmap;
        glyph.advance = (float)item->source->units_per_em * (float)bitmap->width / (float)bitmap->height;
    }
    return glyph;
}

static void begin_glyphs(const Paragraph *paragraph, Item *item) {
    item->scale = item->size / (float)item->source->units_per_em;
    item->first_glyph = (uint32_t)paragraph->glyphs.count;
}

bool paragraph_shape_item(Paragraph *paragraph, Item *item, Error *error) {
    ShapeRequest request = {.text = paragraph->job.content->text,
                            .context_start = paragraph->start,
                            .context_end = paragraph->end,
                            .start = item->start,
                            .end = item->end};
    begin_glyphs(paragraph, item);
    bool shaped = item->kind == ITEM_TEXT ? shape_text(paragraph, item, request, error)
                                          : vec_push(&paragraph->glyphs, error, stand_in(paragraph, item));
    item->end_glyph = (uint32_t)paragraph->glyphs.count;
    return shaped;
}

bool paragraph_shape_mark(Paragraph *paragraph, Item *item, const char *preferred, const char *plain,
                          Error *error) {
    uint32_t codepoint = utf8_at(preferred, 0, (uint32_t)strlen(preferred));
    const char *text = preferred;
    if (!source_has(item->source, codepoint) && source_has(item->source, (uint32_t)plain[0]))
        text = plain;
    else if (!(item->source = font_source_for(item->font, &codepoint, 1, paragraph->job.language, error)))
        return false;

    uint32_t length = (uint32_t)strlen(text);
    item->kind = ITEM_TEXT;
    begin_glyphs(paragraph, item);
    if (!shape_text(paragraph, item, (ShapeRequest){.text = text, .context_end = length, .end = length},
                    error))
        return false;
    item->end_glyph = (uint32_t)paragraph->glyphs.count;
    for (uint32_t i = item->first_glyph; i < item->end_glyph; i++)
        paragraph->glyphs.items[i].cluster = item->start;
    return true;
}

/* Leaves the paragraph with no item unless the shortcut takes all of it. */
static bool try_shortcut_items(Paragraph *paragraph, Error *error) {
    const Job *job = &paragraph->job;
    Item item;
    if (!job_item_at(job, paragraph->start, &item, error))
        return false;
    if (job->style->direction == DIRECTION_RTL || item.kind != ITEM_TEXT ||
        job_stretch_end(job, paragraph->start, paragraph->end) < paragraph->end)
        return true;
    for (ScriptRun run = script_runs_from(paragraph->start); run.end < paragraph->end;) {
        begin_glyphs(paragraph, &item);
        if (!may_take_shortcut(paragraph, &item, paragraph->end - run.end) ||
            !shortcut_shape_next(item.source, job->language, job->content->text, paragraph->end,
                                 (float)item.source->units_per_em, next_glyphs(paragraph), &run)) {
            paragraph->items.count = paragraph->glyphs.count = 0;
            return true;
        }
        paragraph->glyphs.count += run.glyph_count;
        item.start = run.start;
        item.end = run.end;
        item.script = run.script;
        item.end_glyph = (uint32_t)paragraph->glyphs.count;
        item.from_shortcut = true;
        if (!vec_push(&paragraph->items, error, item))
            return false;
    }
    paragraph->bidi.level = 0;
    return true;
}

static bool shape_items(Paragraph *paragraph, Error *error) {
    const Job *job = &paragraph->job;
    if (!try_shortcut_items(paragraph, error))
        return false;
    if (paragraph->items.count)
        return true;
    if (!bidi_resolve(&paragraph->bidi, job->content->text, paragraph->start, paragraph->end,
                      job->style->direction, error) ||
        !paragraph_itemise(paragraph, error))
        return false;
    for (size_t i = 0; i < paragraph->items.count; i++)
        if (!paragraph_shape_item(paragraph, &paragraph->items.items[i], error))
            return false;
    return true;
}

bool paragraph_shape(Paragraph *paragraph, uint32_t start, uint32_t end, Error *error) {
    const Job *job = &paragraph->job;
    paragraph->start = start;
    paragraph->end = end;
    paragraph->items.count = paragraph->glyphs.count = 0;
    breaks_start(&paragraph->breaks, job->content->text, start, end, job->style->language);
    /* An empty paragraph keeps the direction of the one before it. */
    if (start == 0)
        paragraph->bidi.level = job->style->direction == DIRECTION_RTL;
    paragraph->bidi.levels = NULL;
    return (start == end || shape_items(paragraph, error)) &&
           vec_push(&paragraph->glyphs, error, (Glyph){.cluster = end});
}

Place paragraph_place(const Paragraph *paragraph, Place near, uint32_t offset) {
    const Item *items = paragraph->items.items;
    const Glyph *glyphs = paragraph->glyphs.items;
    while (near.item > 0 && items[near.item - 1].end > offset)
        near.item--;
    while (near.item < paragraph->items.count && items[near.item].end <= offset)
        near.item++;
    while (near.glyph > 0 && glyphs[near.glyph - 1].cluster >= offset)
        near.glyph--;
    while (glyphs[near.glyph].cluster < offset)
        near.glyph++;
    near.offset = offset;
    return near;
}

bool paragraph_cuts_safely(const Paragraph *paragraph, Place place) {
    if (place.offset == paragraph->end)
        return true;
    const Item *item = &paragraph->items.items[place.item];
    const Glyph *glyph = &paragraph->glyphs.items[place.glyph];
    return place.offset == item->start ||
           (!item->from_shortcut && glyph->cluster == place.offset && !(glyph->id & GLYPH_UNSAFE));
}

void paragraph_trim(Paragraph *paragraph) {
    vec_free(&paragraph->items);
    vec_free(&paragraph->glyphs);
    vec_free(&paragraph->breaks.marks);
    bidi_free(&paragraph->bidi);
    hb_buffer_destroy(paragraph->buffer);
    paragraph->buffer = NULL;
}

void paragraph_free(Paragraph *paragraph) {
    paragraph_trim(paragraph);
    breaks_free(&paragraph->breaks);
}
