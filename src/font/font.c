#include "font/font.h"

#include "base/cache.h"
#include "base/map.h"
#include "base/serial.h"
#include "font/synthetic.h"
#include "font/system/system.h"

enum { CHOICE_CACHE_BYTES = 4 << 20, MAX_KNOWN_CHARACTERS = 1 << 16 };

struct FontLibrary {
    FaceStore *faces;
    SystemFonts *system;
    Cache choices; /* from a chain, a language and a cluster to a source */
    int references;
};

/* One source of a chain, with what it takes to make its bold and italic. */
typedef struct {
    Source *source;
    Source *plain; /* `source`, before anything was synthesised */
    SystemStyle style;
} Link;

typedef struct Chain {
    FontLibrary *library;
    Vec(Link) links; /* the font's own comes first */
    bool uses_system;
    Map draws_itself; /* by code point */
    struct Chain *variants[3];
    uint64_t serial;
    int references;
} Chain;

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

static Chain *chain_create(FontLibrary *library, bool uses_system, Error *error) {
    Chain *chain = allocate(1, sizeof *chain, error);
    if (!chain)
        return NULL;
    *chain =
        (Chain){.library = library, .uses_system = uses_system, .serial = serial_next(), .references = 1};
    library->references++;
    return chain;
}

static void link_release(const Link *link) {
    source_release(link->source);
    source_release(link->plain);
}

/* NOLINTNEXTLINE(misc-no-recursion): a variant adds bold or italic, so there are at most two levels of them
 */
static void chain_release(Chain *chain) {
    if (!chain || --chain->references)
        return;
    for (size_t i = 0; i < COUNT_OF(chain->variants); i++)
        chain_release(chain->variants[i]);
    for (size_t i = 0; i < chain->links.count; i++)
        link_release(&chain->links.items[i]);
    vec_free(&chain->links);
    map_free(&chain->draws_itself);
    font_library_release(chain->library);
    free(chain);
}

/* Takes references of its own. */
static bool chain_add(Chain *chain, const Link *link, Error *error) {
    for (size_t i = 0; i < chain->links.count; i++)
        if (chain->links.items[i].source == link->source)
            return true;
    if (chain->links.count > MAX_FALLBACKS)
        return FAIL(error, "'fallback' leads to more than the limit of %d fonts", MAX_FALLBACKS);
    if (!vec_push(&chain->links, error, *link))
        return false;
    source_retain(link->source);
    source_retain(link->plain);
    return true;
}

static Font *font_of_chain(Chain *chain, float size, Error *error) {
    Font *font = allocate(1, sizeof *font, error);
    if (!font)
        return NULL;
    *font = (Font){chain->links.items[0].source, size, serial_next(), 1, chain, {0}};
    chain->references++;
    return font;
}

static Font *font_of_link(FontLibrary *library, const Link *own, float size, Fallbacks fallbacks,
                          Error *error) {
    Chain *chain = chain_create(library, !fallbacks.no_system, error);
    bool ok = chain && chain_add(chain, own, error);
    for (size_t i = 0; i < fallbacks.count; i++) {
        const Chain *other = fallbacks.fonts[i]->chain;
        for (size_t link = 0; ok && link < other->links.count; link++)
            ok = chain_add(chain, &other->links.items[link], error);
    }
    if (size <= 0)
        size = own->source->native_size > 0 ? own->source->native_size : DEFAULT_FONT_SIZE;
    Font *font = ok ? font_of_chain(chain, size, error) : NULL;
    chain_release(chain);
    return font;
}

Font *font_create(FontLibrary *library, Source *source, float size, Fallbacks fallbacks, Error *error) {
    return font_of_link(library, &(Link){.source = source, .plain = source}, size, fallbacks, error);
}

Font *font_open_system(FontLibrary *library, const char *family, bool bold, bool italic,
                       const FaceOptions *options, Fallbacks fallbacks, Error *error) {
    Link link = {.style = {.bold = bold, .italic = italic}};
    if (!*family || strlen(family) >= sizeof link.style.family)
        return FAIL_NULL(error, "'family' must be a name of 1 to %zu bytes", sizeof link.style.family - 1);
    memcpy(link.style.family, family, strlen(family) + 1);
    link.source = system_open(library->system, &link.style, *options, &link.plain, error);
    Font *font = link.source ? font_of_link(library, &link, options->size, fallbacks, error) : NULL;
    link_release(&link);
    return font;
}

Font *font_open_default(FontLibrary *library, Error *error) {
    FaceOptions options = {.size = DEFAULT_FONT_SIZE};
    return font_open_system(library, "sans", false, false, &options, (Fallbacks){0}, error);
}

Font *font_at_size(Font *font, float size, Error *error) {
    return font_of_chain(font->chain, size, error);
}

Font *font_retain(Font *font) {
    font->references++;
    return font;
}

