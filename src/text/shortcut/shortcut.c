#include "text/shortcut.h"

#include "text/shaper.h"
#include "text/shortcut/table.h"

#include <unicode/utf8.h>

enum { MAX_TABLES = 16 };

struct Shortcuts {
    uint32_t count;
    struct Entry {
        hb_script_t script;
        hb_language_t language;
        Table *table; /* NULL if there can be none */
    } entries[MAX_TABLES];
};

/* A run being shaped. The unit `left` is not written until the one after it is known. */
typedef struct {
    Table *table;
    const char *text;
    uint32_t start, end;
    float scale;
    Glyph *out;
    int64_t pen;
    uint32_t left, left_start, left_end;
    /* The unit that ends at each recent offset, by its low byte: units are far shorter than that. */
    uint16_t unit_before[256];
} Cursor;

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

static NEVER_INLINE Table *add_table(Source *source, hb_script_t script, hb_language_t language) {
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
    Table *table = table_create(source, script, language);
    shortcuts->entries[shortcuts->count++] = (struct Entry){script, language, table};
    return table;
}

ALWAYS_INLINE Table *table_for(Source *source, hb_script_t script, hb_language_t language) {
    const struct Shortcuts *shortcuts = source->shortcuts;
    for (uint32_t i = 0; shortcuts && i < shortcuts->count; i++)
        if (shortcuts->entries[i].script == script && shortcuts->entries[i].language == language)
            return shortcuts->entries[i].table;
    return add_table(source, script, language);
}

ALWAYS_INLINE void put_glyph(Glyph **out, int64_t *pen, float scale, UnitGlyph glyph) {
    *(*out)++ = (Glyph){glyph.id, (float)*pen * scale, (float)glyph.advance * scale, glyph.cluster, 0};
    *pen += glyph.advance;
}

ALWAYS_INLINE void put_left(Cursor *cursor, int32_t last_advance) {
    const Unit *unit = &cursor->table->units.items[cursor->left];
    for (uint32_t i = 0; UNLIKELY(i < unit->leading_count); i++) {
        UnitGlyph glyph = cursor->table->leading.items[unit->first_leading + i];
        glyph.cluster += cursor->left_start;
        put_glyph(&cursor->out, &cursor->pen, cursor->scale, glyph);
    }
    put_glyph(&cursor->out, &cursor->pen, cursor->scale,
              (UnitGlyph){unit->last_id, last_advance, cursor->left_start + unit->last_cluster});
}

/* Drops `left`, and takes back the glyphs of the unit before it, which becomes `left`. */
static void step_back(Cursor *cursor) {
    Table *table = cursor->table;
    uint32_t dropped = cursor->left;
    cursor->left = cursor->unit_before[(uint8_t)cursor->left_start];
    Unit unit = table->units.items[cursor->left];
    cursor->left_start -= unit.size;
    cursor->out -= unit.leading_count + 1;
    cursor->pen -= table_link(table, cursor->left, dropped, cursor->text + cursor->left_start).advance;
    for (uint32_t i = 0; i < unit.leading_count; i++)
        cursor->pen -= table->leading.items[unit.first_leading + i].advance;
}

static uint32_t read_unit(Cursor *cursor) {
    const char *text = cursor->text + cursor->left_end;
    UChar32 character;
    U8_NEXT(cursor->text, cursor->left_end, cursor->end, character);
    return table_unit(cursor->table, character, text);
}

/* Takes any one character. A merged unit has new edges, so it meets the unit before it afresh. */
static NEVER_INLINE bool take_character(Cursor *cursor) {
    uint32_t right_start = cursor->left_end, right = read_unit(cursor);
    while (right != UNIT_REFUSED && right_start != cursor->start) {
        Link link = table_link(cursor->table, cursor->left, right, cursor->text + cursor->left_start);
        if (link.merged == UNIT_UNKNOWN) {
            put_left(cursor, link.advance);
            cursor->unit_before[(uint8_t)right_start] = (uint16_t)cursor->left;
            break;
        }
        right = link.merged;
        right_start = cursor->left_start;
        if (right_start != cursor->start)
            step_back(cursor);
    }
    cursor->left = right;
    cursor->left_start = right_start;
    return right != UNIT_REFUSED;
}

