#include "text/shape/shortcut/shortcut.h"

#include "base/routes.h"
#include "text/shape/shortcut/budget.h"
#include "text/shape/shortcut/run.h"
#include "text/shape/shortcut/spaces.h"
#include "text/unicode/utf8.h"

#include <errno.h>

enum { MAX_ENTRIES = 32 };

/* What an entry is for. SPACED goes with any of the others. */
typedef enum { FOR_TEXT = 0, SPACED = 1, FOR_NUMBERS = 2, FOR_SPACES = 4 } Purpose;

typedef struct {
    uint64_t script_and_purpose;
    hb_language_t language;
    UnitTable *table; /* NULL if there can be none */
    bool splits_at_spaces;
} ShortcutEntry;

struct Shortcuts {
    uint32_t count;
    ShortcutEntry entries[MAX_ENTRIES];
};

static void free_shortcuts(struct Shortcuts *shortcuts) {
    for (uint32_t i = 0; i < shortcuts->count; i++)
        if (shortcuts->entries[i].table)
            table_destroy(shortcuts->entries[i].table);
    free(shortcuts);
}

bool shortcut_takes_script(hb_script_t script) {
    switch (script) {
    case HB_SCRIPT_COMMON:
    case HB_SCRIPT_LATIN:
    case HB_SCRIPT_GREEK:
    case HB_SCRIPT_CYRILLIC:
    case HB_SCRIPT_ARMENIAN:
    case HB_SCRIPT_GEORGIAN:
    case HB_SCRIPT_ETHIOPIC:
    case HB_SCRIPT_HAN:
    case HB_SCRIPT_HIRAGANA:
    case HB_SCRIPT_KATAKANA:
    case HB_SCRIPT_BOPOMOFO:
    case HB_SCRIPT_HANGUL: return true;
    default: return false;
    }
}

static bool learn_spaces(const RunStyle *style) {
    Rules rules = {0};
    hb_codepoint_t space;
    uint32_t steps = 0;
    bool splits = hb_font_get_nominal_glyph(style->source->shaper, ' ', &space) &&
                  rules_load(&rules, style, true) && spaces_separate_words(&rules, space, &steps);
    rules_free(&rules);
    budget_spend(steps);
    return splits;
}

static uint64_t entry_key(hb_script_t script, unsigned purpose) {
    return (uint64_t)purpose << 32 | script;
}

static NEVER_INLINE const ShortcutEntry *add_entry(Source *source, hb_script_t script, hb_language_t language,
                                                   unsigned purpose) {
    if ((purpose <= SPACED && !shortcut_takes_script(script)) || !budget_remains())
        return NULL;
    if (!source->shortcuts) {
        Error ignored;
        source->shortcuts = allocate(1, sizeof *source->shortcuts, &ignored);
        if (!source->shortcuts)
            return NULL;
        source->free_shortcuts = free_shortcuts;
    }
    struct Shortcuts *shortcuts = source->shortcuts;
    if (shortcuts->count == MAX_ENTRIES)
        return NULL;
    budget_spend(STEPS_TO_LOAD_RULES);
    RunStyle style = {source, language, script, hb_script_get_horizontal_direction(script), purpose & SPACED};
    ShortcutEntry entry = {.script_and_purpose = entry_key(script, purpose), .language = language};
    errno = 0;
    if (purpose & FOR_SPACES)
        entry.splits_at_spaces = learn_spaces(&style);
    else
        entry.table = table_create(&style, purpose & FOR_NUMBERS);
    /* A lack of memory says nothing about the font, so a later call tries again. */
    if (!entry.table && !entry.splits_at_spaces && errno == ENOMEM)
        return NULL;
    shortcuts->entries[shortcuts->count] = entry;
    return &shortcuts->entries[shortcuts->count++];
}

ALWAYS_INLINE const ShortcutEntry *entry_for(Source *source, hb_script_t script, hb_language_t language,
                                             unsigned purpose) {
    const struct Shortcuts *shortcuts = source->shortcuts;
    for (uint32_t i = 0; shortcuts && i < shortcuts->count; i++)
        if (shortcuts->entries[i].script_and_purpose == entry_key(script, purpose) &&
            shortcuts->entries[i].language == language)
            return &shortcuts->entries[i];
    return add_entry(source, script, language, purpose);
}

ALWAYS_INLINE UnitTable *table_for(Source *source, hb_script_t script, hb_language_t language,
                                   unsigned purpose) {
    const ShortcutEntry *entry =
        route_is_open(ROUTE_SHAPING_SHORTCUT) ? entry_for(source, script, language, purpose) : NULL;
    return entry ? entry->table : NULL;
}

static NEVER_INLINE void renew_if_stale(Source *source, UnitTable *table) {
    if (!table_is_stale(table))
        return;
    ShortcutEntry *entry = source->shortcuts->entries;
    while (entry->table != table)
        entry++;
    entry->table = table_create(&table->style, table->only_ascii);
    table_destroy(table);
}

static hb_script_t script_of(int32_t character) {
    return character < 0 ? HB_SCRIPT_INVALID : properties_of((uint32_t)character).script;
}

