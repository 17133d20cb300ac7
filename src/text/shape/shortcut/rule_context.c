#include "text/shape/shortcut/rule_context.h"

#include <hb-ot.h>

enum { MAX_FORMS = 128, MAX_NESTING = 6, MAX_STEPS = 20000 };

/* A set of places between characters: bit 0 is before the first, and OUTSIDE is past either end. */
typedef uint32_t Places;
enum { OUTSIDE = 1 << 30 };

/* A glyph that may stand for the characters between two places at some stage of shaping. */
typedef struct {
    uint32_t glyph;
    Places from, to;
    uint32_t skipped_by; /* the lookup flag that ignores it */
} GlyphForm;

typedef struct {
    const Rules *rules;
    LayoutTable table;
    GlyphForm forms[MAX_FORMS];
    uint32_t form_count;
    Places end, boundary;
    int nesting;
    RuleSpan span;
} RuleSearch;

/* A lookup being tried with a form as its first input glyph. */
typedef struct {
    RuleSearch *search;
    GlyphForm form;
    uint32_t flags;
} Attempt;

/* Counts a step of work: false once there is no point in going on. */
static bool step(RuleSearch *search) {
    search->span.unknown |= ++search->span.steps > MAX_STEPS;
    return !search->span.unknown;
}

static void add_form(RuleSearch *search, uint32_t glyph, Places from, Places to) {
    for (const GlyphForm *form = search->forms; form < search->forms + search->form_count; form++)
        if (form->glyph == glyph && form->from == from && form->to == to)
            return;
    if (hb_ot_layout_get_glyph_class(search->rules->face, glyph) == HB_OT_LAYOUT_GLYPH_CLASS_MARK ||
        search->form_count == MAX_FORMS) {
        search->span.unknown = true;
        return;
    }
    uint32_t skipped_by =
        rules_flag_that_ignores(search->rules, glyph, to == from << 1 ? IGNORES_BASES : IGNORES_LIGATURES);
    search->forms[search->form_count++] = (GlyphForm){glyph, from, to, skipped_by};
}

/* Adds the places that the lookup comes to by passing over the glyphs that it ignores. */
static Places skip(const Attempt *attempt, Places places, bool forward) {
    const RuleSearch *search = attempt->search;
    for (Places known = 0; attempt->flags & IGNORING && known != places;) {
        known = places;
        for (const GlyphForm *form = search->forms; form < search->forms + search->form_count; form++)
            if (form->skipped_by & attempt->flags && places & (forward ? form->from : form->to))
                places |= forward ? form->to : form->from;
    }
    return places;
}

/* Where a match of the pattern that starts at one of `places` may end. */
static Places walk(const Attempt *attempt, const Pattern *pattern, Places places, bool forward) {
    RuleSearch *search = attempt->search;
    for (size_t i = 0; i < pattern->count && places & ~OUTSIDE && step(search); i++) {
        places = skip(attempt, places, forward);
        Places next = places & (OUTSIDE | (forward ? search->end : 1)) ? OUTSIDE : 0;
        for (const GlyphForm *form = search->forms; form < search->forms + search->form_count; form++)
            if (places & (forward ? form->from : form->to) && pattern_matches(pattern, i, form->glyph))
                next |= forward ? form->to : form->from;
        places = next;
    }
    return places;
}

/* Notes how far a rule looks. Returns where its input may end if it may match wholly inside, else 0. */
static Places try_context(const Attempt *attempt, const RuleContext *context) {
    RuleSearch *search = attempt->search;
    Places input = walk(attempt, &context->input, attempt->form.to, true);
    Places right = walk(attempt, &context->after, input, true);
    Places left = right ? walk(attempt, &context->before, attempt->form.from, false) : 0;
    if (!left)
        return 0;
    search->span.left |= (left & OUTSIDE) != 0;
    search->span.right |= (right & OUTSIDE) != 0;
    Places before_boundary = search->boundary - 1;
    if (attempt->form.from & before_boundary)
        search->span.crosses |= (right & ~(before_boundary | search->boundary)) != 0;
    else
        search->span.crosses |= (left & (before_boundary | OUTSIDE)) != 0;
    return left & ~OUTSIDE && right & ~OUTSIDE ? input & ~OUTSIDE : 0;
}

static void try_lookup(RuleSearch *search, uint32_t index, Places starts);

/* `context` says how each part matches; `rule` has the rest. */
static void try_rule(const Attempt *attempt, RuleContext context, FontTable rule, bool chained) {
    RuleSearch *search = attempt->search;
    Actions actions = read_rule(&context, rule, chained);
    Places ends = try_context(attempt, &context), later = 0;
    for (Places place = attempt->form.from << 1; place << 1 <= ends; place <<= 1)
        later |= place;
    search->span.unknown |= ++search->nesting > MAX_NESTING;
    for (size_t i = 0; ends && i < actions.count && step(search); i++)
        try_lookup(search, action_lookup(actions, i),
                   action_is_at_first_glyph(actions, i) ? attempt->form.from : later);
    search->nesting--;
}

