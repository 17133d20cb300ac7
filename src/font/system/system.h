/* Opening the installed fonts: a family by its name, or whichever has a character. */
#pragma once

#include "font/outline/face.h"
#include "font/system/installed.h"

typedef struct SystemFonts SystemFonts;

/* Cheap: fontconfig starts with the first search. `faces` must outlast the result. */
SystemFonts *system_fonts_create(FaceStore *faces, Error *error);
/* Takes NULL too. */
void system_fonts_free(SystemFonts *system);

/* A face, and what must be added to it to give the style that was asked for. */
typedef struct {
    Source *source;
    bool lacks_bold, lacks_italic;
} NearestFace;

/* Opens the family's nearest face to the style. The caller gets a reference to its source. */
bool system_open(SystemFonts *system, const FamilyStyle *style, const FaceOptions *options, NearestFace *face,
                 Error *error);

typedef struct {
    const FamilyStyle *style;
    hb_language_t language;
    Hinting hinting;
    bool aliased;
} FallbackRequest;

/* Sets `found` to the best installed font that meets the need, or NULL. It lasts as long as `system`. */
bool system_find(SystemFonts *system, const FallbackRequest *request, Cluster cluster, Need need,
                 Source **found, Error *error);