ALWAYS_INLINE hb_script_t first_script(const uint8_t *text, size_t at, size_t end) {
    while (at < end) {
        if (LIKELY((text[at] | 0x20u) - 'a' < 26))
            return HB_SCRIPT_LATIN;
        if (text[at] < ASCII_UNITS) {
            at++;
            continue;
        }
        hb_script_t script = script_of(utf8_decode(text, &at, end));
        if (script != HB_SCRIPT_COMMON)
            return script;
    }
    return HB_SCRIPT_COMMON;
}

static bool shape_scripts(const RunStyle *style, Purpose purpose, const RunText *text, float scale,
                          Glyph *glyphs, ShortcutResult *result) {
    const uint8_t *bytes = (const uint8_t *)text->text;
    hb_script_t script =
        style->script == HB_SCRIPT_COMMON ? first_script(bytes, text->start, text->end) : style->script;
    TableRun run = {.at = text->start, .out = glyphs, .inner_flag = result->marks_unsafe ? GLYPH_UNSAFE : 0};
    result->first_script = script;
    result->mixes_scripts = false;
    for (;;) {
        UnitTable *table = table_for(style->source, script, style->language, purpose | style->spaced);
        if (!table || run.at == text->end)
            return false;
        uint32_t start = run.at;
        shape_from_table(table, text->text, text->end, scale, &run);
        if (LIKELY(run.at == text->end))
            break;
        /* A table stops at the first character of another script. */
        size_t at = run.at;
        int32_t character = utf8_decode(bytes, &at, text->end);
        hb_script_t next = script_of(character);
        if ((run.at == start && result->mixes_scripts) || next == script || next == HB_SCRIPT_COMMON ||
            purpose == FOR_NUMBERS) {
            renew_if_stale(style->source, table);
            return false;
        }
        script = next;
        result->mixes_scripts = true;
    }
    result->glyph_count = (uint32_t)(run.out - glyphs);
    result->width = (float)run.pen * scale;
    route_note(ROUTE_SHAPING_SHORTCUT);
    return true;
}

bool shortcut_shape(const RunStyle *style, const RunText *text, float size, Glyph *glyphs,
                    ShortcutResult *result) {
    return shape_scripts(style, FOR_TEXT, text, size / (float)style->source->units_per_em, glyphs, result);
}

static bool append(const RunStyle *style, Purpose purpose, const RunText *run, Glyphs *glyphs) {
    Error unused; /* the caller's other route reports it */
    ShortcutResult result = {.marks_unsafe = true};
    if (!vec_reserve(glyphs, run->end - run->start, &unused) ||
        !shape_scripts(style, purpose, run, 1, glyphs->items + glyphs->count, &result))
        return false;
    glyphs->count += result.glyph_count;
    return true;
}

bool shortcut_append(const RunStyle *style, const RunText *run, Glyphs *glyphs) {
    return append(style, FOR_TEXT, run, glyphs);
}

bool shortcut_is_unkerned(const RunStyle *style, const char *text, const Glyph *glyph, uint32_t end) {
    const UnitTable *table = table_for(style->source, style->script, style->language, style->spaced);
    uint32_t at = glyph->cluster, character = utf8_next(text, &at, end);
    if (!table || at != end || glyph->id & GLYPH_UNSAFE)
        return false;
    const Unit *unit = &table->units.items[table_known_unit(table, (int32_t)character)];
    return unit->size && (float)unit->last_advance == glyph->advance;
}

bool shortcut_append_number(const RunStyle *style, const RunText *run, Glyphs *glyphs) {
    size_t first = glyphs->count;
    if (style->direction != HB_DIRECTION_LTR ||
        !append(style, shortcut_takes_script(style->script) ? FOR_TEXT : FOR_NUMBERS, run, glyphs))
        return false;
    for (size_t i = first; i < glyphs->count; i++) {
        glyphs->items[i].x = 0;
        glyphs->items[i].id |= i > first ? GLYPH_UNSAFE : 0;
    }
    return true;
}

/* HarfBuzz reverses a run that goes against its script's direction, so the rules would see it backwards. */
bool shortcut_splits_at_spaces(const RunStyle *style) {
    if (style->direction != hb_script_get_horizontal_direction(style->script))
        return false;
    const ShortcutEntry *entry =
        entry_for(style->source, style->script, style->language, FOR_SPACES | style->spaced);
    return entry && entry->splits_at_spaces;
}

const Codes *shortcut_codes(Source *source, const char *text, uint32_t length) {
    const UnitTable *table =
        table_for(source, first_script((const uint8_t *)text, 0, length), HB_LANGUAGE_INVALID, FOR_TEXT);
    return table ? &table->codes : NULL;
}

static const UnitTable *table_of(const Codes *codes) {
    return (const UnitTable *)((const char *)codes - offsetof(UnitTable, codes));
}

uint32_t shortcut_encode(const Codes *codes, const char *text, uint32_t known, uint32_t length,
                         uint8_t *encoded) {
    return encode_from_table(table_of(codes), (const uint8_t *)text, known, length, encoded);
}

bool shortcut_code_glyph(const Codes *codes, uint8_t code, uint32_t *id) {
    const Unit *unit = &table_of(codes)->units.items[code];
    *id = unit->last_id;
    return unit->size;
}
