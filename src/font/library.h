/* FreeType, and the system's fonts once they are needed. Fonts keep it alive. */
#pragma once

#include "base/cache.h"
#include "font/outline/face.h"

typedef struct FontLibrary FontLibrary;

FontLibrary *font_library_create(Error *error);
FontLibrary *font_library_retain(FontLibrary *library);
/* Takes NULL too. */
void font_library_release(FontLibrary *library);

FaceStore *font_library_faces(FontLibrary *library);
struct SystemFonts *font_library_system(FontLibrary *library);
/* The source that each chain has chosen for a cluster in a language. */
Cache *font_library_choices(FontLibrary *library);
