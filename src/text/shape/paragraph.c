#include "text/shape/paragraph.h"

#include "text/shape/itemise.h"
#include "text/shape/shortcut/budget.h"
#include "text/shape/shortcut/shortcut.h"
#include "text/shape/vertical.h"
#include "text/unicode/language.h"
#include "text/unicode/utf8.h"

static bool is_spaced(const Paragraph *paragraph) {
    return paragraph->job.style->letter_spacing != 0;
}

static RunStyle run_style_of(const Paragraph *paragraph, const Item *item) {
    hb_direction_t direction = item->is_upright && !item->is_combined ? HB_DIRECTION_TTB
                               : item->level & 1                      ? HB_DIRECTION_RTL
                                                                      : HB_DIRECTION_LTR;
    return (RunStyle){item->source, item->language, item->script, direction, is_spaced(paragraph)};
}

static Glyph *first_glyph_of(const Paragraph *paragraph, const Item *item) {
    return paragraph->glyphs.items + item->first_glyph;
}

/* The routes from a run to its glyphs, quickest first: the shortcut, the word cache, and HarfBuzz. */
static bool shape_run(Paragraph *paragraph, Item *item, const RunText *run, Error *error) {
    RunStyle style = run_style_of(paragraph, item);
    Glyphs *glyphs = &paragraph->glyphs;
    item->from_shortcut = style.direction == HB_DIRECTION_LTR && !item->is_combined &&
                          run->start < run->end && shortcut_append(&style, run, glyphs);
    if (!item->from_shortcut &&
        !words_shape(&paragraph->words, &paragraph->buffer, &style, run, glyphs, error))
        return false;
    if (item->is_combined)
        vertical_combine(first_glyph_of(paragraph, item), glyphs->count - item->first_glyph, item->source);
    return true;
}

static bool shape_text(Paragraph *paragraph, Item *item, Error *error) {
    const Spelling *spelling = &paragraph->spelling;
    RunText run = {paragraph->job.content->text, paragraph->start, paragraph->end, item->start, item->end};
    if (LIKELY(!spelling->differs))
        return shape_run(paragraph, item, &run, error);
    run = spelling_of(spelling, item->start, item->end);
    if (!shape_run(paragraph, item, &run, error))
        return false;
    for (size_t i = item->first_glyph; i < paragraph->glyphs.count; i++)
        paragraph->glyphs.items[i].cluster = spelling->origins.items[paragraph->glyphs.items[i].cluster];
    return true;
}

/* A tab's advance is settled with its line. */
static Glyph stand_in(const Paragraph *paragraph, const Item *item) {
    Glyph glyph = {.id = item->kind == ITEM_CONTROL ? GLYPH_HIDDEN : 0, .cluster = item->start};
    if (item->kind == ITEM_TAB && !hb_font_get_nominal_glyph(item->source->shaper, ' ', &glyph.id))
        glyph.id = item->source->glyph_count;
    if (item->kind == ITEM_ICON) {
        const Content *content = paragraph->job.content;
        const Bitmap *bitmap = &content->spans[content_span_at(content, item->start)].icon->bitmap;
        bool is_vertical = paragraph->job.style->direction == DIRECTION_TTB;
        glyph.advance = (float)item->source->units_per_em *
                        (is_vertical ? 1 : (float)bitmap->width / (float)bitmap->height);
    }
    return glyph;
}

static void begin_glyphs(const Paragraph *paragraph, Item *item) {
    item->scale = item->size / (float)item->source->units_per_em;
    item->first_glyph = (uint32_t)paragraph->glyphs.count;
}

bool paragraph_shape_item(Paragraph *paragraph, Item *item, Error *error) {
    begin_glyphs(paragraph, item);
    bool shaped = item->kind == ITEM_TEXT ? shape_text(paragraph, item, error)
                                          : vec_push(&paragraph->glyphs, error, stand_in(paragraph, item));
    item->end_glyph = (uint32_t)paragraph->glyphs.count;
    return shaped;
}

