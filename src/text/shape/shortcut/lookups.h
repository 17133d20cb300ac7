/* Reads the lookups of GSUB and GPOS, as far as they say which glyphs a rule looks at. */
#pragma once

#include "base/compiler.h"
#include "text/shape/shortcut/opentype.h"

#include <stdbool.h>

typedef enum { SUBSTITUTIONS, POSITIONS, LAYOUT_TABLE_COUNT } LayoutTable;

/* The lookup flags that make a rule pass over glyphs other than marks. */
enum { IGNORES_BASES = 2, IGNORES_LIGATURES = 4, IGNORING = IGNORES_BASES | IGNORES_LIGATURES };

typedef enum {
    UNFOLLOWED,
    SINGLE,
    MULTIPLE,
    LIGATURE,
    REVERSE,
    ADJUST,
    PAIR,
    CURSIVE,
    ATTACHMENT,
    CONTEXT,
    CHAIN,
    EXTENSION
} LookupKind;

typedef struct {
    FontTable bytes;
    FontTable coverage; /* of the glyph that its rules are tried on */
    LookupKind kind;
    uint32_t format;
} Subtable;

static inline uint32_t lookup_flags(FontTable lookup) {
    return u16_at(lookup, 2);
}

static inline size_t subtable_count(FontTable lookup) {
    return u16_at(lookup, 4);
}

static inline LookupKind lookup_kind(LayoutTable table, uint32_t type) {
    static const LookupKind kinds[LAYOUT_TABLE_COUNT][10] = {
        [SUBSTITUTIONS] = {[1] = SINGLE, MULTIPLE, [4] = LIGATURE, CONTEXT, CHAIN, EXTENSION, REVERSE},
        [POSITIONS] =
            {[1] = ADJUST, PAIR, CURSIVE, ATTACHMENT, ATTACHMENT, ATTACHMENT, CONTEXT, CHAIN, EXTENSION},
    };
    return type < COUNT_OF(kinds[0]) ? kinds[table][type] : UNFOLLOWED;
}

static inline bool subtable_is_newer(const Subtable *subtable) {
    return subtable->format > (subtable->kind == CONTEXT || subtable->kind == CHAIN ? 3 : 2);
}

static inline Subtable subtable_at(FontTable lookup, LayoutTable table, size_t index) {
    FontTable bytes = child_in_list(lookup, 4, index);
    LookupKind kind = lookup_kind(table, u16_at(lookup, 0));
    if (kind == EXTENSION) {
        kind = lookup_kind(table, u16_at(bytes, 2));
        bytes = follow(bytes, u16_at(bytes, 4) << 16 | u16_at(bytes, 6));
    }
    uint32_t format = u16_at(bytes, 0);
    size_t coverage_at = format != 3 ? 2 : kind == CHAIN ? 6 + 2 * (size_t)u16_at(bytes, 2) : 6;
    return (Subtable){bytes, child_at(bytes, coverage_at), kind, format};
}

static inline uint32_t single_substitute(const Subtable *subtable, int covered, uint32_t glyph) {
    return subtable->format == 1 ? (glyph + u16_at(subtable->bytes, 4)) & 0xFFFF
                                 : u16_at(subtable->bytes, 6 + 2 * (size_t)covered);
}

typedef enum { BY_GLYPH, BY_CLASS, BY_COVERAGE, ANY_GLYPH } Matching;

/* What a rule asks of the glyphs on one side, nearest first. */
typedef struct {
    Matching matching;
    FontTable base; /* the classes, or what the coverages' offsets count from */
    FontTable items;
    uint32_t count;
} Pattern;

typedef struct {
    Pattern before, input, after; /* `input` lacks its first glyph */
} RuleContext;

/* The lookups that a rule applies where it matches. */
typedef struct {
    FontTable records;
    uint32_t count;
} Actions;

static inline bool action_is_at_first_glyph(Actions actions, size_t index) {
    return !u16_at(actions.records, 4 * index);
}

