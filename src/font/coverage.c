#include "font/coverage.h"

#include <unicode/uchar.h>

enum {
    TEXT_SELECTOR = 0xFE0E,
    EMOJI_SELECTOR = 0xFE0F,
    ZERO_WIDTH_JOINER = 0x200D,
    KEYCAP = 0x20E3,
    OGHAM_SPACE = 0x1680,
    NON_BREAKING_HYPHEN = 0x2011,
    HYPHEN = 0x2010,
};

static bool is(uint32_t codepoint, UProperty property) {
    return u_hasBinaryProperty((UChar32)codepoint, property);
}

const Need *cluster_needs(Cluster cluster) {
    static const Need emoji[] = {NEED_ONE_EMOJI, NEED_EMOJI, NEED_WHOLE, NEED_BASE};
    static const Need text[] = {NEED_TEXT, NEED_WHOLE, NEED_BASE};
    static const Need plain[] = {NEED_WHOLE, NEED_BASE};
    uint32_t first = cluster.codepoints[0], second = cluster.count > 1 ? cluster.codepoints[1] : 0;
    if (!is(first, UCHAR_EMOJI))
        return plain;
    if (second == TEXT_SELECTOR)
        return text;
    if (is(first, UCHAR_EMOJI_PRESENTATION))
        return cluster.count > 1 ? emoji : emoji + 1;
    bool joins = second == ZERO_WIDTH_JOINER && cluster.count > 2;
    return second == EMOJI_SELECTOR || second == KEYCAP || joins || is(second, UCHAR_EMOJI_MODIFIER) ? emoji
                                                                                                     : plain;
}

static bool is_invisible(uint32_t codepoint) {
    int8_t type = u_charType((UChar32)codepoint);
    return is(codepoint, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) || type == U_CONTROL_CHAR ||
           type == U_LINE_SEPARATOR || type == U_PARAGRAPH_SEPARATOR;
}

/* As HarfBuzz does, this takes a character apart, and makes any space from the plain one. */
static bool can_show(uint32_t codepoint, HasCharacter *has, void *set) {
    while (!has(set, codepoint) && !is_invisible(codepoint)) {
        if (u_charType((UChar32)codepoint) == U_SPACE_SEPARATOR && codepoint != OGHAM_SPACE)
            return has(set, ' ');
        if (codepoint == NON_BREAKING_HYPHEN)
            return has(set, HYPHEN);
        hb_codepoint_t mark;
        if (!hb_unicode_decompose(hb_unicode_funcs_get_default(), codepoint, &codepoint, &mark) ||
            (mark && !has(set, mark)))
            return false;
    }
    return true;
}

bool cluster_is_covered(Cluster cluster, Need need, HasCharacter *has, void *set) {
    uint32_t base = cluster.codepoints[0];
    for (size_t i = 1; i < cluster.count && need != NEED_BASE; i++) {
        uint32_t next = cluster.codepoints[i];
        hb_codepoint_t composed;
        if (hb_unicode_compose(hb_unicode_funcs_get_default(), base, next, &composed) &&
            (has(set, composed) || !has(set, base)))
            base = composed;
        else if (!can_show(next, has, set))
            return false;
    }
    return can_show(base, has, set);
}

static void add_stand_in(StandIns *stand_ins, uint32_t codepoint) {
    if (stand_ins->count < COUNT_OF(stand_ins->codepoints))
        stand_ins->codepoints[stand_ins->count++] = codepoint;
}

/* Takes off one mark at a time, and adds each form that is left. */
static void add_decompositions(StandIns *stand_ins, uint32_t codepoint) {
    for (hb_codepoint_t mark;
         hb_unicode_decompose(hb_unicode_funcs_get_default(), codepoint, &codepoint, &mark);)
        add_stand_in(stand_ins, codepoint);
}

void cluster_stand_ins(Cluster cluster, size_t at, StandIns *stand_ins) {
    uint32_t codepoint = cluster.codepoints[at];
    stand_ins->count = 0;
    if (is_invisible(codepoint))
        return;
    add_stand_in(stand_ins, cluster.codepoints[0]);
    bool is_composed = false;
    for (size_t i = 1; i < cluster.count; i++)
        for (size_t base = 0, count = stand_ins->count; base < count; base++) {
            hb_codepoint_t composed;
            if (hb_unicode_compose(hb_unicode_funcs_get_default(), stand_ins->codepoints[base],
                                   cluster.codepoints[i], &composed)) {
                add_stand_in(stand_ins, composed);
                is_composed |= i == at;
            }
        }
    if (at && !is_composed)
        stand_ins->count = 1;
    stand_ins->codepoints[0] = codepoint;
    add_decompositions(stand_ins, codepoint);
    if (codepoint == NON_BREAKING_HYPHEN || u_charType((UChar32)codepoint) == U_SPACE_SEPARATOR)
        add_stand_in(stand_ins, codepoint == NON_BREAKING_HYPHEN ? HYPHEN : ' ');
}

bool source_single_glyph(Source *source, Cluster cluster, uint32_t *glyph, bool *is_single, Error *error) {
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_codepoints(buffer, cluster.codepoints, (int)cluster.count, 0, -1);
    bool ok = hb_buffer_allocation_successful(buffer);
    if (ok) {
        hb_buffer_guess_segment_properties(buffer);
        ok = hb_shape_full(source->shaper, buffer, source->features.items, (unsigned)source->features.count,
                           NULL) &&
             hb_buffer_allocation_successful(buffer);
    }
    *is_single = ok && hb_buffer_get_length(buffer) == 1;
    *glyph = *is_single ? hb_buffer_get_glyph_infos(buffer, NULL)->codepoint : 0;
    hb_buffer_destroy(buffer);
    return ok || FAIL(error, "could not shape a character: out of memory, or the font's rules are damaged");
}

static bool source_has_character(void *source, uint32_t codepoint) {
    return source_has(source, codepoint);
}

bool source_meets(Source *source, Cluster cluster, Need need) {
    uint32_t first = cluster.codepoints[0];
    if (source->only_emoji && first > ' ' && first <= '~' && cluster_needs(cluster)[0] > NEED_EMOJI)
        return false;
    if (!cluster_is_covered(cluster, need, source_has_character, source))
        return false;
    if (need > NEED_EMOJI)
        return need != NEED_TEXT || !source->has_color || source->tints_colors;
    /* An emoji in a bitmap font, or in a font with no letters, is there because its maker wants it used. */
    return source->has_color || source->native_size > 0 || !source_has(source, 'a');
}

bool source_suits(Source *source, Cluster cluster, Need need, bool *suits, Error *error) {
    *suits = source_meets(source, cluster, need);
    return !*suits || need != NEED_ONE_EMOJI ||
           source_single_glyph(source, cluster, &(uint32_t){0}, suits, error);
}
