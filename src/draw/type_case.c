#include "draw/type_case.h"

#include "draw/stack.h"
#include "text/line.h"
#include "text/shortcut.h"

enum { SORT_COUNT = CODE_COUNT * PHASES, FARTHEST_POSITION = 16000 * PHASES };

/* How far a sort moves the output on, in bytes, plus one; 0 while the case lacks it. */
enum { SORT_BLANK = 1, SORT_INKED = 1 + sizeof(Quad) };

struct TypeCase {
    QuadLanes sorts[SORT_COUNT]; /* quads, by code and phase, about the origin */
    uint8_t strides[SORT_COUNT];
    uint32_t generation, flags;
    float unit, baseline; /* pixels to a font unit; texels */
    Stepper stepper;
};

static NEVER_INLINE TypeCase *open_case(TypeCases *cases, const Codes *codes, const Label *label) {
    unsigned at = cases->next_replaced++ % TYPE_CASE_COUNT;
    TypeCase *type_case = cases->entries[at].type_case;
    if (!type_case && !(type_case = malloc(sizeof *type_case)))
        return NULL;
    const Source *source = label->font->source;
    float size = label->font->size;
    cases->entries[at].codes_serial = codes->serial;
    cases->entries[at].size = size;
    cases->entries[at].scale = label->scale;
    cases->entries[at].type_case = type_case;
    memset(type_case->strides, 0, sizeof type_case->strides);
    type_case->generation = type_case->flags = 0;
    type_case->unit = size / (float)source->units_per_em;
    type_case->baseline = snapped(source_extent(source, size, 0).above * label->scale);
    type_case->stepper = stepper_for(0, label->scale, phases_for(source, size * label->scale, true));
    return type_case;
}

ALWAYS_INLINE TypeCase *case_for(TypeCases *cases, const Codes *codes, const Label *label) {
    for (int i = 0; i < TYPE_CASE_COUNT; i++)
        if (cases->entries[i].codes_serial == codes->serial && cases->entries[i].size == label->font->size &&
            cases->entries[i].scale == label->scale)
            return cases->entries[i].type_case;
    return open_case(cases, codes, label);
}

/* Takes a sort from the strike, if that has it. */
static NEVER_INLINE bool add_sort(TypeCase *type_case, Strikes *strikes, const Codes *codes,
                                  const Label *label, size_t sort) {
    Source *source = label->font->source;
    StrikeKey key = plain_strike_key(source, label->font->size * label->scale);
    uint32_t id;
    Error ignored;
    const Strike *strike = strikes_find(strikes, &key, source, &ignored);
    if (!strike || !shortcut_code_glyph(codes, (uint8_t)(sort / PHASES), &id) || id >= strike->glyph_count)
        return false;
    Quad slot = *strike_slot(strike->blocks, id, sort % PHASES);
    if (!(slot.tag & SLOT_SINGLE))
        return false;
    slot.tag &= QUAD_FLAGS;
    memcpy(&type_case->sorts[sort], &slot, sizeof slot);
    type_case->strides[sort] = slot.width ? SORT_INKED : SORT_BLANK;
    type_case->flags |= slot.tag;
    return true;
}

/* How far a label has been set. */
typedef struct {
    const uint8_t *code, *last;
    char *out;
    int32_t pen;
} Stick;

ALWAYS_INLINE size_t sort_of(uint8_t code, uint32_t position) {
    return (size_t)code * PHASES + position % PHASES;
}

typedef enum { ALL_SET, LACKS_SORT, LACKS_ADVANCE } Outcome;