static inline uint32_t action_lookup(Actions actions, size_t index) {
    return u16_at(actions.records, 4 * index + 2);
}

static inline bool pattern_matches(const Pattern *pattern, size_t index, uint32_t glyph) {
    uint32_t item = u16_at(pattern->items, 2 * index);
    switch (pattern->matching) {
    case BY_GLYPH: return glyph == item;
    case BY_CLASS: return class_of(pattern->base, glyph) == item;
    case BY_COVERAGE: return coverage_index(follow(pattern->base, item), glyph) != NOT_COVERED;
    default: return true;
    }
}

/* Takes a count and as many items from the front of `rule`. */
static inline void take_pattern(Pattern *pattern, FontTable *rule) {
    pattern->count = u16_at(*rule, 0);
    pattern->items = table_from(*rule, 2);
    *rule = table_from(pattern->items, 2 * (size_t)pattern->count);
}

/* How each part of a CONTEXT or CHAIN subtable's rules matches. */
static inline RuleContext rule_matching(const Subtable *subtable) {
    FontTable bytes = subtable->bytes;
    if (subtable->format == 2)
        return (RuleContext){
            .before = {.matching = BY_CLASS, .base = child_at(bytes, 4)},
            .input = {.matching = BY_CLASS, .base = child_at(bytes, subtable->kind == CHAIN ? 6 : 4)},
            .after = {.matching = BY_CLASS, .base = child_at(bytes, 8)}};
    Pattern pattern = {.matching = subtable->format == 3 ? BY_COVERAGE : BY_GLYPH, .base = bytes};
    return (RuleContext){pattern, pattern, pattern};
}

/* Completes a context from rule_matching with the glyphs of one rule. */
static inline Actions read_rule(RuleContext *context, FontTable rule, bool chained) {
    if (chained)
        take_pattern(&context->before, &rule);
    uint32_t input_count = u16_at(rule, 0), action_count = u16_at(rule, 2);
    context->input.count = input_count ? input_count - 1 : 0;
    context->input.items =
        table_from(rule, (chained ? 2 : 4) + (context->input.matching == BY_COVERAGE ? 2 : 0));
    rule = table_from(context->input.items, 2 * (size_t)context->input.count);
    if (!chained)
        return (Actions){rule, action_count};
    take_pattern(&context->after, &rule);
    return (Actions){table_from(rule, 2), u16_at(rule, 0)};
}

static inline RuleContext ligature_context(FontTable ligature) {
    uint32_t count = u16_at(ligature, 2);
    return (RuleContext){.input = {.items = table_from(ligature, 4), .count = count ? count - 1 : 0}};
}

/* Fills in the context of a REVERSE subtable, and returns its list of substitutes. */
static inline FontTable read_reverse_rule(const Subtable *subtable, RuleContext *context) {
    Pattern pattern = {.matching = BY_COVERAGE, .base = subtable->bytes};
    FontTable rule = table_from(subtable->bytes, 4);
    *context = (RuleContext){.before = pattern, .after = pattern};
    take_pattern(&context->before, &rule);
    take_pattern(&context->after, &rule);
    return table_from(rule, 2);
}

/* Ligatures, and the rules of formats 1 and 2, come in sets, of which the first glyph chooses one. */
static inline size_t rule_sets_at(const Subtable *subtable) {
    return subtable->format != 2 ? 4 : subtable->kind == CHAIN ? 10 : 6;
}

static inline uint32_t rule_set_count(const Subtable *subtable) {
    return u16_at(subtable->bytes, rule_sets_at(subtable));
}

static inline FontTable rule_set(const Subtable *subtable, uint32_t index) {
    return child_in_list(subtable->bytes, rule_sets_at(subtable), index);
}

static inline uint32_t rule_set_for(const Subtable *subtable, int covered, uint32_t glyph) {
    return subtable->format == 2 ? class_of(rule_matching(subtable).input.base, glyph) : (uint32_t)covered;
}
