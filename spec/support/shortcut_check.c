/* shortcut_check FONT LANGUAGE [FEATURE...] < lines
 * Prints for each line "declined", or whether the shaping shortcut's glyphs are the "same" as those of one
 * call of HarfBuzz or "different". An empty LANGUAGE means none. */
#include "text/shaper.h"
#include "text/shortcut.h"
#include "text/utf8.h"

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
    for (uint32_t at = 0; at < request.end && request.script == HB_SCRIPT_COMMON;)
        request.script = shaper_script_of(utf8_next(request.text, &at, request.end));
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

int main(int argc, char **argv) {
    hb_face_t *face = hb_face_create(hb_blob_create_from_file(argv[1]), 0);
    Source source = {.shaper = hb_font_create(face), .units_per_em = (int)hb_face_get_upem(face)};
    Font font = {.source = &source};
    hb_language_t language = hb_language_from_string(argv[2], -1);
    Error error;
    for (int i = 3; i < argc; i++) {
        hb_feature_t feature;
        if (!hb_feature_from_string(argv[i], -1, &feature) || !vec_push(&source.features, &error, feature))
            return 1;
    }

    hb_buffer_t *buffer = hb_buffer_create();
    char line[MAX_LINE];
    Glyph glyphs[MAX_LINE];
    while (fgets(line, sizeof line, stdin)) {
        uint32_t end = (uint32_t)strcspn(line, "\n"), count;
        ShapeRequest whole = {line, 0, end, 0, end, .script = HB_SCRIPT_COMMON, .language = language};
        float width;
        if (!shortcut_shape_text(&font, language, line, 0, end, (float)source.units_per_em, glyphs, &count,
                                 &width))
            puts("declined");
        else
            puts(same_as_whole_run(buffer, &source, whole, glyphs, count, width) ? "same" : "different");
    }
    return 0;
}
