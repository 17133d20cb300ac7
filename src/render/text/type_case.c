#include "render/text/type_case.h"

#include "render/text/lettering.h"
#include "text/layout/extent.h"

enum { SORT_COUNT = CODE_COUNT * PHASES };

/* How far a sort moves the output on, in bytes. LANES strides add up to whole quads unless one is lacking. */
enum { SORT_BLANK = 0, SORT_LACKING = 1, SORT_INKED = sizeof(Quad) };

struct TypeCase {
    uint32_t generation, flags;
    float baseline; /* in texels */
    Measure measure;
    StrikeKey strike;
    uint8_t strides[SORT_COUNT];
    QuadLanes sorts[SORT_COUNT]; /* quads, by phase and code, about the origin */
};

static void empty_case(TypeCase *type_case, uint32_t generation) {
    memset(type_case->strides, SORT_LACKING, sizeof type_case->strides);
    for (int phase = 0; phase < PHASES; phase++)
        type_case->strides[phase * CODE_COUNT + END_CODE] = SORT_BLANK;
    type_case->generation = generation;
    type_case->flags = 0;
}

static NEVER_INLINE TypeCase *open_case(TypeCases *cases, CaseKey key, const Label *label,
                                        Impression impression) {
    unsigned at = cases->next_replaced++ % TYPE_CASE_COUNT;
    TypeCase *type_case = cases->entries[at].type_case;
    if (!type_case && !(type_case = calloc(1, sizeof *type_case)))
        return NULL;
    cases->entries[at].key = key;
    cases->entries[at].type_case = type_case;
    const Source *source = label->font->source;
    float size = label->font->size, scale = label->scale;
    empty_case(type_case, 0);
    type_case->strike = (StrikeKey){source->serial,  size * scale, impression.outline,
                                    impression.blur, true,         impression.silhouette};
    type_case->baseline = snapped(source_extent(source, size, 0).above * scale);
    type_case->measure = measure_for(source, size, scale);
    if (size * scale > LARGEST_BITMAP_EM) /* drawn as triangles, whatever bitmaps there are */
        type_case->measure.farthest_pen = -1;
    return type_case;
}

ALWAYS_INLINE TypeCase *case_for(TypeCases *cases, const Codes *codes, const Label *label,
                                 Impression impression) {
    CaseKey key = {codes->serial, float_pair(label->font->size, label->scale),
                   float_pair(impression.outline, impression.blur) | (uint64_t)impression.silhouette << 63};
    /* Quicker than a hash, since the processor learns where the search ends and runs ahead. */
    for (int i = 0; i < TYPE_CASE_COUNT; i++) {
        const CaseKey *other = &cases->entries[i].key;
        if (other->codes_serial == key.codes_serial && other->size_and_scale == key.size_and_scale &&
            other->outline_and_blur == key.outline_and_blur)
            return cases->entries[i].type_case;
    }
    return open_case(cases, key, label, impression);
}

ALWAYS_INLINE size_t sort_at(const Stick *stick, size_t at) {
    return stick->rows.each[at] + stick->codes[at];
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
        Quad slot = *strike_slot(strike->blocks, id, sort / CODE_COUNT);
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
                                  const Label *label, const Stick *stick, Impression impression) {
    Error ignored;
    uint32_t tag;
    Point origin = {impression.origin.x, impression.origin.y + type_case->baseline};
    if (!vec_reserve(&list->quads, stick->count + 1, &ignored) ||
        !list_add_paint(list, paint_moved(origin, color_of_word(impression.color)), &tag, &ignored))
        return false;
    if (UNLIKELY(type_case->generation != strikes->generation))
        empty_case(type_case, strikes->generation);
    size_t first = list->quads.count;
    while (UNLIKELY(!set_sorts(type_case, stick, tag, &list->quads)))
        if (!add_sorts(type_case, strikes, codes, label->font->source, stick))
            return false;
    list->flags |= type_case->flags;
    return !label->clip || rect_contains(rect_moved(*label->clip, -origin.x, -origin.y),
                                         quads_bounds(list->quads.items + first, list->quads.count - first));
}

bool set_label(TypeCases *cases, Strikes *strikes, DrawList *list, const Label *label,
               const Impression *impressions, int count) {
    const Codes *codes = shortcut_codes(label->font->source, label->text, label->length);
    ListMark mark = list_mark(list);
    Stick stick;
    for (int i = 0; i < count; i++) {
        TypeCase *type_case = codes ? case_for(cases, codes, label, impressions[i]) : NULL;
        if (UNLIKELY(
                !type_case ||
                (i == 0 && !stick_fill(&stick, codes, &type_case->measure, label->text, label->length)) ||
                !set_impression(type_case, strikes, list, codes, label, &stick, impressions[i]))) {
            list_rewind(list, mark);
            return false;
        }
    }
    return true;
}

void type_cases_free(TypeCases *cases) {
    for (int i = 0; i < TYPE_CASE_COUNT; i++)
        free(cases->entries[i].type_case);
}
