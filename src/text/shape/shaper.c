#include "text/shape/shaper.h"

#include "text/shape/piles.h"
#include "text/unicode/utf8.h"

#include <errno.h>
#include <hb-ot.h>

enum {
    MOST_LIGATURE_CARETS = 32,
    /* Some fonts take more than linear time, so a longer run is shaped a window at a time. In bytes. */
    WINDOW = 4096,
    /* Where a Graphite font keeps joined letters from colliding, its time is cubic in a word's length. */
    CURSIVE_GRAPHITE_WINDOW = 512,
    CURSIVE_GRAPHITE_WORD = 48,
};

static hb_blob_t *borrow_table(hb_face_t *face, hb_tag_t tag, void *lender) {
    (void)face;
    return hb_face_reference_table(lender, tag);
}

static void release_face(void *face) {
    hb_face_destroy(face);
}

hb_font_t *shaper_font(Source *source) {
    if (source->text_shaper)
        return source->text_shaper;
    hb_face_t *lender = hb_font_get_face(source->shaper);
    hb_face_t *face = hb_face_create_for_tables(borrow_table, hb_face_reference(lender), release_face);
    hb_face_set_upem(face, hb_face_get_upem(lender));
    hb_face_set_glyph_count(face, hb_face_get_glyph_count(lender));
    source->text_shaper =
        face == hb_face_get_empty() ? hb_font_get_empty() : hb_font_create_sub_font(source->shaper);
    hb_font_set_face(source->text_shaper, face);
    hb_face_destroy(face);
    return source->text_shaper;
}

void shaper_discard_font(Source *source) {
    hb_font_destroy(source->text_shaper);
    source->text_shaper = NULL;
}

/* HarfBuzz and ICU count bad bytes differently, so HarfBuzz decodes only the context. */
static void fill(hb_buffer_t *buffer, const RunStyle *style, const RunText *run) {
    const char *context = run->text + run->context_start;
    int context_length = (int)(run->context_end - run->context_start);
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, context, context_length, run->start - run->context_start, 0);
    for (uint32_t at = run->start; at < run->end;) {
        uint32_t cluster = at;
        hb_buffer_add(buffer, utf8_next(run->text, &at, run->end), cluster);
    }
    hb_buffer_add_utf8(buffer, context, context_length, run->end - run->context_start, 0);
    hb_buffer_set_direction(buffer, style->direction);
    hb_buffer_set_script(buffer, style->script);
    hb_buffer_set_language(buffer, style->language);
    hb_buffer_set_invisible_glyph(buffer, HIDDEN_GLYPH);
}

