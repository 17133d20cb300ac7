/* shortcut_check FONT LANGUAGE [FEATURE...] < lines
 * Prints for each line "declined", or whether the shaping shortcut's glyphs are the "same" as those of one
 * call of HarfBuzz on each run of a script, or "different". An empty LANGUAGE means none. */
#include "text/shape/shaper.h"
#include "text/shape/shortcut/shortcut.h"
#include "text/unicode/utf8.h"

#include <stdio.h>
#include <string.h>

enum { MAX_LINE = 4096 };

/* The source here is HarfBuzz's reading of the file and no more. */
bool source_has(Source *source, uint32_t codepoint) {
    hb_codepoint_t glyph;
    return hb_font_get_nominal_glyph(source->shaper, codepoint, &glyph) && glyph;
}

static bool same_as_whole_run(hb_buffer_t *buffer, Source *source, ShapeRequest request, const Glyph *glyphs,
                              uint32_t count, float width) {
    Error error;
    if (!shaper_shape(buffer, source, &request, &error) || hb_buffer_get_length(buffer) != count)
        return false;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    int pen = 0;
    for (uint32_t i = 0; i < count; pen += positions[i++].x_advance)
        if (glyphs[i].id != infos[i].codepoint || glyphs[i].cluster != infos[i].cluster ||
            glyphs[i].x != (float)(pen + positions[i].x_offset) ||
            glyphs[i].y != (float)-positions[i].y_offset ||
            glyphs[i].advance != (float)positions[i].x_advance)
            return false;
    return width == (float)pen;
}

/* Sets the request's script and end from its start. */
static void find_run(ShapeRequest *request) {
    request->script = HB_SCRIPT_COMMON;
    for (uint32_t at = request->end = request->start; at < request->context_end; request->end = at) {
        hb_script_t script = shaper_script_of(utf8_next(request->text, &at, request->context_end));
        if (request->script == HB_SCRIPT_COMMON)
            request->script = script;
        else if (script != HB_SCRIPT_COMMON && script != request->script)
            return;
    }
}

static const char *verdict_on(hb_buffer_t *buffer, Source *source, hb_language_t language, const char *line) {
    ShapeRequest run = {line, .context_end = (uint32_t)strcspn(line, "\n"), .language = language};
    ScriptRun shaped = script_runs_from(0);
    bool is_same = true;
    do {
        Glyph glyphs[MAX_LINE];
        if (!shortcut_shape_next(source, language, line, run.context_end, (float)source->units_per_em, glyphs,
                                 &shaped))
            return "declined";
        find_run(&run);
        is_same = is_same && shaped.end == run.end && shaped.script == run.script &&
                  same_as_whole_run(buffer, source, run, glyphs, shaped.glyph_count, shaped.width);
        run.start = shaped.end;
    } while (run.start < run.context_end);
    return is_same ? "same" : "different";
}

int main(int argc, char **argv) {
    hb_face_t *face = hb_face_create(hb_blob_create_from_file(argv[1]), 0);
    Source source = {.shaper = hb_font_create(face), .units_per_em = (int)hb_face_get_upem(face)};
    hb_language_t language = hb_language_from_string(argv[2], -1);
    Error error;
    for (int i = 3; i < argc; i++) {
        hb_feature_t feature;
        if (!hb_feature_from_string(argv[i], -1, &feature) || !vec_push(&source.features, &error, feature))
            return 1;
    }

    hb_buffer_t *buffer = hb_buffer_create();
    char line[MAX_LINE];
    while (fgets(line, sizeof line, stdin))
        puts(verdict_on(buffer, &source, language, line));
    return 0;
}
