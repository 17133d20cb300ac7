#include "text/shape/shortcut/run.h"

#include "text/shape/shortcut/rule_context.h"
#include "text/unicode/utf8.h"

/* A merge can take in only so many earlier units, so older ones need not be remembered. */
enum { RECENT_MERGES = 32 };
_Static_assert((int)RECENT_MERGES > (int)MAX_UNIT_GLYPHS, "a merge must find every unit that it takes in");

/* Where shaping has got to. The unit `left` is not written until the one after it is known. */
typedef struct {
    Glyph *out;
    int64_t pen;
    size_t left, left_start, left_end;
    const TableRun *run;
} RunCursor;

typedef struct {
    UnitTable *table;
    const uint8_t *text;
    size_t start, end;
    float scale;
    RunCursor cursor;
    /* The latest units of several characters. The text itself tells the others. */
    uint32_t merge_count;
    struct Merge {
        uint32_t unit, end;
    } merges[RECENT_MERGES];
} Shaping;

ALWAYS_INLINE void put_glyph(RunCursor *cursor, float scale, uint32_t id, int32_t advance, size_t cluster) {
    *cursor->out++ = (Glyph){id, (float)cursor->pen * scale, (float)advance * scale, (uint32_t)cluster, 0};
    cursor->pen += advance;
}

ALWAYS_INLINE void put_left(const UnitTable *table, RunCursor *cursor, float scale, int32_t last_advance) {
    const Unit *unit = &table->units.items[cursor->left];
    if (LIKELY(!unit->leading_count)) {
        put_glyph(cursor, scale, unit->last_id, last_advance, cursor->left_start);
        return;
    }
    const UnitGlyph *glyph = &table->leading.items[unit->first_leading];
    uint32_t inner_flag = cursor->run->inner_flag;
    for (uint32_t i = 0; i < unit->leading_count; i++, glyph++)
        put_glyph(cursor, scale, glyph->id | (i ? inner_flag : 0), glyph->advance,
                  cursor->left_start + glyph->cluster);
    put_glyph(cursor, scale, unit->last_id | inner_flag, last_advance,
              cursor->left_start + unit->last_cluster);
}

/* The latest merge if its unit ends at `end`, else NULL. */
static const struct Merge *merge_ending_at(const Shaping *shaping, size_t end) {
    const struct Merge *latest = &shaping->merges[(shaping->merge_count - 1) % RECENT_MERGES];
    return shaping->merge_count && latest->end == end ? latest : NULL;
}

/* Drops `left`, and takes back the glyphs of the unit before it, which becomes `left`. */
static void step_back(Shaping *shaping) {
    UnitTable *table = shaping->table;
    RunCursor *cursor = &shaping->cursor;
    uint32_t dropped = (uint32_t)cursor->left;
    cursor->left_end = cursor->left_start;
    const struct Merge *merge = merge_ending_at(shaping, cursor->left_end);
    if (merge) {
        cursor->left = merge->unit;
    } else {
        UChar32 character;
        U8_PREV_UNSAFE(shaping->text, cursor->left_start, character);
        cursor->left = table_known_unit(table, character);
    }
    Unit unit = table->units.items[cursor->left];
    cursor->left_start = cursor->left_end - unit.size;
    cursor->out -= unit.leading_count + 1;
    const char *text = (const char *)shaping->text + cursor->left_start;
    cursor->pen -= table_link(table, (uint32_t)cursor->left, dropped, text).advance;
    for (uint32_t i = 0; i < unit.leading_count; i++)
        cursor->pen -= table->leading.items[unit.first_leading + i].advance;
}

/* Takes any one character, or ends the text before one that is refused. A merged unit has new edges, so it
 * meets the unit before it afresh. */
static NEVER_INLINE bool take_character(Shaping *shaping) {
    UnitTable *table = shaping->table;
    RunCursor *cursor = &shaping->cursor;
    const char *text = (const char *)shaping->text;
    size_t right_start = cursor->left_end, right_end = right_start;
    int32_t character = utf8_decode(shaping->text, &right_end, shaping->end);
    uint32_t right = table_unit(table, character, text + right_start);
    if (right == UNIT_REFUSED) {
        shaping->end = right_start;
        return right_start != shaping->start;
    }
    bool merged = false;
    while (right != UNIT_REFUSED && right_start != shaping->start) {
        UnitLink link = table_link(table, (uint32_t)cursor->left, right, text + cursor->left_start);
        if (link.merged == UNIT_UNKNOWN) {
            put_left(table, cursor, shaping->scale, link.advance);
            break;
        }
        merged = true;
        right = link.merged;
        right_start = cursor->left_start;
        shaping->merge_count -= merge_ending_at(shaping, cursor->left_end) != NULL;
        if (right_start != shaping->start)
            step_back(shaping);
    }
    if (merged)
        shaping->merges[shaping->merge_count++ % RECENT_MERGES] = (struct Merge){right, (uint32_t)right_end};
    cursor->left = right;
    cursor->left_start = right_start;
    cursor->left_end = right_end;
    return right != UNIT_REFUSED;
}

