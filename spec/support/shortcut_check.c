/* shortcut_check ROUTE FONT LANGUAGE [FEATURE...] < lines
 * Prints for each line "declined", or whether the route's glyphs are the "same" as those of one call of
 * HarfBuzz on each run of a script, or "different". ROUTE is "tables", "spaced" for the tables with optional
 * ligatures off, or "words" for the word cache, which counts as declined where it cannot cut at spaces. An
 * empty LANGUAGE means none. */
#include "text/shape/shortcut/budget.h"
#include "text/shape/shortcut/shortcut.h"
#include "text/shape/words.h"
#include "text/unicode/utf8.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LINE = 4096 };

/* The source here is HarfBuzz's reading of the file and no more. */
bool source_has(Source *source, uint32_t codepoint) {
    hb_codepoint_t glyph;
    return hb_font_get_nominal_glyph(source->shaper, codepoint, &glyph) && glyph;
}

static hb_buffer_t *buffer;
static Error error;

/* Sets the run's script, direction and end from its start. */
static void find_run(RunStyle *style, RunText *run) {
    style->script = HB_SCRIPT_COMMON;
    for (uint32_t at = run->end = run->start; at < run->context_end; run->end = at) {
        hb_script_t script = properties_of(utf8_next(run->text, &at, run->context_end)).script;
        if (style->script == HB_SCRIPT_COMMON)
            style->script = script;
        else if (script != HB_SCRIPT_COMMON && script != style->script)
            break;
    }
    style->direction = hb_script_get_horizontal_direction(style->script);
}

/* `glyphs` are in font units, with `x` from the text's start. */
static bool same_as_whole_runs(RunStyle style, RunText run, const Glyph *glyphs, size_t count, float width) {
    static Glyphs whole;
    for (whole.count = 0; run.start < run.context_end; run.start = run.end) {
        find_run(&style, &run);
        if (!shaper_append(&buffer, &style, &run, &whole, &error))
            return false;
    }
    float pen = 0;
    for (size_t i = 0; i < count && count == whole.count; pen += whole.items[i++].advance) {
        Glyph expected = whole.items[i];
        if ((glyphs[i].id ^ expected.id) & ~GLYPH_UNSAFE || glyphs[i].cluster != expected.cluster ||
            glyphs[i].x != pen + expected.x || glyphs[i].y != expected.y ||
            glyphs[i].advance != expected.advance)
            return false;
    }
    return count == whole.count && width == pen;
}

static const char *verdict_on_tables(RunStyle style, RunText run) {
    Glyph glyphs[MAX_LINE];
    ShortcutResult result = {0};
    if (!shortcut_shape(&style, &run, (float)style.source->units_per_em, glyphs, &result))
        return "declined";
    return same_as_whole_runs(style, run, glyphs, result.glyph_count, result.width) ? "same" : "different";
}

/* Each word is first shaped alone, so that the line is put together from the cache. */
static const char *verdict_on_words(RunStyle style, RunText run) {
    static Cache cache;
    static Glyphs glyphs;
    find_run(&style, &run);
    run.context_end = run.end;
    for (uint32_t start = 0, end = 1; end <= run.end; end++)
        if (end == run.end || run.text[end - 1] == ' ') {
            words_shape(&cache, &buffer, &style, &(RunText){run.text, start, end, start, end}, &glyphs,
                        &error);
            start = end;
        }
    glyphs.count = 0;
    words_shape(&cache, &buffer, &style, &run, &glyphs, &error);
    float pen = 0;
    for (size_t i = 0; i < glyphs.count; pen += glyphs.items[i++].advance)
        glyphs.items[i].x += pen;
    if (!same_as_whole_runs(style, run, glyphs.items, glyphs.count, pen))
        return "different";
    return shortcut_splits_at_spaces(&style) ? "same" : "declined";
}

int main(int argc, char **argv) {
    hb_blob_t *file = hb_blob_create_from_file(argv[2]);
    hb_face_t *face = hb_face_create(file, 0);
    Source source = {.shaper = hb_font_create(face), .units_per_em = (int)hb_face_get_upem(face)};
    RunStyle style = {&source, hb_language_from_string(argv[3], -1), HB_SCRIPT_COMMON, HB_DIRECTION_LTR,
                      .spaced = strcmp(argv[1], "spaced") == 0};
    for (int i = 4; i < argc; i++) {
        hb_feature_t feature;
        if (!hb_feature_from_string(argv[i], -1, &feature) || !vec_push(&source.features, &error, feature))
            return 1;
    }

    char line[MAX_LINE];
    while (fgets(line, sizeof line, stdin)) {
        uint32_t length = (uint32_t)strcspn(line, "\n");
        RunText run = {line, 0, length, 0, length};
        const char *verdict;
        /* A line is asked for again for as long as that teaches the shortcut more. */
        do {
            budget_renew();
            verdict = (strcmp(argv[1], "words") == 0 ? verdict_on_words : verdict_on_tables)(style, run);
        } while (strcmp(verdict, "declined") == 0 && !budget_remains());
        puts(verdict);
    }

    if (source.shortcuts)
        source.free_shortcuts(source.shortcuts);
    vec_free(&source.features);
    hb_font_destroy(source.text_shaper);
    hb_font_destroy(source.shaper);
    hb_face_destroy(face);
    hb_blob_destroy(file);
    return 0;
}