static void try_rules(const Attempt *attempt, const Subtable *subtable, int covered) {
    bool chained = subtable->kind == CHAIN;
    RuleContext context = rule_matching(subtable);
    if (subtable->format == 3) {
        try_rule(attempt, context, table_from(subtable->bytes, 2), chained);
        return;
    }
    FontTable set = rule_set(subtable, rule_set_for(subtable, covered, attempt->form.glyph));
    for (size_t i = 0; i < u16_at(set, 0) && step(attempt->search); i++)
        try_rule(attempt, context, child_in_list(set, 0, i), chained);
}

static void try_ligatures(const Attempt *attempt, FontTable set) {
    RuleSearch *search = attempt->search;
    for (size_t i = 0; i < u16_at(set, 0) && step(search); i++) {
        FontTable ligature = child_in_list(set, 0, i);
        RuleContext context = ligature_context(ligature);
        Places ends = try_context(attempt, &context);
        /* A ligature that forms around an ignored glyph changes the order. */
        for (const GlyphForm *form = search->forms; form < search->forms + search->form_count; form++)
            search->span.unknown |=
                form->skipped_by & attempt->flags && form->from > attempt->form.from && form->to < ends;
        for (Places end = attempt->form.to; end <= ends; end <<= 1)
            if (ends & end)
                add_form(search, u16_at(ligature, 0), attempt->form.from, end);
    }
}

static void substitute(const Attempt *attempt, uint32_t glyph) {
    add_form(attempt->search, glyph, attempt->form.from, attempt->form.to);
}

static void try_reverse(const Attempt *attempt, const Subtable *subtable, int covered) {
    RuleContext context;
    FontTable substitutes = read_reverse_rule(subtable, &context);
    if (try_context(attempt, &context))
        substitute(attempt, u16_at(substitutes, 2 * (size_t)covered));
}

/* Kerning is plain if it is with the very next glyph and leaves that glyph free to start another pair. */
static void try_pair(const Attempt *attempt, FontTable subtable) {
    Places next = attempt->form.to;
    if (next == attempt->search->end) {
        attempt->search->span.kerns = true;
        attempt->search->span.right |= (attempt->flags & IGNORING) != 0;
    }
    if (u16_at(subtable, 6) != 0 || skip(attempt, next, true) != next)
        try_context(attempt, &(RuleContext){.input = {.matching = ANY_GLYPH, .count = 1}});
}

static void try_subtable(const Attempt *attempt, const Subtable *subtable, int covered) {
    switch (subtable->kind) {
    case SINGLE: substitute(attempt, single_substitute(subtable, covered, attempt->form.glyph)); break;
    case MULTIPLE: {
        FontTable sequence = child_in_list(subtable->bytes, 4, (size_t)covered);
        attempt->search->span.unknown |= u16_at(sequence, 0) != 1;
        substitute(attempt, u16_at(sequence, 2));
        break;
    }
    case LIGATURE: try_ligatures(attempt, child_in_list(subtable->bytes, 4, (size_t)covered)); break;
    case REVERSE: try_reverse(attempt, subtable, covered); break;
    case ADJUST: break;
    case PAIR: try_pair(attempt, subtable->bytes); break;
    case CONTEXT:
    case CHAIN: try_rules(attempt, subtable, covered); break;
    default: attempt->search->span.unknown = true;
    }
}

/* Tries the lookup on every form that starts at one of `starts`. */
static void try_lookup(RuleSearch *search, uint32_t index, Places starts) {
    FontTable lookup = rules_lookup(search->rules, search->table, index);
    for (size_t i = 0; i < subtable_count(lookup) && step(search); i++) {
        Subtable subtable = subtable_at(lookup, search->table, i);
        search->span.unknown |= subtable_is_newer(&subtable);
        search->span.steps += search->form_count / 2;
        for (const GlyphForm *form = search->forms; form < search->forms + search->form_count; form++) {
            int covered = form->from & starts ? coverage_index(subtable.coverage, form->glyph) : NOT_COVERED;
            if (covered != NOT_COVERED)
                try_subtable(&(Attempt){search, *form, lookup_flags(lookup)}, &subtable, covered);
        }
    }
}

static void try_table(RuleSearch *search, LayoutTable table) {
    search->table = table;
    for (size_t i = 0; i < search->rules->applied[table].count; i++)
        try_lookup(search, search->rules->applied[table].items[i], ~(Places)0);
}

RuleSpan rule_span_of(const Rules *rules, const uint32_t *glyphs, uint32_t count, uint32_t boundary) {
    RuleSearch search = {.rules = rules, .end = 1u << count, .boundary = 1u << boundary};
    for (uint32_t i = 0; i < count; i++)
        add_form(&search, glyphs[i], 1u << i, 2u << i);
    /* Repeating until nothing is new covers every order that the lookups may come in. */
    for (uint32_t known = 0; known != search.form_count;) {
        known = search.form_count;
        try_table(&search, SUBSTITUTIONS);
    }
    try_table(&search, POSITIONS);
    for (const GlyphForm *form = search.forms; form < search.forms + search.form_count; form++)
        search.span.kerns |=
            form->to == search.end && (rules->kerns_any_glyph || hb_set_has(rules->kerned, form->glyph));
    return search.span;
}
