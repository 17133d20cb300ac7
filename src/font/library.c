#include "font/library.h"

#include "font/system/system.h"

enum { CHOICE_CACHE_BYTES = 4 << 20 };

struct FontLibrary {
    FaceStore *faces;
    SystemFonts *system;
    Cache choices;
    int references;
};

FontLibrary *font_library_create(Error *error) {
    FontLibrary *library = allocate(1, sizeof *library, error);
    if (!library)
        return NULL;
    library->references = 1;
    library->faces = face_store_create(error);
    library->system = library->faces ? system_fonts_create(library->faces, error) : NULL;
    if (library->system && cache_init(&library->choices, CHOICE_CACHE_BYTES, error))
        return library;
    font_library_release(library);
    return NULL;
}

FontLibrary *font_library_retain(FontLibrary *library) {
    library->references++;
    return library;
}

void font_library_release(FontLibrary *library) {
    if (!library || --library->references)
        return;
    cache_free(&library->choices);
    system_fonts_free(library->system);
    face_store_release(library->faces);
    free(library);
}

FaceStore *font_library_faces(FontLibrary *library) {
    return library->faces;
}

SystemFonts *font_library_system(FontLibrary *library) {
    return library->system;
}

Cache *font_library_choices(FontLibrary *library) {
    return &library->choices;
}
