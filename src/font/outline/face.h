/* The source kind for every font that FreeType opens. */
#pragma once

#include "base/limits.h"
#include "font/source.h"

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
    long index;   /* in a collection, from 0; bits 16 and up name an instance of a variable font */
    float size;   /* chooses among the strikes of a font that has no outlines; 0 for the first */
    float weight; /* of a variable font, unless `index` or `variations` gives one; 0 for regular */
    Hinting hinting;
    bool aliased;
    Settings variations, features;
} FaceOptions;

/* Takes over `data`, which is from malloc, even on failure. The caller gets a
 * reference. An error does not name the file. */
Source *face_open(FaceStore *store, uint8_t *data, size_t size, const FaceOptions *options, Error *error);
/* The same for an installed font, whose file is read only if no open face came from it. `path` must outlast
 * the store's faces. An error names the file. */
Source *face_open_installed(FaceStore *store, const char *path, const FaceOptions *options, Error *error);

/* Moves a variable font along the axes that make it bold or italic, and clears each flag that is then met.
 * The caller gets a reference: to `source` itself, which may be of any kind, if no axis helps. */
Source *face_vary_style(Source *source, bool *bold, bool *italic, Error *error);

/* What the source was opened with, or NULL if it is of another kind. */
const FaceOptions *face_options(const Source *source);
