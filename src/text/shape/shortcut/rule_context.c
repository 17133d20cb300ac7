#include "text/shape/shortcut/rule_context.h"

#include <hb-ot.h>

enum { MAX_FORMS = 128, MAX_NESTING = 6, MAX_STEPS = 200000 };

/* Lookup flags. Those for marks do not matter, since text with a mark is never taken. */
enum { IGNORES_BASES = 2, IGNORES_LIGATURES = 4, IGNORING = IGNORES_BASES | IGNORES_LIGATURES };

/* A set of places between characters: bit 0 is before the first, and OUTSIDE is past either end. */
typedef uint32_t Places;
enum { OUTSIDE = 1 << 30 };

/* A glyph that may stand for the characters between two places at some stage of shaping. */
typedef struct {
    uint32_t glyph;
    Places from, to;
    uint32_t skipped_by; /* the lookup flag that ignores it */
} Form;

typedef struct {
    const Rules *rules;
    LayoutTable table;
    Form forms[MAX_FORMS];
    uint32_t form_count;
    Places end, boundary;
    int nesting, steps;
    RuleSpan span;
} RuleSearch;

/* A lookup being tried with a form as its first input glyph. */
typedef struct {
    RuleSearch *search;
    Form form;
    uint32_t flags;
} Attempt;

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

typedef enum {
    UNFOLLOWED,
    SINGLE,
    MULTIPLE,
    LIGATURE,
    REVERSE,
    ADJUST,
    PAIR,
    CONTEXT,
    CHAIN,
    EXTENSION
} LookupKind;

static const LookupKind kinds[LAYOUT_TABLE_COUNT][10] = {
    [SUBSTITUTIONS] = {[1] = SINGLE, MULTIPLE, [4] = LIGATURE, CONTEXT, CHAIN, EXTENSION, REVERSE},
    [POSITIONS] = {[1] = ADJUST, PAIR, [7] = CONTEXT, CHAIN, EXTENSION},
};

/* Counts a step of work: false once there is no point in going on. */
static bool step(RuleSearch *search) {
    search->span.unknown |= ++search->steps > MAX_STEPS;
    return !search->span.unknown;
}

static void add_form(RuleSearch *search, uint32_t glyph, Places from, Places to) {
    for (const Form *form = search->forms; form < search->forms + search->form_count; form++)
        if (form->glyph == glyph && form->from == from && form->to == to)
            return;
    hb_face_t *face = search->rules->face;
    hb_ot_layout_glyph_class_t class = hb_ot_layout_get_glyph_class(face, glyph);
    if (!hb_ot_layout_has_glyph_classes(face))
        class = to == from << 1 ? HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH : HB_OT_LAYOUT_GLYPH_CLASS_LIGATURE;
    if (class == HB_OT_LAYOUT_GLYPH_CLASS_MARK || search->form_count == MAX_FORMS) {
        search->span.unknown = true;
        return;
    }
    uint32_t skipped_by = class == HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH ? IGNORES_BASES
                          : class == HB_OT_LAYOUT_GLYPH_CLASS_LIGATURE ? IGNORES_LIGATURES
                                                                       : 0;
    search->forms[search->form_count++] = (Form){glyph, from, to, skipped_by};
}

static bool matches(const Pattern *pattern, size_t index, uint32_t glyph) {
    uint32_t item = u16_at(pattern->items, 2 * index);
    switch (pattern->matching) {
    case BY_GLYPH: return glyph == item;
    case BY_CLASS: return class_of(pattern->base, glyph) == item;
    case BY_COVERAGE: return coverage_index(follow(pattern->base, item), glyph) != NOT_COVERED;
    default: return true;
    }
}

/* Adds the places that the lookup comes to by passing over the glyphs that it ignores. */
static Places skip(const Attempt *attempt, Places places, bool forward) {
    const RuleSearch *search = attempt->search;
    for (Places known = 0; attempt->flags & IGNORING && known != places;) {
        known = places;
        for (const Form *form = search->forms; form < search->forms + search->form_count; form++)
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
        for (const Form *form = search->forms; form < search->forms + search->form_count; form++)
            if (places & (forward ? form->from : form->to) && matches(pattern, i, form->glyph))
                next |= forward ? form->to : form->from;
        places = next;
    }
    return places;
}

/* Notes how far a rule reaches. Returns where its input may end if it may match wholly inside, else 0. */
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

/* Takes a count and as many items from the front of `rule`. */
static void take_pattern(Pattern *pattern, FontTable *rule) {
    pattern->count = u16_at(*rule, 0);
    pattern->items = table_from(*rule, 2);
    *rule = table_from(pattern->items, 2 * (size_t)pattern->count);
}

/* `context` says how each part matches; `rule` has the rest. */
static void try_rule(const Attempt *attempt, RuleContext context, FontTable rule, bool chained) {
    RuleSearch *search = attempt->search;
    if (chained)
        take_pattern(&context.before, &rule);
    uint32_t input_count = u16_at(rule, 0), action_count = u16_at(rule, 2);
    context.input.count = input_count ? input_count - 1 : 0;
    context.input.items =
        table_from(rule, (chained ? 2 : 4) + (context.input.matching == BY_COVERAGE ? 2 : 0));
    rule = table_from(context.input.items, 2 * (size_t)context.input.count);
    if (chained) {
        take_pattern(&context.after, &rule);
        action_count = u16_at(rule, 0);
        rule = table_from(rule, 2);
    }

    Places ends = try_context(attempt, &context), later = 0;
    for (Places place = attempt->form.from << 1; place << 1 <= ends; place <<= 1)
        later |= place;
    search->span.unknown |= ++search->nesting > MAX_NESTING;
    for (size_t i = 0; ends && i < action_count && step(search); i++)
        try_lookup(search, u16_at(rule, 4 * i + 2), u16_at(rule, 4 * i) ? later : attempt->form.from);
    search->nesting--;
}

