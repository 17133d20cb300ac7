#include "text/shape/shortcut/rules.h"

#include <errno.h>
#include <hb-ot.h>

static const hb_tag_t layout_tags[LAYOUT_TABLE_COUNT] = {HB_OT_TAG_GSUB, HB_OT_TAG_GPOS};

static FontTable table_of_blob(hb_blob_t *blob) {
    unsigned size;
    const char *start = hb_blob_get_data(blob, &size);
    return (FontTable){(const uint8_t *)start, size};
}

static bool has_table(hb_face_t *face, const char *name) {
    hb_blob_t *blob = hb_face_reference_table(face, hb_tag_from_string(name, -1));
    bool found = hb_blob_get_length(blob) > 0;
    hb_blob_destroy(blob);
    return found;
}

/* False unless the table is only lists of pairs. */
static bool read_old_kerning(Rules *rules, FontTable table, bool rtl) {
    if (u16_at(table, 0) != 0)
        return false;
    FontTable subtable = table_from(table, 4);
    for (uint32_t left = u16_at(table, 2); left && subtable.size; left--) {
        if (u16_at(subtable, 4) >> 8 != 0)
            return false;
        /* Only the last subtable may run past its stated length, which has just 16 bits. */
        size_t size = left > 1 ? u16_at(subtable, 2) : subtable.size, pairs = u16_at(subtable, 6);
        if (14 + 6 * pairs > size)
            return false;
        for (size_t pair = 0, last = SIZE_MAX; pair < pairs; pair++) {
            uint32_t glyph = u16_at(subtable, 14 + 6 * pair + (rtl ? 2 : 0));
            if (glyph != last)
                hb_set_add(rules->kerned, glyph);
            last = glyph;
        }
        subtable = table_from(subtable, size);
    }
    return hb_set_allocation_successful(rules->kerned);
}

static hb_shape_plan_t *create_plan(hb_font_t *font, const RunStyle *style, bool with_fractions) {
    static const hb_tag_t fractions[] = {HB_TAG('f', 'r', 'a', 'c'), HB_TAG('n', 'u', 'm', 'r'),
                                         HB_TAG('d', 'n', 'o', 'm')};
    hb_feature_t features[COUNT_OF(fractions) + MOST_RUN_FEATURES];
    unsigned count = 0, axis_count;
    for (; !with_fractions && count < COUNT_OF(fractions); count++)
        features[count] = (hb_feature_t){fractions[count], 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
    /* The source's own features come later, and so may turn fractions on again. */
    count += shaper_features(style, features + count);
    const int *axes = hb_font_get_var_coords_normalized(font, &axis_count);
    hb_segment_properties_t properties = {
        .direction = style->direction, .script = style->script, .language = style->language};
    return hb_shape_plan_create2(hb_font_get_face(font), &properties, features, count, axes, axis_count,
                                 NULL);
}

static bool collect_lookups(Rules *rules, hb_shape_plan_t *plan, LayoutTable table) {
    rules->blobs[table] = hb_face_reference_table(rules->face, layout_tags[table]);
    FontTable header = table_of_blob(rules->blobs[table]);
    rules->lookup_lists[table] = child_at(header, 8);

    Error ignored;
    hb_set_t *lookups = hb_set_create();
    hb_ot_shape_plan_collect_lookups(plan, layout_tags[table], lookups);
    bool collected = u16_at(header, 0) <= 1 && hb_set_allocation_successful(lookups);
    for (hb_codepoint_t index = HB_SET_VALUE_INVALID; collected && hb_set_next(lookups, &index);)
        collected = vec_push(&rules->applied[table], &ignored, (uint16_t)index);
    hb_set_destroy(lookups);
    return collected;
}

static bool read_rules(Rules *rules, const RunStyle *style, bool with_fractions) {
    static const char other_shaping[][5] = {"morx", "mort", "kerx", "trak", "Silf"};
    hb_font_t *font = shaper_font(style->source);
    rules->face = hb_face_reference(hb_font_get_face(font));
    if (font == hb_font_get_empty())
        return false;
    for (size_t i = 0; i < COUNT_OF(other_shaping); i++)
        if (has_table(rules->face, other_shaping[i]))
            return false;
    rules->kerns_any_glyph = !has_table(rules->face, "maxp");
    rules->kerned = hb_set_create();

    hb_blob_t *kerning = hb_face_reference_table(rules->face, HB_TAG('k', 'e', 'r', 'n'));
    hb_shape_plan_t *plan = create_plan(font, style, with_fractions);
    bool loaded = plan != hb_shape_plan_get_empty() &&
                  read_old_kerning(rules, table_of_blob(kerning), style->direction == HB_DIRECTION_RTL) &&
                  collect_lookups(rules, plan, SUBSTITUTIONS) && collect_lookups(rules, plan, POSITIONS);
    hb_shape_plan_destroy(plan);
    hb_blob_destroy(kerning);
    return loaded;
}

bool rules_load(Rules *rules, const RunStyle *style, bool with_fractions) {
    errno = 0;
    bool loaded = read_rules(rules, style, with_fractions);
    rules->has_glyph_classes = hb_ot_layout_has_glyph_classes(rules->face);
    if (errno != ENOMEM)
        return loaded;
    shaper_discard_font(style->source);
    return false;
}

uint32_t rules_flag_that_ignores(const Rules *rules, uint32_t glyph, uint32_t guess) {
    if (!rules->has_glyph_classes)
        return guess;
    hb_ot_layout_glyph_class_t class = hb_ot_layout_get_glyph_class(rules->face, glyph);
    return class == HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH ? IGNORES_BASES
           : class == HB_OT_LAYOUT_GLYPH_CLASS_LIGATURE ? IGNORES_LIGATURES
                                                        : 0;
}

void rules_free(Rules *rules) {
    for (int table = 0; table < LAYOUT_TABLE_COUNT; table++) {
        hb_blob_destroy(rules->blobs[table]);
        vec_free(&rules->applied[table]);
    }
    hb_set_destroy(rules->kerned);
    hb_face_destroy(rules->face);
}
