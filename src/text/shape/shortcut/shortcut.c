#include "text/shape/shortcut/shortcut.h"

#include "text/shape/shaper.h"
#include "text/shape/shortcut/run.h"

#include <unicode/utf8.h>

enum { MAX_TABLES = 16 };

struct Shortcuts {
    uint32_t count;
    struct Entry {
        hb_script_t script;
        hb_language_t language;
        UnitTable *table; /* NULL if there can be none */
    } entries[MAX_TABLES];
};

static void free_shortcuts(struct Shortcuts *shortcuts) {
    for (uint32_t i = 0; i < shortcuts->count; i++)
        if (shortcuts->entries[i].table)
            table_destroy(shortcuts->entries[i].table);
    free(shortcuts);
}

/* Left-to-right scripts that HarfBuzz neither reorders nor joins. */
static bool is_plain_script(hb_script_t script) {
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

static NEVER_INLINE UnitTable *add_table(Source *source, hb_script_t script, hb_language_t language) {
    if (!is_plain_script(script))
        return NULL;
    if (!source->shortcuts) {
        Error ignored;
        source->shortcuts = allocate(1, sizeof *source->shortcuts, &ignored);
        if (!source->shortcuts)
            return NULL;
        source->free_shortcuts = free_shortcuts;
    }
    struct Shortcuts *shortcuts = source->shortcuts;
    if (shortcuts->count == MAX_TABLES)
        return NULL;
    UnitTable *table = table_create(source, script, language);
    shortcuts->entries[shortcuts->count++] = (struct Entry){script, language, table};
    return table;
}

ALWAYS_INLINE UnitTable *table_for(Source *source, hb_script_t script, hb_language_t language) {
    const struct Shortcuts *shortcuts = source->shortcuts;
    for (uint32_t i = 0; shortcuts && i < shortcuts->count; i++)
        if (shortcuts->entries[i].script == script && shortcuts->entries[i].language == language)
            return shortcuts->entries[i].table;
    return add_table(source, script, language);
}

static NEVER_INLINE void renew_if_stale(Source *source, const UnitTable *table) {
    if (!table_is_stale(table))
        return;
    struct Entry *entry = source->shortcuts->entries;
    while (entry->table != table)
        entry++;
    table_destroy(entry->table);
    entry->table = table_create(source, entry->script, entry->language);
}

/* A table that has met the character answers sooner than Unicode's data. */
static hb_script_t script_of(const struct Shortcuts *shortcuts, UChar32 character) {
    for (uint32_t i = 0; shortcuts && i < shortcuts->count; i++) {
        const UnitTable *table = shortcuts->entries[i].table;
        if (table && table->units.items[table_known_unit(table, character)].flags & HAS_SCRIPT)
            return table->script;
    }
    return character < 0 ? HB_SCRIPT_INVALID : shaper_script_of((uint32_t)character);
}

ALWAYS_INLINE hb_script_t first_script(const Source *source, const uint8_t *text, size_t at, size_t end) {
    while (at < end) {
        hb_script_t script;
        if (LIKELY(text[at] < ASCII_UNITS)) {
            script = shaper_script_of(text[at++]);
        } else {
            UChar32 character;
            U8_NEXT(text, at, end, character);
            script = script_of(source->shortcuts, character);
        }
        if (script != HB_SCRIPT_COMMON)
            return script;
    }
    return HB_SCRIPT_COMMON;
}

bool shortcut_shape_run(Source *source, hb_script_t script, hb_language_t language, const char *text,
                        uint32_t start, uint32_t end, float size, Glyph *glyphs, uint32_t *glyph_count,
                        float *width) {
    UnitTable *table = start < end ? table_for(source, script, language) : NULL;
    if (!table)
        return false;
    if (shape_from_table(table, text, start, end, size / (float)source->units_per_em, glyphs, glyph_count,
                         width) == end)
        return true;
    renew_if_stale(source, table);
    return false;
}

/* Whether the character that the table stopped at starts another script. */
static bool find_next_script(const Source *source, const uint8_t *text, size_t limit, ScriptRun *run) {
    size_t at = run->end;
    UChar32 character;
    U8_NEXT(text, at, limit, character);
    hb_script_t next = run->next_script = script_of(source->shortcuts, character);
    return next != run->script && next != HB_SCRIPT_COMMON && next != HB_SCRIPT_INVALID;
}

bool shortcut_shape_next(Source *source, hb_language_t language, const char *text, uint32_t limit, float size,
                         Glyph *glyphs, ScriptRun *run) {
    const uint8_t *bytes = (const uint8_t *)text;
    run->start = run->end;
    run->script = run->next_script == HB_SCRIPT_COMMON ? first_script(source, bytes, run->start, limit)
                                                       : run->next_script;
    UnitTable *table = run->start < limit ? table_for(source, run->script, language) : NULL;
    if (!table)
        return false;
    run->end = shape_from_table(table, text, run->start, limit, size / (float)source->units_per_em, glyphs,
                                &run->glyph_count, &run->width);
    if (LIKELY(run->end == limit) || (run->end > run->start && find_next_script(source, bytes, limit, run)))
        return true;
    renew_if_stale(source, table);
    return false;
}

const Codes *shortcut_codes(Source *source, const char *text, uint32_t length) {
    const UnitTable *table =
        table_for(source, first_script(source, (const uint8_t *)text, 0, length), HB_LANGUAGE_INVALID);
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
