/* The source kind for every font that FreeType opens. */
#pragma once

#include "base/limits.h"
#include "font/source.h"

struct FontFile;

/* FreeType, and the faces that are open, so that equal ones are shared. Faces keep it alive. */
typedef struct FaceStore FaceStore;

FaceStore *face_store_create(Error *error);
/* Takes NULL too. */
void face_store_release(FaceStore *store);
/* Fails if FreeType has run out of memory since the last call, which it often takes for a damaged glyph or a
 * missing table. */
bool face_store_had_memory(FaceStore *store, Error *error);

typedef enum { HINTING_LIGHT, HINTING_NONE, HINTING_FULL } Hinting;

/* Variation axes or OpenType features, in order of tag. */
typedef struct {
    hb_variation_t items[MAX_FONT_SETTINGS];
    unsigned count;
} Settings;

/* False if there is no room. */
bool settings_put(Settings *settings, hb_tag_t tag, float value);

/* A zeroed one holds the defaults. */
typedef struct {
    long index; /* in a collection, from 0; bits 16 and up name an instance of a variable font */
    float size; /* chooses among the strikes of a font that has no outlines; 0 for the first */
    Hinting hinting;
    bool aliased;
    Settings variations, features;
} FaceOptions;

/* The caller gets a reference. An error does not name the file. */
Source *face_open(FaceStore *store, struct FontFile *file, const FaceOptions *options, Error *error);

/* Sets `bolder` to the source further along its weight axis, with a reference for the caller, or to NULL if
 * it has no such axis or is near its end. */
bool face_open_bolder(Source *source, Source **bolder, Error *error);

bool face_is_italic(const Source *source);

/* What the source was opened with, or NULL if it is of another kind. */
const FaceOptions *face_options(const Source *source);
