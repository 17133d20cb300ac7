#include "text/shape/shortcut/spaces.h"

#include "text/shape/shortcut/lookups.h"

#include <hb-ot.h>

enum { MAX_SPACE_FORMS = 16, MAX_NESTING = 6, MAX_STEPS = 100000 };

typedef struct {
    const Rules *rules;
    LayoutTable table;
    uint32_t forms[MAX_SPACE_FORMS]; /* the glyphs that may stand for a space, or end with one */
    uint32_t form_count;
    hb_set_t *visited; /* the lookups of `table` that have been examined in this round */
    uint32_t steps;
    int nesting;
    bool crosses;
} SpaceSearch;

/* Counts a step of work: false once there is no point in going on. */
static bool step(SpaceSearch *search) {
    search->crosses |= ++search->steps > MAX_STEPS;
    return !search->crosses;
}

static void add_form(SpaceSearch *search, uint32_t glyph) {
    for (uint32_t i = 0; i < search->form_count; i++)
        if (search->forms[i] == glyph)
            return;
    /* Lookups pass over a mark, and marks look back past it for their base. */
    search->crosses |=
        search->form_count == MAX_SPACE_FORMS ||
        hb_ot_layout_get_glyph_class(search->rules->face, glyph) == HB_OT_LAYOUT_GLYPH_CLASS_MARK;
    if (!search->crosses)
        search->forms[search->form_count++] = glyph;
}

static bool covers_space(const SpaceSearch *search, FontTable coverage) {
    for (uint32_t i = 0; i < search->form_count; i++)
        if (coverage_index(coverage, search->forms[i]) != NOT_COVERED)
            return true;
    return false;
}

/* Whether one of the pattern's first `count` items may match a space. */
static bool matches_space(const SpaceSearch *search, const Pattern *pattern, uint32_t count) {
    for (uint32_t item = 0; item < count; item++)
        for (uint32_t i = 0; i < search->form_count; i++)
            if (pattern_matches(pattern, item, search->forms[i]))
                return true;
    return false;
}

/* A rule may match a space only as the last glyph that it looks at. */
static void check_context(SpaceSearch *search, const RuleContext *context, bool starts_at_space) {
    uint32_t input = context->input.count, after = context->after.count;
    search->crosses |= (starts_at_space && input + after) ||
                       matches_space(search, &context->before, context->before.count) ||
                       matches_space(search, &context->input, input - (input && !after)) ||
                       matches_space(search, &context->after, after - (after > 0));
}

static void check_lookup(SpaceSearch *search, uint32_t index);

/* NOLINTNEXTLINE(misc-no-recursion): MAX_NESTING bounds it */
static void check_rule(SpaceSearch *search, RuleContext context, FontTable rule, bool chained,
                       bool starts_at_space) {
    Actions actions = read_rule(&context, rule, chained);
    check_context(search, &context, starts_at_space);
    search->crosses |= ++search->nesting > MAX_NESTING;
    for (size_t i = 0; i < actions.count && step(search); i++)
        check_lookup(search, action_lookup(actions, i));
    search->nesting--;
}

