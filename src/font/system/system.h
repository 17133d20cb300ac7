/* The installed fonts, through fontconfig. */
#pragma once

#include "font/coverage.h"
#include "font/outline/face.h"

typedef struct SystemFonts SystemFonts;

/* Cheap: fontconfig starts with the first search. `faces` must outlast the result. */
SystemFonts *system_fonts_create(FaceStore *faces, Error *error);
/* Takes NULL too. */
void system_fonts_free(SystemFonts *system);

typedef struct {
    char family[128]; /* empty for a font that did not come from the system */
    bool bold, italic;
    /* For system_find. */
    Hinting hinting;
    bool aliased;
} SystemStyle;

/* The family's nearest face to the style, with what that lacks synthesised. The caller gets a reference to
 * the result, and one to `plain`, the face itself. */
Source *system_open(SystemFonts *system, const SystemStyle *style, FaceOptions options, Source **plain,
                    Error *error);

/* Sets `found` to the best installed font that meets the need, or NULL. It lasts as long as `system`. */
bool system_find(SystemFonts *system, const SystemStyle *style, hb_language_t language, Cluster cluster,
                 Need need, Source **found, Error *error);
