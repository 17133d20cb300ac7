/* What has been learned about shaping runs of one style.
 * docs/shaping-shortcut.md says why it is exact. */
#pragma once

#include "base/map.h"
#include "text/shape/shortcut/rules.h"
#include "text/shape/shortcut/shortcut.h"

/* An ASCII character's unit is its code point. U+0000 and U+0001 are never units, so their numbers are free.
 */
enum { UNIT_UNKNOWN, UNIT_REFUSED };
enum { ASCII_UNITS = 128, PAGE_CHARACTERS = 256, TABLE_CHARACTERS = 0x10000 };

enum {
    CLOSED_BEFORE = 1, /* no rule that starts in the unit looks at what precedes it */
    CLOSED_AFTER = 2,  /* none but plain kerning looks at what follows */
    UNKERNED = 4,
    LIKE_IDEOGRAPH = 8, /* all three, and one character of three bytes */
};

typedef struct {
    uint32_t id;
    int32_t advance;
    uint32_t cluster; /* from the start of its unit */
} UnitGlyph;

/* A character, or several that rules tie together, as it shapes alone. */
typedef struct {
    uint32_t last_id;
    int32_t last_advance;
    uint16_t first_leading; /* the glyphs before the last, in the table's `leading` */
    uint8_t leading_count, last_cluster;
    uint8_t size; /* in bytes */
    uint8_t flags;
} Unit;

/* How two units stand side by side. */
typedef struct {
    int32_t advance; /* of the left one's last glyph, if they stay apart */
    uint32_t merged; /* UNIT_UNKNOWN if they stay apart; else the unit that they become, or UNIT_REFUSED */
} UnitLink;

typedef struct {
    RunStyle style;
    bool only_ascii; /* its script has rules that the shortcut does not follow */
    hb_buffer_t *buffer;
    Vec(Unit) units;
    Vec(UnitGlyph) leading;
    uint32_t dense_count;
    Map links;
    uint32_t misses_when_full;
    Rules rules;
    uint16_t *pages[TABLE_CHARACTERS / PAGE_CHARACTERS]; /* each character's unit */
    Codes codes; /* the links between units below CODE_COUNT that keep them apart; the rest are in `links` */
} UnitTable;

/* NULL if memory runs out or the source's shaping cannot be followed. */
UnitTable *table_create(const RunStyle *style, bool only_ascii);
void table_destroy(UnitTable *table);

/* Whether the table has been full for so long that a new one would serve better. */
bool table_is_stale(const UnitTable *table);

/* UNIT_UNKNOWN for a character not learned yet. A negative number is refused. */
ALWAYS_INLINE uint32_t table_known_unit(const UnitTable *table, int32_t character) {
    uint32_t code = (uint32_t)character;
    if (code >= TABLE_CHARACTERS)
        return UNIT_REFUSED;
    const uint16_t *page = table->pages[code / PAGE_CHARACTERS];
    return page ? page[code % PAGE_CHARACTERS] : UNIT_UNKNOWN;
}

static inline bool closed_between(const Unit *left, const Unit *right) {
    return left->flags & CLOSED_AFTER && right->flags & CLOSED_BEFORE;
}

static inline uint64_t link_key(size_t left, size_t right) {
    return left << 16 | right;
}

/* False for a link not learned yet, as any link of a unit not learned yet is. */
ALWAYS_INLINE bool table_known_link(const UnitTable *table, size_t left, size_t right, UnitLink *link) {
    const Unit *units = table->units.items;
    if ((left | right) < CODE_COUNT) {
        *link = (UnitLink){.advance = table->codes.advances[code_pair(left, right)]};
        if (LIKELY(link->advance))
            return true;
    } else if (units[left].flags & UNKERNED && closed_between(&units[left], &units[right])) {
        *link = (UnitLink){.advance = units[left].last_advance};
        return true;
    }
    const uint64_t *packed = map_find(&table->links, link_key(left, right));
    if (packed)
        *link = (UnitLink){(int32_t)(uint32_t)*packed, (uint32_t)(*packed >> 32)};
    return packed;
}

/* These two learn on first sight, which may move `units`. `text` starts with what they are asked about. */
uint32_t table_unit(UnitTable *table, int32_t character, const char *text);
UnitLink table_link(UnitTable *table, uint32_t left, uint32_t right, const char *text);