static void try_rules(const Attempt *attempt, FontTable subtable, int covered, bool chained) {
    uint32_t format = u16_at(subtable, 0);
    if (format == 3) {
        Pattern pattern = {.matching = BY_COVERAGE, .base = subtable};
        try_rule(attempt, (RuleContext){pattern, pattern, pattern}, table_from(subtable, 2), chained);
        return;
    }
    RuleContext context = {0};
    FontTable set = child_in_list(subtable, 4, (size_t)covered);
    if (format == 2) {
        context.before = (Pattern){.matching = BY_CLASS, .base = child_at(subtable, 4)};
        context.input = (Pattern){.matching = BY_CLASS, .base = child_at(subtable, chained ? 6 : 4)};
        context.after = (Pattern){.matching = BY_CLASS, .base = child_at(subtable, 8)};
        set = child_in_list(subtable, chained ? 10 : 6, class_of(context.input.base, attempt->form.glyph));
    }
    for (size_t i = 0; i < u16_at(set, 0) && step(attempt->search); i++)
        try_rule(attempt, context, child_in_list(set, 0, i), chained);
}

static void try_ligatures(const Attempt *attempt, FontTable set) {
    RuleSearch *search = attempt->search;
    for (size_t i = 0; i < u16_at(set, 0) && step(search); i++) {
        FontTable ligature = child_in_list(set, 0, i);
        uint32_t count = u16_at(ligature, 2);
        RuleContext context = {.input = {.items = table_from(ligature, 4), .count = count ? count - 1 : 0}};
        Places ends = try_context(attempt, &context);
        /* A ligature that forms around an ignored glyph changes the order. */
        for (const Form *form = search->forms; form < search->forms + search->form_count; form++)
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

static void try_reverse(const Attempt *attempt, FontTable subtable, int covered) {
    Pattern pattern = {.matching = BY_COVERAGE, .base = subtable};
    RuleContext context = {.before = pattern, .after = pattern};
    FontTable rule = table_from(subtable, 4);
    take_pattern(&context.before, &rule);
    take_pattern(&context.after, &rule);
    if (try_context(attempt, &context))
        substitute(attempt, u16_at(rule, 2 + 2 * (size_t)covered));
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

static FontTable first_coverage(FontTable subtable, LookupKind kind) {
    if (u16_at(subtable, 0) != 3)
        return child_at(subtable, 2);
    return child_at(subtable, kind == CHAIN ? 6 + 2 * (size_t)u16_at(subtable, 2) : 6);
}

static void try_subtable(const Attempt *attempt, FontTable subtable, LookupKind kind, int covered) {
    switch (kind) {
    case SINGLE:
        substitute(attempt, u16_at(subtable, 0) == 1 ? (attempt->form.glyph + u16_at(subtable, 4)) & 0xFFFF
                                                     : u16_at(subtable, 6 + 2 * (size_t)covered));
        break;
    case MULTIPLE: {
        FontTable sequence = child_in_list(subtable, 4, (size_t)covered);
        attempt->search->span.unknown |= u16_at(sequence, 0) != 1;
        substitute(attempt, u16_at(sequence, 2));
        break;
    }
    case LIGATURE: try_ligatures(attempt, child_in_list(subtable, 4, (size_t)covered)); break;
    case REVERSE: try_reverse(attempt, subtable, covered); break;
    case ADJUST: break;
    case PAIR: try_pair(attempt, subtable); break;
    case CONTEXT:
    case CHAIN: try_rules(attempt, subtable, covered, kind == CHAIN); break;
    default: attempt->search->span.unknown = true;
    }
}

static LookupKind kind_of(const RuleSearch *search, uint32_t type) {
    return type < COUNT_OF(kinds[0]) ? kinds[search->table][type] : UNFOLLOWED;
}

/* Tries the lookup on every form that starts at one of `starts`. */
static void try_lookup(RuleSearch *search, uint32_t index, Places starts) {
    FontTable lookup = child_in_list(search->rules->lookup_lists[search->table], 0, index);
    for (size_t i = 0; i < u16_at(lookup, 4) && step(search); i++) {
        FontTable subtable = child_in_list(lookup, 4, i);
        LookupKind kind = kind_of(search, u16_at(lookup, 0));
        if (kind == EXTENSION) {
            kind = kind_of(search, u16_at(subtable, 2));
            subtable = follow(subtable, u16_at(subtable, 4) << 16 | u16_at(subtable, 6));
        }
        search->span.unknown |= u16_at(subtable, 0) > (kind == CONTEXT || kind == CHAIN ? 3 : 2);
        FontTable coverage = first_coverage(subtable, kind);
        for (const Form *form = search->forms; form < search->forms + search->form_count; form++) {
            int covered = form->from & starts ? coverage_index(coverage, form->glyph) : NOT_COVERED;
            if (covered != NOT_COVERED)
                try_subtable(&(Attempt){search, *form, u16_at(lookup, 2)}, subtable, kind, covered);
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
    for (const Form *form = search.forms; form < search.forms + search.form_count; form++)
        search.span.kerns |=
            form->to == search.end && (rules->kerns_any_glyph || hb_set_has(rules->kerned, form->glyph));
    return search.span;
}
