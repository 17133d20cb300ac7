#include "text/shape/shortcut/table.h"

#include "base/serial.h"
#include "font/coverage.h"
#include "text/shape/shortcut/budget.h"
#include "text/shape/shortcut/rule_context.h"
#include "text/unicode/language.h"
#include "text/unicode/utf8.h"

#include <unicode/uchar.h>

enum { MAX_UNITS = UINT16_MAX, MAX_LEADING = UINT16_MAX, MAX_LINKS = 1 << 16, STALE_MISSES = 1 << 18 };

/* From here on characters are too many to be worth a dense unit each. */
enum { FIRST_SPARSE_CHARACTER = 0x3400 };

typedef struct {
    UnitGlyph glyphs[MAX_UNIT_GLYPHS];
    uint32_t count;
} Shaped;

UnitTable *table_create(const RunStyle *style, bool only_ascii) {
    Error ignored;
    UnitTable *table = allocate(1, sizeof *table, &ignored);
    if (!table)
        return NULL;
    table->codes.serial = serial_next();
    table->style = *style;
    table->only_ascii = only_ascii;
    table->buffer = hb_buffer_create();
    if (!rules_load(&table->rules, style, false) || !vec_reserve(&table->units, CODE_COUNT, &ignored)) {
        table_destroy(table);
        return NULL;
    }
    memset(table->units.items, 0, CODE_COUNT * sizeof(Unit));
    table->units.count = CODE_COUNT;
    table->dense_count = ASCII_UNITS;
    for (size_t code = 0; code < CODE_COUNT; code++)
        table->codes.advances[code_pair(code, END_CODE)] = 1;
    return table;
}

void table_destroy(UnitTable *table) {
    for (size_t i = 0; i < COUNT_OF(table->pages); i++)
        free(table->pages[i]);
    vec_free(&table->units);
    vec_free(&table->leading);
    map_free(&table->links);
    rules_free(&table->rules);
    hb_buffer_destroy(table->buffer);
    free(table);
}

bool table_is_stale(const UnitTable *table) {
    return table->misses_when_full > STALE_MISSES;
}

static bool may_learn(UnitTable *table) {
    bool full = table->units.count >= MAX_UNITS || table->links.count >= MAX_LINKS ||
                table->leading.count + MAX_UNIT_GLYPHS > MAX_LEADING;
    table->misses_when_full += full;
    return !full && budget_remains();
}

/* Whether the language takes the character from the font of its own letters, and that is another. */
static bool belongs_to_other_font(const RunStyle *style, Properties properties) {
    uint32_t sample =
        properties.flags & CHARACTER_SHARED_PUNCTUATION ? east_asian_sample(style->language) : 0;
    return sample && !source_has(style->source, sample);
}

/* Whether segmentation, bidi, fallback and HarfBuzz's own steps all pass over the character. */
static bool is_ordinary(const UnitTable *table, UChar32 character) {
    const uint32_t special_categories = U_GC_M_MASK | U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CN_MASK;
    Properties properties = properties_of((uint32_t)character);
    Cluster cluster = {&(uint32_t){(uint32_t)character}, 1};
    return (character < ASCII_UNITS || !table->only_ascii) && properties_start_cluster(properties) &&
           !(U_GET_GC_MASK(character) & special_categories) &&
           !(properties.flags & (CHARACTER_INVISIBLE | CHARACTER_REORDERS)) && character != FRACTION_SLASH &&
           (properties.script == HB_SCRIPT_COMMON || properties.script == table->style.script) &&
           !belongs_to_other_font(&table->style, properties) &&
           source_meets(table->style.source, cluster, cluster_needs(cluster)[0]);
}

static RuleSpan rule_span_in(const UnitTable *table, const char *text, uint32_t size,
                             uint32_t boundary_byte) {
    uint32_t glyphs[MAX_UNIT_GLYPHS], count = 0, boundary = 0;
    for (uint32_t at = 0; at < size; count++) {
        boundary += at < boundary_byte;
        if (count == MAX_UNIT_GLYPHS ||
            !hb_font_get_nominal_glyph(table->style.source->shaper, utf8_next(text, &at, size),
                                       &glyphs[count]))
            return (RuleSpan){.unknown = true};
    }
    RuleSpan span = rule_span_of(&table->rules, glyphs, count, boundary);
    budget_spend(span.steps);
    return span;
}