bool paragraph_shape_mark(Paragraph *paragraph, Item *item, const char *preferred, const char *plain,
                          Error *error) {
    Source *own = item->source;
    bool has_preferred = source_has(own, utf8_at(preferred, 0, (uint32_t)strlen(preferred)));
    if (!itemise_character(paragraph, item, preferred, error))
        return false;
    const char *text = preferred;
    if (!has_preferred && !east_asian_sample(item->language) && source_has(own, (uint32_t)plain[0])) {
        text = plain;
        item->source = own;
    }

    uint32_t length = (uint32_t)strlen(text);
    item->kind = ITEM_TEXT;
    begin_glyphs(paragraph, item);
    if (!shape_run(paragraph, item, &(RunText){text, 0, length, 0, length}, error))
        return false;
    item->end_glyph = (uint32_t)paragraph->glyphs.count;
    for (uint32_t i = item->first_glyph; i < item->end_glyph; i++)
        paragraph->glyphs.items[i].cluster = item->start;
    return true;
}

/* Sets `*taken` to whether the shortcut shaped all of bytes [start, end), which are one stretch. */
static bool try_shortcut_stretch(Paragraph *paragraph, uint32_t start, uint32_t end, bool *taken,
                                 Error *error) {
    const Job *job = &paragraph->job;
    Item item;
    if (!job_item_at(job, start, &item, error) || !vec_reserve(&paragraph->glyphs, end - start, error))
        return false;
    ScriptRun run = script_runs_from(start);
    run.spaced = is_spaced(paragraph);
    run.marks_unsafe = item.from_shortcut = true;
    for (*taken = item.kind == ITEM_TEXT; *taken && run.end < end;) {
        begin_glyphs(paragraph, &item);
        *taken =
            shortcut_shape_next(item.source, item.language, job->content->text, end,
                                (float)item.source->units_per_em, first_glyph_of(paragraph, &item), &run);
        if (!*taken)
            break;
        paragraph->glyphs.count += run.glyph_count;
        item.start = run.start;
        item.end = run.end;
        item.script = run.script;
        item.end_glyph = (uint32_t)paragraph->glyphs.count;
        if (!vec_push(&paragraph->items, error, item))
            return false;
    }
    return true;
}

/* The shortcut needs no itemising where it takes all of a paragraph. Otherwise this leaves no item. */
static bool try_shortcut_items(Paragraph *paragraph, Error *error) {
    const LayoutStyle *style = paragraph->job.style;
    bool taken = (style->direction == DIRECTION_AUTO || style->direction == DIRECTION_LTR) &&
                 style->pseudo != PSEUDO_MIRRORED && !paragraph->spelling.differs;
    for (uint32_t start = paragraph->start, end; taken && start < paragraph->end; start = end) {
        end = job_stretch_end(&paragraph->job, start, paragraph->end);
        if (!try_shortcut_stretch(paragraph, start, end, &taken, error))
            return false;
    }
    if (taken)
        paragraph->bidi.level = 0;
    else
        paragraph->items.count = paragraph->glyphs.count = 0;
    return true;
}

static bool shape_items(Paragraph *paragraph, Error *error) {
    if (!spelling_start(&paragraph->spelling, &paragraph->job, paragraph->start, paragraph->end, error) ||
        !try_shortcut_items(paragraph, error))
        return false;
    if (paragraph->items.count)
        return true;
    if (!paragraph_itemise(paragraph, error))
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
    paragraph->breaks.word_break = job->style->word_break;
    paragraph->breaks.content = job->content;
    if (start == 0 && job->shrink == 1)
        budget_renew();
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
    if (place.offset == item->start)
        return true;
    if (glyph->cluster != place.offset || glyph->id & GLYPH_UNSAFE)
        return false;
    if (!item->from_shortcut)
        return true;
    RunStyle style = run_style_of(paragraph, item);
    return !paragraph->spelling.differs &&
           shortcut_is_unkerned(&style, paragraph->job.content->text, glyph - 1, place.offset);
}

void paragraph_trim(Paragraph *paragraph) {
    vec_free(&paragraph->items);
    vec_free(&paragraph->glyphs);
    vec_free(&paragraph->breaks.marks);
    bidi_free(&paragraph->bidi);
    spelling_free(&paragraph->spelling);
    hb_buffer_destroy(paragraph->buffer);
    paragraph->buffer = NULL;
}

void paragraph_free(Paragraph *paragraph) {
    paragraph_trim(paragraph);
    breaks_free(&paragraph->breaks);
    cache_free(&paragraph->words);
    free(paragraph->font_choices);
}