/* Whether the rules of that set are tried on a space. */
static bool set_starts_at_space(const SpaceSearch *search, const Subtable *subtable, uint32_t set) {
    for (uint32_t i = 0; i < search->form_count; i++) {
        int covered = coverage_index(subtable->coverage, search->forms[i]);
        if (covered != NOT_COVERED && rule_set_for(subtable, covered, search->forms[i]) == set)
            return true;
    }
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void check_rules(SpaceSearch *search, const Subtable *subtable) {
    bool chained = subtable->kind == CHAIN;
    RuleContext context = rule_matching(subtable);
    if (subtable->format == 3) {
        check_rule(search, context, table_from(subtable->bytes, 2), chained,
                   covers_space(search, subtable->coverage));
        return;
    }
    for (uint32_t set = 0; set < rule_set_count(subtable) && step(search); set++) {
        FontTable rules = rule_set(subtable, set);
        bool starts_at_space = set_starts_at_space(search, subtable, set);
        for (size_t i = 0; i < u16_at(rules, 0) && step(search); i++)
            check_rule(search, context, child_in_list(rules, 0, i), chained, starts_at_space);
    }
}

static void check_ligatures(SpaceSearch *search, const Subtable *subtable) {
    for (uint32_t set = 0; set < rule_set_count(subtable) && step(search); set++) {
        FontTable ligatures = rule_set(subtable, set);
        bool starts_at_space = set_starts_at_space(search, subtable, set);
        for (size_t i = 0; i < u16_at(ligatures, 0) && step(search); i++) {
            FontTable ligature = child_in_list(ligatures, 0, i);
            RuleContext context = ligature_context(ligature);
            check_context(search, &context, starts_at_space);
            if (starts_at_space || matches_space(search, &context.input, context.input.count))
                add_form(search, u16_at(ligature, 0));
        }
    }
}

/* Whether the subtable acts on one glyph and looks at no other. */
static bool is_local(LookupKind kind) {
    return kind == SINGLE || kind == MULTIPLE || kind == ADJUST;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void check_subtable(SpaceSearch *search, const Subtable *subtable) {
    switch (subtable->kind) {
    case SINGLE:
        for (uint32_t i = 0; i < search->form_count; i++) {
            int covered = coverage_index(subtable->coverage, search->forms[i]);
            if (covered != NOT_COVERED)
                add_form(search, single_substitute(subtable, covered, search->forms[i]));
        }
        break;
    case LIGATURE: check_ligatures(search, subtable); break;
    case CONTEXT:
    case CHAIN: check_rules(search, subtable); break;
    case REVERSE: {
        RuleContext context;
        read_reverse_rule(subtable, &context);
        check_context(search, &context, false);
        search->crosses |= covers_space(search, subtable->coverage);
        break;
    }
    case ADJUST: break;
    case MULTIPLE:
    case PAIR:
    case CURSIVE: search->crosses |= covers_space(search, subtable->coverage); break;
    /* A word may start with a glyph that is attached like a mark, so its base is checked too. */
    case ATTACHMENT:
        search->crosses |=
            covers_space(search, subtable->coverage) || covers_space(search, child_at(subtable->bytes, 4));
        break;
    default: search->crosses = true;
    }
}

static bool passes_over_space(const SpaceSearch *search, uint32_t flags) {
    for (uint32_t i = 0; flags & IGNORING && i < search->form_count; i++)
        if (flags & rules_flag_that_ignores(search->rules, search->forms[i], IGNORING))
            return true;
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void check_lookup(SpaceSearch *search, uint32_t index) {
    if (hb_set_has(search->visited, index))
        return;
    hb_set_add(search->visited, index);
    FontTable lookup = rules_lookup(search->rules, search->table, index);
    for (size_t i = 0; i < subtable_count(lookup) && step(search); i++) {
        Subtable subtable = subtable_at(lookup, search->table, i);
        search->crosses |= subtable_is_newer(&subtable);
        /* An attachment finds its base by its own rule, whatever the lookup ignores. */
        search->crosses |= !is_local(subtable.kind) && subtable.kind != ATTACHMENT &&
                           passes_over_space(search, lookup_flags(lookup));
        check_subtable(search, &subtable);
    }
}

static void check_table(SpaceSearch *search, LayoutTable table) {
    search->table = table;
    hb_set_clear(search->visited);
    for (size_t i = 0; i < search->rules->applied[table].count; i++)
        check_lookup(search, search->rules->applied[table].items[i]);
}

bool spaces_separate_words(const Rules *rules, uint32_t space, uint32_t *steps) {
    SpaceSearch search = {.rules = rules, .visited = hb_set_create(), .crosses = rules->kerns_any_glyph};
    add_form(&search, space);
    /* Repeating until nothing is new covers every order that the lookups may come in. */
    for (uint32_t known = 0; known != search.form_count;) {
        known = search.form_count;
        check_table(&search, SUBSTITUTIONS);
    }
    check_table(&search, POSITIONS);
    for (uint32_t i = 0; i < search.form_count; i++)
        search.crosses |= hb_set_has(rules->kerned, search.forms[i]);
    hb_set_destroy(search.visited);
    *steps += search.steps;
    return !search.crosses;
}