/* False unless each glyph's origin is where the one before it ends. */
static bool shape_alone(const UnitTable *table, const char *text, uint32_t size, Shaped *shaped) {
    Error ignored;
    const Rules *rules = &table->rules;
    budget_spend(STEPS_TO_SHAPE +
                 (uint32_t)(rules->applied[SUBSTITUTIONS].count + rules->applied[POSITIONS].count));
    if (!shaper_fill_buffer(table->buffer, &table->style, &(RunText){text, 0, size, 0, size}, &ignored))
        return false;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(table->buffer, &shaped->count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(table->buffer, NULL);
    if (!shaped->count || shaped->count > size || shaped->count > MAX_UNIT_GLYPHS)
        return false;
    for (uint32_t i = 0; i < shaped->count; i++) {
        if (positions[i].x_offset || positions[i].y_offset || infos[i].codepoint == HIDDEN_GLYPH)
            return false;
        shaped->glyphs[i] = (UnitGlyph){infos[i].codepoint, positions[i].x_advance, infos[i].cluster};
    }
    return true;
}

static bool make_unit(UnitTable *table, const Shaped *shaped, uint32_t size, RuleSpan span, Unit *unit) {
    Error ignored;
    uint32_t leading_count = shaped->count - 1;
    const UnitGlyph *last = &shaped->glyphs[leading_count];
    *unit = (Unit){
        .last_id = last->id,
        .last_advance = last->advance,
        .last_cluster = (uint8_t)last->cluster,
        .first_leading = (uint16_t)table->leading.count,
        .leading_count = (uint8_t)leading_count,
        .size = (uint8_t)size,
        .flags =
            (span.left ? 0 : CLOSED_BEFORE) | (span.right ? 0 : CLOSED_AFTER) | (span.kerns ? 0 : UNKERNED),
    };
    for (uint32_t i = 0; i < leading_count; i++)
        if (!vec_push(&table->leading, &ignored, shaped->glyphs[i]))
            return false;
    return true;
}

static uint32_t add_unit(UnitTable *table, Unit unit, bool common) {
    Error ignored;
    if (common && table->dense_count < END_CODE) {
        table->units.items[table->dense_count] = unit;
        return table->dense_count++;
    }
    return vec_push(&table->units, &ignored, unit) ? (uint32_t)table->units.count - 1 : UNIT_REFUSED;
}

static uint32_t learn_character(UnitTable *table, UChar32 character, const char *text) {
    uint32_t size = U8_LENGTH(character);
    if (!is_ordinary(table, character))
        return UNIT_REFUSED;
    RuleSpan span = rule_span_in(table, text, size, 0);
    Shaped shaped;
    Unit unit;
    if (span.unknown || !shape_alone(table, text, size, &shaped) || shaped.count > 1 ||
        !make_unit(table, &shaped, size, span, &unit))
        return UNIT_REFUSED;
    if (size == 3 && unit.flags == (CLOSED_BEFORE | CLOSED_AFTER | UNKERNED))
        unit.flags |= LIKE_IDEOGRAPH;
    if (character >= ASCII_UNITS)
        return add_unit(table, unit, character < FIRST_SPARSE_CHARACTER);
    table->units.items[character] = unit;
    return (uint32_t)character;
}

uint32_t table_unit(UnitTable *table, int32_t character, const char *text) {
    if (character < 0 || character >= TABLE_CHARACTERS)
        return UNIT_REFUSED;
    Error ignored;
    uint16_t **page = &table->pages[character / PAGE_CHARACTERS];
    if (!*page && !(*page = allocate(PAGE_CHARACTERS, sizeof **page, &ignored)))
        return UNIT_REFUSED;
    uint16_t *unit = &(*page)[character % PAGE_CHARACTERS];
    if (*unit == UNIT_UNKNOWN && may_learn(table))
        *unit = (uint16_t)learn_character(table, character, text);
    return *unit == UNIT_UNKNOWN ? UNIT_REFUSED : *unit;
}

/* Whether `glyphs` are the unit's own, `offset` bytes on, but for the last one's advance. */
static bool repeats_unit(const UnitTable *table, const Unit *unit, const UnitGlyph *glyphs, uint32_t offset) {
    for (uint32_t i = 0; i < unit->leading_count; i++, glyphs++) {
        const UnitGlyph *own = &table->leading.items[unit->first_leading + i];
        if (glyphs->id != own->id || glyphs->advance != own->advance ||
            glyphs->cluster != own->cluster + offset)
            return false;
    }
    return glyphs->id == unit->last_id && glyphs->cluster == unit->last_cluster + offset;
}

static bool is_only_kerned(const UnitTable *table, const Unit *left, const Unit *right, const Shaped *both) {
    uint32_t left_count = left->leading_count + 1u;
    return both->count == left_count + right->leading_count + 1 &&
           repeats_unit(table, left, both->glyphs, 0) &&
           repeats_unit(table, right, both->glyphs + left_count, left->size) &&
           both->glyphs[both->count - 1].advance == right->last_advance;
}

static UnitLink learn_link(UnitTable *table, Unit left, Unit right, const char *text) {
    bool closed = closed_between(&left, &right);
    if (closed && left.flags & UNKERNED)
        return (UnitLink){.advance = left.last_advance};
    uint32_t size = (uint32_t)left.size + right.size;
    Shaped both;
    if (!shape_alone(table, text, size, &both))
        return (UnitLink){.merged = UNIT_REFUSED};
    bool only_kerned = is_only_kerned(table, &left, &right, &both);
    RuleSpan span = closed && only_kerned ? (RuleSpan){0} : rule_span_in(table, text, size, left.size);
    if (only_kerned && !span.crosses && !span.unknown)
        return (UnitLink){.advance = both.glyphs[left.leading_count].advance};
    Unit unit;
    if (span.unknown || !make_unit(table, &both, size, span, &unit))
        return (UnitLink){.merged = UNIT_REFUSED};
    return (UnitLink){.merged = add_unit(table, unit, !unit.leading_count)};
}

static NEVER_INLINE UnitLink add_link(UnitTable *table, uint32_t left, uint32_t right, const char *text) {
    Error ignored;
    if (!may_learn(table) || !map_reserve(&table->links, 1, &ignored))
        return (UnitLink){.merged = UNIT_REFUSED};
    UnitLink link = learn_link(table, table->units.items[left], table->units.items[right], text);
    if ((left | right) < CODE_COUNT && link.advance > 0 && link.advance <= UINT16_MAX)
        table->codes.advances[code_pair(left, right)] = (uint16_t)link.advance;
    else
        map_put(&table->links, link_key(left, right), (uint64_t)link.merged << 32 | (uint32_t)link.advance,
                &ignored);
    return link;
}

UnitLink table_link(UnitTable *table, uint32_t left, uint32_t right, const char *text) {
    UnitLink link;
    return table_known_link(table, left, right, &link) ? link : add_link(table, left, right, text);
}
