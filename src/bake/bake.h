/* Writes any font, with its fallbacks, as a text BMFont and PNG pages, in short steps. */
#pragma once

#include "font/font.h"
#include "text/style.h"

typedef struct {
    const char *chars; /* UTF-8 */
    size_t chars_size;
    float size;
    int page_size; /* 0 to choose one */
    int padding;
    Outline outline;
    hb_language_t language;
} BakeOptions;

typedef struct {
    size_t glyph_count, kerning_count, page_count;
    Vec(char) missing; /* in UTF-8, the characters that no font has */
    float progress;    /* in 0..1, and 1 only once the files are in place */
} BakeReport;

typedef struct Baker Baker;

/* Keeps a reference to the font, and none to the other arguments. */
Baker *baker_create(Font *font, const char *path, const BakeOptions *options, Error *error);

/* Call until the report's progress is 1, or it fails. No file is replaced before the last step. */
bool baker_step(Baker *baker, Error *error);
const BakeReport *baker_report(const Baker *baker);

/* Removes what an unfinished job has written. */
void baker_destroy(Baker *baker);