/* NOLINTNEXTLINE(misc-no-recursion): as for chain_release */
void font_release(Font *font) {
    if (!font || --font->references)
        return;
    for (size_t i = 0; i < COUNT_OF(font->variants); i++)
        font_release(font->variants[i]);
    chain_release(font->chain);
    free(font);
}

/* A variable font has a real bold along its weight axis. */
static Source *restyle(Source *plain, bool bold, bool italic, Error *error) {
    Source *bolder = NULL;
    if (bold && !face_open_bolder(plain, &bolder, error))
        return NULL;
    Source *source = synthetic_create(bolder ? bolder : plain, bold && !bolder, italic, error);
    source_release(bolder);
    return source;
}

static bool chain_add_variant(Chain *chain, const Link *from, bool bold, bool italic, Error *error) {
    Link link = {.style = from->style};
    link.style.bold |= bold;
    link.style.italic |= italic;
    const FaceOptions *options = face_options(from->plain);
    /* Variations belong to one file, and would not carry over to the family's other faces. */
    if (*link.style.family && !options->variations.count) {
        link.source = system_open(chain->library->system, &link.style, *options, &link.plain, error);
    } else {
        link.plain = source_retain(from->plain);
        bool is_bold = from->style.bold && from->source == from->plain,
             is_italic = face_is_italic(link.plain);
        link.source =
            restyle(link.plain, link.style.bold && !is_bold, link.style.italic && !is_italic, error);
    }
    bool ok = link.source && chain_add(chain, &link, error);
    link_release(&link);
    return ok;
}

static Chain *create_variant(const Chain *chain, bool bold, bool italic, Error *error) {
    Chain *variant = chain_create(chain->library, chain->uses_system, error);
    /* A chain always has its own source as its first link. */
    for (size_t i = 0; variant && (i == 0 || i < chain->links.count); i++)
        if (!chain_add_variant(variant, &chain->links.items[i], bold, italic, error)) {
            chain_release(variant);
            return NULL;
        }
    return variant;
}

Font *font_variant(Font *font, bool bold, bool italic, Error *error) {
    Chain *chain = font->chain;
    bold &= !chain->links.items[0].style.bold;
    italic &= !chain->links.items[0].style.italic;
    if (!bold && !italic)
        return font;
    int index = bold + 2 * italic - 1;
    if (!chain->variants[index])
        chain->variants[index] = create_variant(chain, bold, italic, error);
    if (!font->variants[index] && chain->variants[index])
        font->variants[index] = font_of_chain(chain->variants[index], font->size, error);
    return font->variants[index];
}

static NEVER_INLINE bool learn_character(Font *font, uint32_t codepoint) {
    Cluster cluster = {&codepoint, 1};
    bool draws = source_meets(font->source, cluster, cluster_needs(cluster)[0]);
    Map *known = &font->chain->draws_itself;
    if (known->count >= MAX_KNOWN_CHARACTERS)
        map_clear(known);
    map_put(known, codepoint, draws, &(Error){0}); /* without memory it is only slower */
    return draws;
}

/* Whether a cluster of just this character takes the font's own source, in every language. */
static bool font_draws_itself(Font *font, uint32_t codepoint) {
    const uint64_t *known = map_find(&font->chain->draws_itself, codepoint);
    return LIKELY(known) ? *known : learn_character(font, codepoint);
}

static Source *choose_source(const Chain *chain, Cluster cluster, hb_language_t language, Error *error) {
    const Link *own = &chain->links.items[0];
    const FaceOptions *options = face_options(own->plain);
    SystemStyle style = own->style;
    style.hinting = options ? options->hinting : HINTING_LIGHT;
    style.aliased = options && options->aliased;
    for (const Need *need = cluster_needs(cluster);; need++) {
        for (size_t i = 0; i < chain->links.count; i++) {
            bool suits;
            if (!source_suits(chain->links.items[i].source, cluster, *need, &suits, error))
                return NULL;
            if (suits)
                return chain->links.items[i].source;
        }
        Source *found = NULL;
        if (chain->uses_system &&
            !system_find(chain->library->system, &style, language, cluster, *need, &found, error))
            return NULL;
        if (found || *need == NEED_BASE)
            return found ? found : own->source;
    }
}

Source *font_source_for(Font *font, const uint32_t *codepoints, size_t count, hb_language_t language,
                        Error *error) {
    if (!count || (count == 1 && font_draws_itself(font, codepoints[0])))
        return font->source;
    const Chain *chain = font->chain;
    Cluster cluster = {codepoints, count < MAX_CLUSTER_LENGTH ? count : MAX_CLUSTER_LENGTH};
    const uint64_t head[] = {chain->serial, (uintptr_t)language};
    CacheKey key = cache_key(head, sizeof head, codepoints, cluster.count * sizeof *codepoints);
    Source **choice = cache_find(&chain->library->choices, &key);
    if (LIKELY(choice))
        return *choice;
    Source *source = choose_source(chain, cluster, language, error);
    if (source && (choice = cache_insert(&chain->library->choices, &key, sizeof(Source *))))
        *choice = source;
    return source;
}
