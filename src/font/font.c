#include "font/font.h"

#include "base/serial.h"
#include "font/chain.h"

#include <string.h>

static Font *font_of_chain(Chain *chain, float size, Error *error) {
    Source *source = source_at_size(chain_own_source(chain), size, error);
    Font *font = source ? allocate(1, sizeof *font, error) : NULL;
    if (!font)
        return NULL;
    *font = (Font){source, size, serial_next(), 1, chain, {0}};
    chain->references++;
    return font;
}

static Font *font_of_member(FontLibrary *library, Member *own, float size, const FontCompanions *companions,
                            Error *error) {
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        own->family[i] = companions->family[i] ? chain_own_source(companions->family[i]->chain) : NULL;
    Chain *chain = chain_create(library, own, !companions->no_system, error);
    bool ok = chain != NULL;
    for (size_t i = 0; ok && i < companions->fallback_count; i++)
        ok = chain_add_fallback(chain, companions->fallbacks[i].font->chain,
                                companions->fallbacks[i].language, error);
    if (ok && size <= 0) {
        float native_size = chain->members.items[0].face.source->native_size;
        size = native_size > 0 ? native_size : DEFAULT_FONT_SIZE;
    }
    Font *font = ok ? font_of_chain(chain, size, error) : NULL;
    chain_release(chain);
    return font;
}

Font *font_create(FontLibrary *library, Source *source, float size, const FontCompanions *companions,
                  Error *error) {
    return font_of_member(library, &(Member){.face.source = source}, size, companions, error);
}

Font *font_open_system(FontLibrary *library, const char *family, bool bold, bool italic,
                       const FaceOptions *options, const FontCompanions *companions, Error *error) {
    Member own = {.style = {.bold = bold, .italic = italic}};
    if (!*family || strlen(family) >= sizeof own.style.family)
        return FAIL_NULL(error, "'family' must be a name of 1 to %zu bytes", sizeof own.style.family - 1);
    memcpy(own.style.family, family, strlen(family) + 1);
    if (!system_open(font_library_system(library), &own.style, options, &own.face, error))
        return NULL;
    Font *font = font_of_member(library, &own, options->size, companions, error);
    source_release(own.face.source);
    return font;
}

Font *font_open_default(FontLibrary *library, Error *error) {
    FaceOptions options = {.size = DEFAULT_FONT_SIZE};
    return font_open_system(library, "sans", false, false, &options, &(FontCompanions){0}, error);
}

Font *font_at_size(Font *font, float size, Error *error) {
    return font_of_chain(font->chain, size, error);
}

Font *font_retain(Font *font) {
    font->references++;
    return font;
}

/* NOLINTNEXTLINE(misc-no-recursion): each variant adds bold or italic, so there are at most two levels */
void font_release(Font *font) {
    if (!font || --font->references)
        return;
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        font_release(font->variants[i]);
    chain_release(font->chain);
    free(font);
}

size_t font_take_new_bytes(Font *font) {
    Source *own = font->chain->members.items[0].face.source;
    size_t bytes = own->new_bytes;
    own->new_bytes = 0;
    return bytes;
}

Font *font_variant(Font *font, bool bold, bool italic, Error *error) {
    if (!bold && !italic)
        return font;
    Font **variant = &font->variants[variant_index(bold, italic)];
    if (LIKELY(*variant))
        return *variant;
    Chain *chain = chain_variant(font->chain, bold, italic, error);
    if (chain == font->chain)
        return font;
    return *variant = chain ? font_of_chain(chain, font->size, error) : NULL;
}

Source *font_source_for(Font *font, const uint32_t *codepoints, size_t count, hb_language_t language,
                        Error *error) {
    Source *source = chain_source_for(font->chain, (Cluster){codepoints, count}, language, error);
    return source ? source_at_size(source, font->size, error) : NULL;
}
