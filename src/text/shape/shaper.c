#include "text/shape/shaper.h"

#include "base/limits.h"
#include "text/unicode/utf8.h"

#include <hb-ot.h>

enum { MOST_LIGATURE_CARETS = 32 };

hb_script_t shaper_script_of(uint32_t codepoint) {
    if (codepoint < 0x80)
        return (codepoint | 0x20) - 'a' < 26 ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), codepoint);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

/* HarfBuzz and ICU count bad bytes differently, so HarfBuzz decodes only the context. */
static void fill(hb_buffer_t *buffer, const ShapeRequest *request) {
    const char *context = request->text + request->context_start;
    int context_length = (int)(request->context_end - request->context_start);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, context, context_length, request->start - request->context_start, 0);
    for (uint32_t at = request->start; at < request->end;) {
        uint32_t cluster = at;
        hb_buffer_add(buffer, utf8_next(request->text, &at, request->end), cluster);
    }
    hb_buffer_add_utf8(buffer, context, context_length, request->end - request->context_start, 0);
    hb_buffer_set_direction(buffer, request->rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, request->script);
    hb_buffer_set_language(buffer, request->language);
    hb_buffer_set_invisible_glyph(buffer, HIDDEN_GLYPH);
}

static bool kerns_with_gpos(const Source *source, hb_script_t script) {
    hb_face_t *face = hb_font_get_face(source->shaper);
    hb_tag_t tags[HB_OT_MAX_TAGS_PER_SCRIPT];
    unsigned tag_count = COUNT_OF(tags), script_index;
    hb_ot_tags_from_script_and_language(script, HB_LANGUAGE_INVALID, &tag_count, tags, NULL, NULL);
    hb_ot_layout_table_select_script(face, HB_OT_TAG_GPOS, tag_count, tags, &script_index, NULL);
    return hb_ot_layout_language_find_feature(face, HB_OT_TAG_GPOS, script_index,
                                              HB_OT_LAYOUT_DEFAULT_LANGUAGE_INDEX, HB_TAG('k', 'e', 'r', 'n'),
                                              NULL);
}

/* Without GPOS, HarfBuzz gives half of a kern to the second glyph, as an offset. Moving it to the first one's
 * advance moves no glyph, and puts carets at glyph origins. */
static void join_split_kerns(hb_buffer_t *buffer, const Source *source, hb_script_t script) {
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL), *previous = NULL;
    bool splits = false;
    for (unsigned i = 0; i < count; i++) {
        hb_glyph_position_t *position = &positions[i];
        /* A mark has no advance, and shares its base's cluster. */
        if (previous && position->x_offset &&
            (position->x_advance || infos[i].cluster != infos[i - 1].cluster)) {
            if (!splits && kerns_with_gpos(source, script))
                return;
            splits = true;
            previous->x_advance += position->x_offset;
            position->x_advance -= position->x_offset;
            position->x_offset = 0;
        }
        if (infos[i].codepoint != HIDDEN_GLYPH)
            previous = position;
    }
}

bool shaper_shape(hb_buffer_t *buffer, Source *source, const ShapeRequest *request, Error *error) {
    const hb_feature_t *features = source->features.items;
    size_t count = source->features.count;
    hb_feature_t spaced[MAX_FONT_SETTINGS + 2];
    if (request->spaced && count + 2 <= COUNT_OF(spaced)) {
        /* The font's own features come later, and so win. */
        spaced[0] = (hb_feature_t){HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END};
        spaced[1] = (hb_feature_t){HB_TAG('c', 'l', 'i', 'g'), 0, 0, HB_FEATURE_GLOBAL_END};
        for (size_t i = 0; i < count; i++)
            spaced[i + 2] = features[i];
        features = spaced;
        count += 2;
    }

    fill(buffer, request);
    if (!hb_buffer_allocation_successful(buffer))
        return FAIL_MEMORY(error);
    if (!hb_shape_full(source->shaper, buffer, features, (unsigned)count, NULL) ||
        !hb_buffer_allocation_successful(buffer))
        return FAIL(error, "could not shape the text: out of memory, or the font's rules are damaged");
    if (request->rtl)
        hb_buffer_reverse(buffer);
    else
        join_split_kerns(buffer, source, request->script);
    return true;
}

uint32_t shaper_ligature_carets(const Source *source, uint32_t glyph, bool rtl, float *ems, uint32_t most) {
    hb_position_t carets[MOST_LIGATURE_CARETS];
    unsigned count = COUNT_OF(carets);
    unsigned total = hb_ot_layout_get_ligature_carets(
        source->shaper, rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR, glyph, 0, &count, carets);
    if (total > count || total > most)
        return 0;
    hb_position_t advance = hb_font_get_glyph_h_advance(source->shaper, glyph);
    for (unsigned i = 0; i < count; i++) {
        /* HarfBuzz gives 0 for a caret at a point of the outline, and some fonts list them from the right. */
        if (carets[i] <= 0 || carets[i] >= advance)
            return 0;
        float caret = (float)carets[i] / (float)source->units_per_em;
        unsigned at = i;
        for (; at && ems[at - 1] > caret; at--)
            ems[at] = ems[at - 1];
        ems[at] = caret;
    }
    return count;
}