/* Takes characters for as long as each is known to stay apart from a unit of one glyph. */
ALWAYS_INLINE void take_known_characters(Cursor *cursor) {
    const Table *table = cursor->table;
    const Unit *units = table->units.items;
    const uint8_t *text = (const uint8_t *)cursor->text;
    Glyph *out = cursor->out;
    int64_t pen = cursor->pen;
    float scale = cursor->scale;
    size_t left = cursor->left, left_start = cursor->left_start, at = cursor->left_end, end = cursor->end;
    while (at < end) {
        size_t right = text[at], next = at + 1;
        if (right >= ASCII_UNITS) {
            UChar32 character;
            next = at;
            U8_NEXT(text, next, end, character);
            right = table_known_unit(table, character);
        }
        int32_t advance;
        if (LIKELY((left | right) < DENSE_UNITS)) {
            advance = table->advances[left][right];
            if (UNLIKELY(!advance))
                break;
        } else if (keep_apart(&units[left], &units[right]) && !units[left].leading_count) {
            advance = units[left].last_advance;
        } else {
            break;
        }
        put_glyph(&out, &pen, scale, (UnitGlyph){units[left].last_id, advance, (uint32_t)left_start});
        cursor->unit_before[(uint8_t)at] = (uint16_t)left;
        left = right;
        left_start = at;
        at = next;
    }
    cursor->out = out;
    cursor->pen = pen;
    cursor->left = (uint32_t)left;
    cursor->left_start = (uint32_t)left_start;
    cursor->left_end = (uint32_t)at;
}

static NEVER_INLINE void renew_if_stale(Source *source, const Table *table) {
    if (!table_is_stale(table))
        return;
    struct Entry *entry = source->shortcuts->entries;
    while (entry->table != table)
        entry++;
    table_destroy(entry->table);
    entry->table = table_create(source, entry->script, entry->language);
}

bool shortcut_shape_run(Source *source, hb_script_t script, hb_language_t language, const char *text,
                        uint32_t start, uint32_t end, float size, Glyph *glyphs, uint32_t *glyph_count,
                        float *width) {
    Table *table = start < end ? table_for(source, script, language) : NULL;
    if (!table)
        return false;
    Cursor cursor; /* not zeroed: `unit_before` is large */
    cursor.table = table;
    cursor.text = text;
    cursor.start = cursor.left_start = cursor.left_end = start;
    cursor.end = end;
    cursor.scale = size / (float)source->units_per_em;
    cursor.out = glyphs;
    cursor.pen = 0;
    cursor.left = (uint8_t)text[start];
    if (cursor.left < ASCII_UNITS && table->units.items[cursor.left].size) {
        cursor.left_end++;
        take_known_characters(&cursor);
    }
    while (cursor.left_end < end) {
        if (!take_character(&cursor)) {
            renew_if_stale(source, table);
            return false;
        }
        take_known_characters(&cursor);
    }
    put_left(&cursor, table->units.items[cursor.left].last_advance);
    *glyph_count = (uint32_t)(cursor.out - glyphs);
    *width = (float)cursor.pen * cursor.scale;
    return true;
}

/* A table that has met the character answers sooner than Unicode's data. */
static hb_script_t script_beyond_ascii(const struct Shortcuts *shortcuts, UChar32 character) {
    for (uint32_t i = 0; shortcuts && i < shortcuts->count; i++) {
        const Table *table = shortcuts->entries[i].table;
        if (table && table->units.items[table_known_unit(table, character)].flags & HAS_SCRIPT)
            return table->script;
    }
    return character < 0 ? HB_SCRIPT_INVALID : shaper_script_of((uint32_t)character);
}

bool shortcut_shape_text(Font *font, hb_language_t language, const char *text, uint32_t start, uint32_t end,
                         float size, Glyph *glyphs, uint32_t *glyph_count, float *width) {
    hb_script_t script = HB_SCRIPT_COMMON;
    for (uint32_t at = start; at < end && script == HB_SCRIPT_COMMON;) {
        UChar32 character;
        U8_NEXT(text, at, end, character);
        script = (uint32_t)character < ASCII_UNITS ? shaper_script_of((uint32_t)character)
                                                   : script_beyond_ascii(font->source->shortcuts, character);
    }
    return shortcut_shape_run(font->source, script, language, text, start, end, size, glyphs, glyph_count,
                              width);
}
