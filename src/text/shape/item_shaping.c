/* From an item to its glyphs, by the first route that applies: the shortcut, the run cache, or HarfBuzz. */
#include "text/shape/itemise.h"
#include "text/shape/shortcut/shortcut.h"
#include "text/shape/vertical.h"
#include "text/unicode/language.h"
#include "text/unicode/utf8.h"

/* In bytes. The first is how far back punctuation looks for the letter that gives it a script. */
enum { FARTHEST_SCRIPT = 256, LONGEST_CACHED_ITEM = 128 };

/* The script that the item's character at `offset` has or takes from those before it. */
static hb_script_t script_at(const Paragraph *paragraph, const Item *item, uint32_t offset) {
    if (LIKELY(!item->mixes_scripts) || offset == item->whole_start)
        return item->script;
    const char *text = paragraph->job.content->text;
    for (uint32_t at = offset; offset - at < FARTHEST_SCRIPT; utf8_previous(text, item->whole_start, &at)) {
        Properties properties = properties_of(utf8_at(text, at, paragraph->end));
        if (properties_choose_script(properties))
            return properties.script;
        if (at == item->whole_start)
            break;
    }
    return item->script;
}

static RunStyle run_style_at(const Paragraph *paragraph, const Item *item, uint32_t offset) {
    hb_direction_t direction = item->is_upright && !item->is_combined ? HB_DIRECTION_TTB
                               : item->level & 1                      ? HB_DIRECTION_RTL
                                                                      : HB_DIRECTION_LTR;
    return (RunStyle){item->source, item->language, script_at(paragraph, item, offset), direction,
                      paragraph->job.style->letter_spacing != 0};
}

/* Gives `paragraph->space` the blank glyph of the item's source, and the advance of a space in its font's
 * own. */
static bool borrow_space(Paragraph *paragraph, const Item *item, Error *error) {
    BorrowedSpace *space = &paragraph->space;
    if (space->font_serial == item->font->serial && space->source_serial == item->source->serial &&
        space->language == item->language && space->size == item->size)
        return true;
    RunStyle style = {source_at_size(item->font->source, item->size, error), item->language, HB_SCRIPT_COMMON,
                      HB_DIRECTION_LTR, false};
    Glyphs *glyphs = &paragraph->glyphs;
    size_t first = glyphs->count;
    if (!style.source || !words_shape(&paragraph->run_cache, &paragraph->buffer, &style,
                                      &(RunText){" ", 0, 1, 0, 1}, glyphs, error))
        return false;
    *space = (BorrowedSpace){item->font->serial, item->source->serial, item->language, item->size, {0}};
    hb_font_get_nominal_glyph(item->source->shaper, ' ', &space->glyph.id);
    while (glyphs->count > first)
        space->glyph.advance += glyphs->items[--glyphs->count].advance;
    space->glyph.advance =
        space->glyph.advance * (float)item->source->units_per_em / (float)style.source->units_per_em;
    return true;
}

/* An item is shaped in pieces, which end at a change of script and at a borrowed space. This gives the end of
 * the one at `at`, and sets `*script` to that of the next. */
static uint32_t piece_end(const Item *item, const RunText *run, uint32_t at, hb_script_t *script) {
    if (!item->mixes_scripts) {
        const char *space = item->borrows_spaces ? memchr(run->text + at, ' ', run->end - at) : NULL;
        return space ? (uint32_t)(space - run->text) : run->end;
    }
    for (uint32_t after = at; at < run->end && !(item->borrows_spaces && run->text[at] == ' '); at = after) {
        Properties properties = properties_of(utf8_next(run->text, &after, run->end));
        if (properties.script != *script && properties_choose_script(properties)) {
            *script = properties.script;
            break;
        }
    }
    return at;
}

