/* Kerning, measured by shaping pairs. Only pairs that the font can kern are tried, so that thousands of
 * ideographs cost nothing here. */
#include "bake/baker.h"

#include <hb-ot.h>

/* Leaves `glyphs` NULL where GPOS does no kerning. */
static bool collect_kerned(hb_face_t *face, hb_set_t **glyphs, Error *error) {
    static const hb_tag_t features[] = {HB_TAG('k', 'e', 'r', 'n'), HB_TAG('d', 'i', 's', 't'), HB_TAG_NONE};
    hb_set_t *lookups = hb_set_create();
    hb_ot_layout_collect_lookups(face, HB_OT_TAG_GPOS, NULL, NULL, features, lookups);
    *glyphs = hb_set_is_empty(lookups) ? NULL : hb_set_create();
    for (uint32_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);)
        hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, *glyphs, *glyphs, *glyphs, NULL);
    bool ok = hb_set_allocation_successful(lookups) && (!*glyphs || hb_set_allocation_successful(*glyphs));
    hb_set_destroy(lookups);
    return ok || FAIL_MEMORY(error);
}

static const KerningGlyphs *kerning_glyphs_of(Baker *baker, Source *source, Error *error) {
    for (size_t i = 0; i < baker->kerning_glyphs.count; i++)
        if (baker->kerning_glyphs.items[i].source == source)
            return &baker->kerning_glyphs.items[i];
    if (!vec_push(&baker->kerning_glyphs, error, (KerningGlyphs){.source = source}))
        return NULL;
    KerningGlyphs *added = &baker->kerning_glyphs.items[baker->kerning_glyphs.count - 1];
    return collect_kerned(hb_font_get_face(source->shaper), &added->glyphs, error) ? added : NULL;
}

bool bake_note_kerning(Baker *baker, BakedGlyph *glyph, Error *error) {
    if (!glyph->id || !glyph->advance)
        return true;
    const KerningGlyphs *kerning = kerning_glyphs_of(baker, glyph->source, error);
    if (!kerning)
        return false;
    bool may_kern = kerning->glyphs ? hb_set_has(kerning->glyphs, glyph->id)
                                    : glyph->script != HB_SCRIPT_HAN && glyph->script != HB_SCRIPT_HANGUL;
    return !may_kern || vec_push(&baker->kerned, error, (uint32_t)(glyph - baker->glyphs.items));
}

static bool has_tables_for_kerning(const Source *source) {
    hb_face_t *face = hb_font_get_face(source->shaper);
    hb_blob_t *table = hb_face_reference_table(face, HB_TAG('k', 'e', 'r', 'n'));
    bool has_table = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return has_table || hb_ot_layout_has_positioning(face);
}

static bool share_a_run(const BakedGlyph *a, const BakedGlyph *b) {
    return a->source == b->source &&
           (a->script == b->script || a->script == HB_SCRIPT_COMMON || b->script == HB_SCRIPT_COMMON);
}

/* 0 where the two change shape beside each other, which a BMFont cannot say. */
static int32_t kerning_in_buffer(hb_buffer_t *buffer, const BakedGlyph *first, const BakedGlyph *second) {
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    if (count != 2 || infos[0].codepoint != first->id || infos[1].codepoint != second->id)
        return 0;
    return positions[0].x_advance + positions[1].x_advance - first->advance - second->advance;
}

bool bake_kerning(Baker *baker, const BakedGlyph *first, Error *error) {
    bool needs_shaping = has_tables_for_kerning(first->source);
    for (size_t i = 0; i < baker->kerned.count; i++) {
        const BakedGlyph *second = &baker->glyphs.items[baker->kerned.items[i]];
        if (!share_a_run(first, second))
            continue;
        if (needs_shaping && !bake_shape(baker, first, second, error))
            return false;
        int32_t units = needs_shaping
                            ? kerning_in_buffer(baker->buffer, first, second)
                            : hb_font_get_glyph_h_kerning(first->source->shaper, first->id, second->id);
        int amount = units ? bake_pixels(baker, first->source, units) : 0;
        if (amount && !bake_add_kerning_row(baker, first->character, second->character, amount, error))
            return false;
    }
    return true;
}