static bool kerns_with_gpos(hb_face_t *face, hb_script_t script) {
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
static void join_split_kerns(hb_buffer_t *buffer, hb_face_t *face, hb_script_t script) {
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL), *previous = NULL;
    bool splits = false;
    for (unsigned i = 0; i < count; i++) {
        hb_glyph_position_t *position = &positions[i];
        /* A mark is raised or lowered, or else has no advance and shares its base's cluster. */
        if (previous && position->x_offset && !position->y_offset &&
            (position->x_advance || infos[i].cluster != infos[i - 1].cluster)) {
            if (!splits && kerns_with_gpos(face, script))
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

unsigned shaper_features(const RunStyle *style, hb_feature_t features[MOST_RUN_FEATURES]) {
    unsigned count = 0;
    if (style->spaced) {
        features[count++] = (hb_feature_t){HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END};
        features[count++] = (hb_feature_t){HB_TAG('c', 'l', 'i', 'g'), 0, 0, HB_FEATURE_GLOBAL_END};
    }
    /* The font's own come later, and so win. */
    for (size_t i = 0; i < style->source->features.count && count < MOST_RUN_FEATURES; i++)
        features[count++] = style->source->features.items[i];
    return count;
}

static bool try_shaping(hb_buffer_t *buffer, const RunStyle *style, const RunText *run) {
    hb_feature_t features[MOST_RUN_FEATURES];
    errno = 0;
    hb_font_t *font = shaper_font(style->source);
    fill(buffer, style, run);
    if (font == hb_font_get_empty() || errno == ENOMEM || !hb_buffer_allocation_successful(buffer) ||
        !hb_shape_full(font, buffer, features, shaper_features(style, features), NULL) ||
        !hb_buffer_allocation_successful(buffer))
        return false;
    if (style->direction == HB_DIRECTION_RTL)
        hb_buffer_reverse(buffer);
    else if (style->direction == HB_DIRECTION_LTR)
        join_split_kerns(buffer, hb_font_get_face(font), style->script);
    return errno != ENOMEM;
}

bool shaper_fill_buffer(hb_buffer_t *buffer, const RunStyle *style, const RunText *run, Error *error) {
    for (int tries = 0; tries < TRIES_WITHOUT_MEMORY; tries++) {
        if (try_shaping(buffer, style, run))
            return true;
        shaper_discard_font(style->source);
    }
    return FAIL(error, "could not shape the text: out of memory, or the font's rules are damaged");
}

static bool append_glyphs(hb_buffer_t *buffer, bool is_vertical, Glyphs *glyphs, Error *error) {
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    if (!vec_reserve(glyphs, count, error))
        return false;
    for (unsigned i = 0; i < count; i++) {
        hb_glyph_position_t at = positions[i];
        if (is_vertical)
            at = (hb_glyph_position_t){
                .x_advance = -at.y_advance, .x_offset = -at.y_offset, .y_offset = at.x_offset};
        uint32_t id = infos[i].codepoint < GLYPH_HIDDEN ? infos[i].codepoint : GLYPH_HIDDEN;
        if (hb_glyph_info_get_glyph_flags(&infos[i]) & HB_GLYPH_FLAG_UNSAFE_TO_BREAK)
            id |= GLYPH_UNSAFE;
        glyphs->items[glyphs->count++] =
            (Glyph){id, (float)at.x_offset, (float)at.x_advance, infos[i].cluster, 0 - (float)at.y_offset};
    }
    return true;
}

static bool shape_window(hb_buffer_t **buffer, const RunStyle *style, const RunText *run, Glyphs *glyphs,
                         Error *error) {
    if (!*buffer || *buffer == hb_buffer_get_empty())
        *buffer = hb_buffer_create();
    return shaper_fill_buffer(*buffer, style, run, error) &&
           append_glyphs(*buffer, style->direction == HB_DIRECTION_TTB, glyphs, error);
}

/* The glyph at which the next window starts. This one's last quarter was shaped without the text after it, so
 * the cut is before that, and if possible where it changes no glyph. The end if the window cannot be cut. */
static size_t cut_window(const Glyphs *glyphs, size_t first, const RunText *window) {
    uint32_t quarter = (window->end - window->start) / 4;
    size_t unsafe_cut = glyphs->count;
    for (size_t i = glyphs->count; i-- > first + 1 && glyphs->items[i].cluster > window->start + quarter;) {
        const Glyph *glyph = &glyphs->items[i];
        if (glyph->cluster > window->end - quarter || glyph->cluster == glyph[-1].cluster)
            continue;
        if (!(glyph->id & GLYPH_UNSAFE) || window->text[glyph->cluster - 1] == ' ')
            return i;
        if (unsafe_cut == glyphs->count)
            unsafe_cut = i;
    }
    return unsafe_cut;
}

/* The first offset from `at` on that starts a code point. */
static uint32_t next_whole_character(const RunText *run, uint32_t at) {
    for (int i = 1; i < U8_MAX_LENGTH && at < run->end && U8_IS_TRAIL(run->text[at]); i++)
        at++;
    return at;
}

static bool uses_graphite(const Source *source) {
    hb_blob_t *rules = hb_face_reference_table(hb_font_get_face(source->shaper), HB_TAG('S', 'i', 'l', 'f'));
    bool has_rules = hb_blob_get_length(rules) > 0;
    hb_blob_destroy(rules);
    return has_rules;
}

static uint32_t window_end(const RunText *run, uint32_t start, bool is_slow) {
    uint32_t size = is_slow ? CURSIVE_GRAPHITE_WINDOW : WINDOW,
             end = run->end - start > size ? start + size : run->end;
    for (uint32_t at = start, word_start = start; is_slow && at < end; at++) {
        if (run->text[at] == ' ')
            word_start = at + 1;
        else if (at - word_start == CURSIVE_GRAPHITE_WORD)
            end = at;
    }
    return next_whole_character(run, end);
}

bool shaper_append(hb_buffer_t **buffer, const RunStyle *style, const RunText *run, Glyphs *glyphs,
                   Error *error) {
    size_t first = glyphs->count;
    bool is_slow = style->script == HB_SCRIPT_ARABIC && run->end - run->start > CURSIVE_GRAPHITE_WORD &&
                   uses_graphite(style->source);
    for (RunText window = *run; window.start < run->end; window.start = window.end) {
        size_t first_in_window = glyphs->count;
        window.end = window_end(run, window.start, is_slow);
        if (!shape_window(buffer, style, &window, glyphs, error))
            return false;
        size_t cut = window.end < run->end ? cut_window(glyphs, first_in_window, &window) : glyphs->count;
        if (cut < glyphs->count)
            window.end = glyphs->items[cut].cluster;
        glyphs->count = cut;
    }
    if (glyphs->count > first)
        hide_tall_piles(glyphs->items + first, glyphs->count - first, run->text, run->end,
                        (float)style->source->units_per_em, style->direction == HB_DIRECTION_TTB);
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