/* The shortcut shapes every piece or none, and the others go through the word cache to HarfBuzz. */
static bool shape_pieces(Paragraph *paragraph, Item *item, const RunStyle *first_style, const RunText *run,
                         Error *error) {
    Glyphs *glyphs = &paragraph->glyphs;
    RunStyle style = *first_style;
    item->from_shortcut = style.direction == HB_DIRECTION_LTR;
    for (RunText piece = *run; piece.start < run->end;) {
        if (item->borrows_spaces && run->text[piece.start] == ' ') {
            const Glyph *space = &paragraph->space.glyph;
            if (!vec_push(glyphs, error, (Glyph){space->id, 0, space->advance, piece.start++, 0}))
                return false;
            continue;
        }
        hb_script_t next_script = style.script;
        piece.end = piece_end(item, run, piece.start, &next_script);
        if (piece.start < piece.end && item->from_shortcut && !shortcut_append(&style, &piece, glyphs)) {
            item->from_shortcut = false;
            glyphs->count = item->first_glyph;
            piece.start = run->start;
            style = *first_style;
            continue;
        }
        if (!item->from_shortcut &&
            !words_shape(&paragraph->run_cache, &paragraph->buffer, &style, &piece, glyphs, error))
            return false;
        piece.start = piece.end;
        style.script = next_script;
    }
    return true;
}

/* A short item of several pieces is found whole in less time than its pieces take. */
static bool find_or_shape_pieces(Paragraph *paragraph, Item *item, const RunStyle *style, const RunText *run,
                                 Error *error) {
    Cache *cache = &paragraph->run_cache;
    bool uses_cache = run->end - run->start <= LONGEST_CACHED_ITEM;
    if ((item->borrows_spaces && !borrow_space(paragraph, item, error)) ||
        (uses_cache && !run_cache_prepare(cache, run, &uses_cache, error)))
        return false;
    if (!uses_cache)
        return shape_pieces(paragraph, item, style, run, error);

    RunKeyHead head = run_key_head(style);
    head.is_item = true;
    head.borrows_spaces = item->borrows_spaces;
    head.space_advance = item->borrows_spaces ? paragraph->space.glyph.advance : 0;
    CacheKey key = run_key(&head, run->text, run->start, run->end);
    const CachedRun *found = cache_find(cache, &key);
    Glyphs *glyphs = &paragraph->glyphs;
    if (found) {
        item->from_shortcut = found->from_shortcut;
        return run_cache_append(found, run->start, glyphs, error);
    }
    if (!shape_pieces(paragraph, item, style, run, error))
        return false;
    run_cache_add(cache, &key, run->start, glyphs->items + item->first_glyph,
                  glyphs->count - item->first_glyph, item->from_shortcut);
    return true;
}

static bool shape_run(Paragraph *paragraph, Item *item, const RunText *run, Error *error) {
    RunStyle style = run_style_at(paragraph, item, item->start);
    if (item->mixes_scripts || item->borrows_spaces)
        return find_or_shape_pieces(paragraph, item, &style, run, error);
    Glyphs *glyphs = &paragraph->glyphs;
    item->from_shortcut =
        style.direction == HB_DIRECTION_LTR && !item->is_combined && shortcut_append(&style, run, glyphs);
    if (!item->from_shortcut &&
        !words_shape(&paragraph->run_cache, &paragraph->buffer, &style, run, glyphs, error))
        return false;
    if (item->is_combined)
        vertical_combine(glyphs->items + item->first_glyph, glyphs->count - item->first_glyph, item->source);
    return true;
}

static bool shape_text(Paragraph *paragraph, Item *item, Error *error) {
    RunText run = paragraph_text_of(paragraph, item->start, item->end);
    if (!shape_run(paragraph, item, &run, error))
        return false;
    Glyphs *glyphs = &paragraph->glyphs;
    spelling_restore_clusters(&paragraph->spelling, glyphs->items + item->first_glyph,
                              glyphs->count - item->first_glyph);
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
    bool shaped = true;
    if (item->kind == ITEM_TEXT)
        shaped = shape_text(paragraph, item, error);
    else if (item->start < item->end)
        shaped = vec_push(&paragraph->glyphs, error, stand_in(paragraph, item));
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

bool paragraph_cuts_safely(const Paragraph *paragraph, Place place) {
    if (place.offset == paragraph->end)
        return true;
    const Item *item = &paragraph->items.items[place.item];
    const Glyph *glyph = &paragraph->glyphs.items[place.glyph];
    if (place.offset == item->start)
        return true;
    if (glyph->cluster != place.offset || glyph->id & GLYPH_UNSAFE)
        return false;
    const char *text = paragraph->job.content->text;
    if (!item->from_shortcut || (item->borrows_spaces && text[place.offset - 1] == ' '))
        return true;
    RunStyle style = run_style_at(paragraph, item, glyph[-1].cluster);
    return !paragraph->spelling.differs && shortcut_is_unkerned(&style, text, glyph - 1, place.offset);
}
