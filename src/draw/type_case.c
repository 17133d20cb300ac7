#include "draw/type_case.h"

#include "draw/stack.h"
#include "text/line.h"
#include "text/shortcut.h"

enum { SORT_COUNT = CODE_COUNT * PHASES, FARTHEST_POSITION = 16000 * PHASES };

/* How far a sort moves the output on, in bytes, plus one; 0 while the case lacks it. */
enum { SORT_BLANK = 1, SORT_INKED = 1 + sizeof(Quad) };

struct TypeCase {
    Quad sorts[SORT_COUNT]; /* by code and phase, about the origin */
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
    type_case->sorts[sort] = slot;
    type_case->strides[sort] = slot.width ? SORT_INKED : SORT_BLANK;
    type_case->flags |= slot.tag;
    return true;
}

typedef struct {
    const uint8_t *code, *last;
    char *out;
    int32_t pen;
    int position;
    size_t sort;
} Stick;

/* Sets sorts up to the last code, or until a sort or an advance is missing. Each pair is first put through
 * `beyond`, which catches bytes of UTF-8 that are no codes. */
ALWAYS_INLINE void set_sorts(const TypeCase *type_case, const Codes *codes, Stepper stepper, size_t beyond,
                             uint32_t tag, Stick *stick) {
    const QuadWords tagged = {0, 0, 0, tag};
    float unit = type_case->unit;
    for (;; stick->code++) {
        stick->position = phased_position(stepper, (float)stick->pen * unit);
        stick->sort = (size_t)*stick->code * PHASES + (uint32_t)stick->position % PHASES;
        size_t stride = type_case->strides[stick->sort];
        if (UNLIKELY(!stride))
            return;
        QuadWords moved = {(uint32_t)stick->position >> PHASE_BITS, 0, 0, 0};
        *(QuadWords *)stick->out =
            (QuadWords)((QuadLanes)moved + (QuadLanes) * (const QuadWords *)&type_case->sorts[stick->sort]) |
            tagged;
        stick->out += stride - 1;
        if (stick->code == stick->last)
            return;
        size_t pair = code_pair(stick->code);
        int32_t advance = codes->advances[pair];
        if (UNLIKELY(pair & beyond || !advance))
            return;
        stick->pen += advance;
    }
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
    size_t beyond = code_pair((uint8_t[]){0x80, 0x80});
    char *first = (char *)(list->quads.items + list->quads.count);
    uint32_t tag = (uint32_t)list->table.count << QUAD_ENTRY_SHIFT;
    Stick stick = {.code = text, .last = text + label->length - 1, .out = first};
    for (bool is_stuck = *text >= 0x80;;) {
        if (UNLIKELY(is_stuck)) {
            uint32_t count = beyond ? shortcut_encode(codes, label->text, label->length, encoded) : 0;
            if (!count)
                return false;
            stick = (Stick){.code = encoded, .last = encoded + count - 1, .out = first};
            beyond = 0;
        }
        Stepper stepper = type_case->stepper;
        if (LIKELY(stepper.step == 1))
            set_sorts(type_case, codes, (Stepper){stepper.factor, stepper.start, 1}, beyond, tag, &stick);
        else
            set_sorts(type_case, codes, stepper, beyond, tag, &stick);
        is_stuck = type_case->strides[stick.sort];
        if (LIKELY(is_stuck && stick.code == stick.last))
            break;
        if (!is_stuck && !add_sort(type_case, strikes, codes, label, stick.sort))
            return false;
    }

    Paint paint = label->paint;
    paint.y += type_case->baseline;
    if (UNLIKELY((unsigned)stick.position > FARTHEST_POSITION) ||
        !list_add_entry(list, &paint, sizeof paint, &tag, &ignored))
        return false;
    list->quads.count += (size_t)(stick.out - first) / sizeof(Quad);
    list->flags |= type_case->flags;
    return true;
}

void type_cases_free(TypeCases *cases) {
    for (int i = 0; i < TYPE_CASE_COUNT; i++)
        free(cases->entries[i].type_case);
}
