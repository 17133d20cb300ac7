#include "draw/type_case.h"

#include "text/line.h"

enum { SORT_COUNT = CODE_COUNT * PHASES };

/* How far a sort moves the output on, in bytes. LANES strides add up to whole quads unless one is lacking. */
enum { SORT_BLANK = 0, SORT_LACKING = 1, SORT_INKED = sizeof(Quad) };

typedef struct {
    uint64_t codes_serial;
    uint64_t size_and_scale;   /* two floats' bits */
    uint64_t outline_and_blur; /* the same, under SILHOUETTE */
} CaseKey;

#define SILHOUETTE ((uint64_t)1 << 63)

struct TypeCase {
    CaseKey key;
    uint32_t generation, flags;
    float baseline; /* in texels */
    Measure measure;
    StrikeKey strike;
    QuadLanes sorts[SORT_COUNT]; /* quads, by code and phase, about the origin */
    uint8_t strides[SORT_COUNT];
};

static void empty_case(TypeCase *type_case, uint32_t generation) {
    memset(type_case->strides, SORT_LACKING, sizeof type_case->strides);
    memset(type_case->strides + (size_t)END_CODE * PHASES, SORT_BLANK, PHASES);
    type_case->generation = generation;
    type_case->flags = 0;
}

static NEVER_INLINE TypeCase *find_or_open_case(TypeCases *cases, CaseKey key, const Label *label,
                                                Impression impression) {
    for (int i = 0; i < TYPE_CASE_COUNT && cases->all[i]; i++)
        if (same_bytes(&cases->all[i]->key, &key, sizeof key))
            return cases->all[i];
    TypeCase **place = &cases->all[cases->next_replaced % TYPE_CASE_COUNT];
    if (!*place && !(*place = calloc(1, sizeof **place)))
        return NULL;
    cases->next_replaced++;
    TypeCase *type_case = *place;
    const Source *source = label->font->source;
    float size = label->font->size, scale = label->scale;
    empty_case(type_case, 0);
    type_case->key = key;
    type_case->strike = (StrikeKey){source->serial,  size * scale, impression.outline,
                                    impression.blur, true,         impression.silhouette};
    type_case->baseline = snapped(source_extent(source, size, 0).above * scale);
    type_case->measure = measure_for(source, size, scale);
    return type_case;
}

ALWAYS_INLINE TypeCase *case_for(TypeCases *cases, const Codes *codes, const Label *label,
                                 Impression impression) {
    CaseKey key = {codes->serial, float_pair(label->font->size, label->scale),
                   float_pair(impression.outline, impression.blur) |
                       (impression.silhouette ? SILHOUETTE : 0)};
    uint64_t hash = (key.codes_serial + key.size_and_scale + 3 * key.outline_and_blur) * 0x9E3779B97F4A7C15u;
    TypeCase **recent = &cases->recent[hash >> 58];
    if (LIKELY(*recent && (*recent)->key.codes_serial == key.codes_serial &&
               (*recent)->key.size_and_scale == key.size_and_scale &&
               (*recent)->key.outline_and_blur == key.outline_and_blur))
        return *recent;
    return *recent = find_or_open_case(cases, key, label, impression);
}

ALWAYS_INLINE size_t sort_at(const Stick *stick, size_t at) {
    return (size_t)stick->codes[at] * PHASES + stick->phases.each[at];
}

/* Takes the sorts that the case lacks from the strike, if that has them. */
static NEVER_INLINE bool add_sorts(TypeCase *type_case, Strikes *strikes, const Codes *codes,
                                   const Source *source, const Stick *stick) {
    Error ignored;
    const Strike *strike = strikes_find(strikes, &type_case->strike, source, &ignored);
    for (size_t at = 0; strike && at < stick->count; at++) {
        size_t sort = sort_at(stick, at);
        uint32_t id;
        if (type_case->strides[sort] != SORT_LACKING)
            continue;
        if (!shortcut_code_glyph(codes, stick->codes[at], &id) || id >= strike->glyph_count)
            return false;
        Quad slot = *strike_slot(strike->blocks, id, sort % PHASES);
        if (!(slot.tag & SLOT_SINGLE))
            return false;
        slot.tag &= QUAD_FLAGS;
        memcpy(&type_case->sorts[sort], &slot, sizeof slot);
        type_case->strides[sort] = slot.width ? SORT_INKED : SORT_BLANK;
        type_case->flags |= slot.tag;
    }
    return strike;
}

/* False if the case lacks a sort. It may write one quad past those that it appends. */
ALWAYS_INLINE bool set_sorts(const TypeCase *type_case, const Stick *stick, uint32_t tag, Quads *quads) {
    const QuadWords tagged = {0, 0, 0, tag};
    char *out = (char *)(quads->items + quads->count);
    size_t bytes = 0;
    for (size_t at = 0, count = stick->count; at < count; at += LANES) {
        UNROLLED for (size_t i = 0; i < LANES; i++) {
            size_t sort = sort_at(stick, at + i), stride = type_case->strides[sort];
            QuadWords moved = {stick->texels.each[at + i]};
            moved = (QuadWords)((QuadLanes)moved + type_case->sorts[sort]) | tagged;
            memcpy(out + bytes, &moved, sizeof moved);
            bytes += stride;
        }
        if (UNLIKELY(bytes % sizeof(Quad)))
            return false;
    }
    quads->count += bytes / sizeof(Quad);
    return true;
}

ALWAYS_INLINE bool set_impression(TypeCase *type_case, Strikes *strikes, DrawList *list, const Codes *codes,
                                  const Source *source, const Stick *stick, Impression impression) {
    Error ignored;
    uint32_t tag;
    Point origin = {impression.origin.x, impression.origin.y + type_case->baseline};
    if (!vec_reserve(&list->quads, stick->count + 1, &ignored) ||
        !list_add_move(list, origin, impression.color, &tag, &ignored))
        return false;
    if (UNLIKELY(type_case->generation != strikes->generation))
        empty_case(type_case, strikes->generation);
    while (UNLIKELY(!set_sorts(type_case, stick, tag, &list->quads)))
        if (!add_sorts(type_case, strikes, codes, source, stick))
            return false;
    list->flags |= type_case->flags;
    return true;
}

bool set_label(TypeCases *cases, Strikes *strikes, DrawList *list, const Label *label,
               const Impression *impressions, int count) {
    Source *source = label->font->source;
    const Codes *codes = shortcut_codes(source, label->text, label->length);
    size_t quad_count = list->quads.count, table_count = list->table.count;
    Stick stick;
    for (int i = 0; i < count; i++) {
        TypeCase *type_case = codes ? case_for(cases, codes, label, impressions[i]) : NULL;
        if (UNLIKELY(
                !type_case ||
                (i == 0 && !stick_fill(&stick, codes, &type_case->measure, label->text, label->length)) ||
                !set_impression(type_case, strikes, list, codes, source, &stick, impressions[i]))) {
            list->quads.count = quad_count;
            list->table.count = table_count;
            return false;
        }
    }
    return true;
}

void type_cases_free(TypeCases *cases) {
    for (int i = 0; i < TYPE_CASE_COUNT; i++)
        free(cases->all[i]);
}