/* Sets sorts up to the last code if it can, and leaves `position` at the one that it stopped on. */
ALWAYS_INLINE Outcome set_sorts_by(const TypeCase *type_case, const Codes *codes, Stepper stepper,
                                   uint32_t tag, Stick *stick, uint32_t *position) {
    const QuadWords tagged = {0, 0, 0, tag};
    for (float unit = type_case->unit;; stick->code++) {
        *position = (uint32_t)phased_position(stepper, (float)stick->pen * unit);
        size_t sort = sort_of(*stick->code, *position), stride = type_case->strides[sort];
        if (UNLIKELY(!stride))
            return LACKS_SORT;
        QuadWords moved = (QuadWords){*position, 0, 0, 0} >> PHASE_BITS;
        *(QuadWords *)stick->out = (QuadWords)((QuadLanes)moved + type_case->sorts[sort]) | tagged;
        stick->out += stride - 1;
        if (UNLIKELY(stick->code == stick->last))
            return ALL_SET;
        int32_t advance = codes->advances[code_pair(stick->code)];
        if (UNLIKELY(!advance))
            return LACKS_ADVANCE;
        stick->pen += advance;
    }
}

/* A function of its own, on copies, so that its loop has every register. */
static NEVER_INLINE Outcome set_sorts(const TypeCase *type_case, const Codes *codes, uint32_t tag,
                                      Stick *stick, uint32_t *position) {
    Stick near = *stick;
    uint32_t reached;
    Stepper stepper = type_case->stepper;
    Outcome outcome = LIKELY(stepper.step == 1)
                          ? set_sorts_by(type_case, codes, (Stepper){stepper.factor, stepper.start, 1}, tag,
                                         &near, &reached)
                          : set_sorts_by(type_case, codes, stepper, tag, &near, &reached);
    *stick = near;
    *position = reached;
    return outcome;
}

ALWAYS_INLINE bool is_ascii(const uint8_t *text, size_t length) {
    if (length < 8)
        return !(load_short_word(text, length) & 0x8080808080808080u);
    uint64_t bits = 0;
    for (; length > 32; length -= 16, text += 16)
        bits |= load_word(text) | load_word(text + 8);
    size_t step = second_word_at(length);
    bits |= load_word(text) | load_word(text + step) | load_word(text + length - 8 - step) |
            load_word(text + length - 8);
    return !(bits & 0x8080808080808080u);
}

bool set_label(TypeCases *cases, Strikes *strikes, DrawList *list, const Label *label) {
    const Codes *codes = shortcut_codes(label->font->source, label->text, label->length);
    TypeCase *type_case = codes ? case_for(cases, codes, label) : NULL;
    Error ignored;
    if (UNLIKELY(!type_case || !vec_reserve(&list->quads, label->length, &ignored)))
        return false;
    if (UNLIKELY(type_case->generation != strikes->generation)) {
        memset(type_case->strides, 0, sizeof type_case->strides);
        type_case->generation = strikes->generation;
    }

    /* ASCII is its own codes until it has a ligature. */
    const uint8_t *text = (const uint8_t *)label->text;
    uint8_t encoded[LONGEST_SET_LABEL];
    char *first = (char *)(list->quads.items + list->quads.count);
    uint32_t tag = (uint32_t)list->table.count << QUAD_ENTRY_SHIFT, position = 0;
    Stick stick = {text, text + label->length - 1, first, 0};
    Outcome outcome =
        is_ascii(text, label->length) ? set_sorts(type_case, codes, tag, &stick, &position) : LACKS_ADVANCE;
    for (uint32_t count = 0; UNLIKELY(outcome != ALL_SET);
         outcome = set_sorts(type_case, codes, tag, &stick, &position)) {
        if (outcome == LACKS_SORT) {
            if (!add_sort(type_case, strikes, codes, label, sort_of(*stick.code, position)))
                return false;
            continue;
        }
        count = count ? 0 : shortcut_encode(codes, label->text, label->length, encoded);
        if (!count)
            return false;
        stick = (Stick){encoded, encoded + count - 1, first, 0};
    }

    Paint paint = label->paint;
    paint.y += type_case->baseline;
    if (UNLIKELY(position > FARTHEST_POSITION) || !list_add_entry(list, &paint, sizeof paint, &tag, &ignored))
        return false;
    list->quads.count += (size_t)(stick.out - first) / sizeof(Quad);
    list->flags |= type_case->flags;
    return true;
}

void type_cases_free(TypeCases *cases) {
    for (int i = 0; i < TYPE_CASE_COUNT; i++)
        free(cases->entries[i].type_case);
}
