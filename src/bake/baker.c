#include "bake/baker.h"

#include "text/unicode/utf8.h"

#include <string.h>
#include <unicode/uchar.h>

static bool list_characters(Baker *baker, const BakeOptions *options, Error *error) {
    hb_set_t *characters = hb_set_create();
    hb_set_add(characters, ' ');
    for (uint32_t at = 0; at < options->chars_size;) {
        uint32_t character = utf8_next(options->chars, &at, (uint32_t)options->chars_size);
        if (!u_iscntrl((UChar32)character))
            hb_set_add(characters, character);
    }
    bool ok = hb_set_allocation_successful(characters) || FAIL_MEMORY(error);
    for (uint32_t character = HB_SET_VALUE_INVALID; ok && hb_set_next(characters, &character);)
        ok = vec_push(&baker->glyphs, error, (BakedGlyph){.character = character});
    hb_set_destroy(characters);
    return ok;
}

Baker *baker_create(Font *font, const char *path, const BakeOptions *options, Error *error) {
    const char *name = path_last_part(path);
    if (!*name || strpbrk(name, "\"\r\n"))
        return FAIL_NULL(error, "cannot bake to '%s': a BMFont needs a file name with no quote or line break",
                         path);
    Baker *baker = allocate(1, sizeof *baker, error);
    if (!baker)
        return NULL;
    *baker = (Baker){
        .font = font_at_size(font, options->size, error), .options = *options, .buffer = hb_buffer_create()};
    baker->options.chars = NULL;
    baker->path = allocate(strlen(path) + 1, 1, error);
    if (baker->font && baker->path && list_characters(baker, options, error)) {
        memcpy(baker->path, path, strlen(path) + 1);
        return baker;
    }
    baker_destroy(baker);
    return NULL;
}

void baker_destroy(Baker *baker) {
    for (size_t i = 0; i < baker->files.count; i++)
        file_discard(&baker->files.items[i]);
    for (size_t i = 0; i < baker->glyphs.count; i++)
        bitmap_free(&baker->glyphs.items[i].bitmap);
    for (size_t i = 0; i < baker->kerning_glyphs.count; i++)
        hb_set_destroy(baker->kerning_glyphs.items[i].glyphs);
    vec_free(&baker->files);
    vec_free(&baker->glyphs);
    vec_free(&baker->kerning_glyphs);
    vec_free(&baker->kerned);
    vec_free(&baker->kerning_rows);
    vec_free(&baker->report.missing);
    hb_buffer_destroy(baker->buffer);
    font_release(baker->font);
    free(baker->path);
    free(baker);
}

const BakeReport *baker_report(const Baker *baker) {
    return &baker->report;
}

/* The descriptor is staged last, so it is also the last to replace an old one. */
static bool commit(Baker *baker, Error *error) {
    if (!bake_descriptor(baker, error))
        return false;
    for (size_t i = 0; i < baker->files.count; i++)
        if (!file_commit(&baker->files.items[i], error))
            return false;
    baker->report.progress = 1;
    return true;
}

static size_t step_count(const Baker *baker) {
    return baker->stage == STAGE_GLYPHS    ? baker->glyphs.count
           : baker->stage == STAGE_KERNING ? baker->kerned.count
                                           : baker->report.page_count;
}

static bool take_step(Baker *baker, Error *error) {
    if (baker->stage == STAGE_COMMIT)
        return commit(baker, error);
    if (baker->next == step_count(baker)) {
        baker->next = 0;
        return ++baker->stage != STAGE_PAGES || bake_pack(baker, error);
    }
    size_t at = baker->next++;
    baker->report.progress = ((float)baker->stage + (float)baker->next / (float)step_count(baker)) * 0.33f;
    if (baker->stage == STAGE_PAGES)
        return bake_page(baker, (int)at, error);
    if (baker->stage == STAGE_KERNING)
        return bake_kerning(baker, &baker->glyphs.items[baker->kerned.items[at]], error);
    BakedGlyph *glyph = &baker->glyphs.items[at];
    return bake_glyph(baker, glyph, error) && bake_note_kerning(baker, glyph, error);
}

bool baker_step(Baker *baker, Error *error) {
    if (take_step(baker, error))
        return true;
    error_prefix(error, "cannot bake '%s'", baker->path);
    return false;
}