/* `left` is an ASCII character. */
ALWAYS_INLINE void take_known_ascii(const UnitTable *table, const uint8_t *text, size_t end, float scale,
                                    RunCursor *cursor) {
    const Unit *units = table->units.items;
    size_t at = cursor->left_start, beyond_ascii = code_pair(0, ASCII_UNITS);
    for (size_t last = end - 1; at != last; at++) {
        size_t index = code_pair_at(text + at);
        int32_t advance = table->codes.advances[index];
        if (UNLIKELY(index & beyond_ascii || !advance))
            break;
        put_glyph(cursor, scale, units[text[at]].last_id, advance, at);
    }
    cursor->left = text[at];
    cursor->left_start = at;
    cursor->left_end = at + 1;
}

/* `left` is LIKE_IDEOGRAPH. The lead byte needs no check: a wrong one gives a character that has no unit with
 * that flag. */
ALWAYS_INLINE void take_known_ideographs(const UnitTable *table, const uint8_t *text, size_t end, float scale,
                                         RunCursor *cursor) {
    const Unit *units = table->units.items, *left = &units[cursor->left];
    size_t at = cursor->left_start;
    for (; at + 6 <= end; at += 3) {
        uint32_t lead = text[at + 3] ^ 0xE0u, middle = text[at + 4] ^ 0x80u, last = text[at + 5] ^ 0x80u;
        if (UNLIKELY((middle | last) >= 0x40))
            break;
        const Unit *right = &units[table_known_unit(table, (int32_t)(lead << 12 | middle << 6 | last))];
        if (UNLIKELY(!(right->flags & LIKE_IDEOGRAPH)))
            break;
        put_glyph(cursor, scale, left->last_id, left->last_advance, at);
        left = right;
    }
    cursor->left = (size_t)(left - units);
    cursor->left_start = at;
    cursor->left_end = at + 3;
}

ALWAYS_INLINE size_t read_known_unit(const UnitTable *table, const uint8_t *text, size_t *at, size_t end) {
    int32_t character = utf8_decode(text, at, end);
    return (uint32_t)character < ASCII_UNITS ? (size_t)character : table_known_unit(table, character);
}

/* Takes characters for as long as each is known to stay apart from the unit before it. */
ALWAYS_INLINE void take_known(const UnitTable *table, const uint8_t *text, size_t end, float scale,
                              RunCursor *cursor) {
    for (;;) {
        if (cursor->left < ASCII_UNITS)
            take_known_ascii(table, text, end, scale, cursor);
        else if (table->units.items[cursor->left].flags & LIKE_IDEOGRAPH)
            take_known_ideographs(table, text, end, scale, cursor);
        if (cursor->left_end == end)
            return;
        size_t right_end = cursor->left_end, right = read_known_unit(table, text, &right_end, end);
        UnitLink link;
        if (!table_known_link(table, cursor->left, right, &link) || link.merged)
            return;
        put_left(table, cursor, scale, link.advance);
        cursor->left = right;
        cursor->left_start = cursor->left_end;
        cursor->left_end = right_end;
    }
}

void shape_from_table(UnitTable *table, const char *text, uint32_t end, float scale, TableRun *run) {
    const uint8_t *bytes = (const uint8_t *)text;
    uint32_t start = run->at;
    RunCursor cursor = {.out = run->out, .pen = run->pen, .left_start = start, .left_end = start, .run = run};
    cursor.left = read_known_unit(table, bytes, &cursor.left_end, end);
    if (LIKELY(table->units.items[cursor.left].size))
        take_known(table, bytes, end, scale, &cursor);
    else if (cursor.left == UNIT_REFUSED)
        return;
    else
        cursor.left_end = start;

    Shaping shaping; /* not zeroed: most text never needs it */
    shaping.merge_count = 0;
    while (UNLIKELY(cursor.left_end < end)) {
        /* Text that mixes scripts stops at each change, so that is quick. */
        size_t after = cursor.left_end;
        if (cursor.left_end > start && read_known_unit(table, bytes, &after, end) == UNIT_REFUSED) {
            end = (uint32_t)cursor.left_end;
            break;
        }
        shaping.table = table;
        shaping.text = bytes;
        shaping.start = start;
        shaping.end = end;
        shaping.scale = scale;
        shaping.cursor = cursor;
        if (!take_character(&shaping))
            return;
        cursor = shaping.cursor;
        end = (uint32_t)shaping.end;
        take_known(table, bytes, end, scale, &cursor);
    }
    put_left(table, &cursor, scale, table->units.items[cursor.left].last_advance);
    run->out = cursor.out;
    run->pen = cursor.pen;
    run->at = end;
}

uint32_t encode_from_table(const UnitTable *table, const uint8_t *text, size_t known, size_t length,
                           uint8_t *encoded) {
    uint8_t *out = encoded + known;
    for (size_t at = known; at < length;) {
        size_t right = read_known_unit(table, text, &at, length);
        UnitLink link = {0};
        /* A merged unit takes the place of the last code, and meets the one before that afresh. */
        for (; out > encoded && right < CODE_COUNT; right = link.merged, out--) {
            if (!table_known_link(table, out[-1], right, &link))
                return 0;
            if (LIKELY(!link.merged))
                break;
        }
        if (right >= CODE_COUNT)
            return 0;
        *out++ = (uint8_t)right;
    }
    return (uint32_t)(out - encoded);
}
