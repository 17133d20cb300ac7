#include "text/shape/paragraph.h"

#include "text/shape/itemise.h"
#include "text/shape/shortcut/budget.h"
#include "text/shape/shortcut/shortcut.h"

/* Sets `*taken` to whether the shortcut shaped bytes [start, end), which are one stretch. */
static bool try_shortcut_stretch(Paragraph *paragraph, uint32_t start, uint32_t end, bool *taken,
                                 Error *error) {
    const Job *job = &paragraph->job;
    Glyphs *glyphs = &paragraph->glyphs;
    RunText run = paragraph_text_of(paragraph, start, end);
    if (!vec_reserve(&paragraph->items, 1, error) || !vec_reserve(glyphs, run.end - run.start, error))
        return false;
    Item *item = &paragraph->items.items[paragraph->items.count++];
    if (!job_item_at(job, start, item, error))
        return false;
    RunStyle style = {item->source, item->language, HB_SCRIPT_COMMON, HB_DIRECTION_LTR,
                      job->style->letter_spacing != 0};
    ShortcutResult result = {.marks_unsafe = true};
    float em = (float)item->source->units_per_em;
    *taken =
        item->kind == ITEM_TEXT && shortcut_shape(&style, &run, em, glyphs->items + glyphs->count, &result);
    item->scale = item->size / em;
    item->end = end;
    item->script = result.first_script;
    item->mixes_scripts = result.mixes_scripts;
    item->from_shortcut = true;
    item->first_glyph = (uint32_t)glyphs->count;
    item->end_glyph = (uint32_t)(glyphs->count += result.glyph_count);
    spelling_restore_clusters(&paragraph->spelling, glyphs->items + item->first_glyph, result.glyph_count);
    return true;
}

/* The shortcut needs no itemising where it takes all of a paragraph. Otherwise this leaves no item. */
static bool try_shortcut_items(Paragraph *paragraph, Error *error) {
    const LayoutStyle *style = paragraph->job.style;
    bool taken = (style->direction == DIRECTION_AUTO || style->direction == DIRECTION_LTR) &&
                 style->pseudo != PSEUDO_MIRRORED && !paragraph->job.needs_itemising;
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
    if (start == 0 && job->shrink == 1 && !job->is_phrase)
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
    cache_free(&paragraph->run_cache);
    class_tables_free(&paragraph->class_tables);
}
