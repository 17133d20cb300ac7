#include "font/chain.h"

#include "base/serial.h"
#include "font/synthetic.h"

#include <string.h>

/* NOLINTNEXTLINE(misc-no-recursion): each variant adds bold or italic, so there are at most two levels */
void chain_release(Chain *chain) {
    if (!chain || --chain->references)
        return;
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        chain_release(chain->variants[i]);
    for (size_t i = 0; i < chain->candidates.count; i++)
        source_release(chain->candidates.items[i].source);
    for (size_t i = 0; i < chain->members.count; i++) {
        source_release(chain->members.items[i].face.source);
        for (size_t variant = 0; variant < VARIANT_COUNT; variant++)
            source_release(chain->members.items[i].family[variant]);
    }
    vec_free(&chain->candidates);
    vec_free(&chain->members);
    font_library_release(chain->library);
    free(chain);
}

static bool add_candidate(Chain *chain, NearestFace face, const LikelyTag *language, Error *error) {
    Source *source = source_restyle(face.source, face.lacks_bold, face.lacks_italic, error);
    if (source && vec_push(&chain->candidates, error, (Candidate){source, *language}))
        return true;
    source_release(source);
    return false;
}

/* The nearest of the faces that the script gave for the family; its source is NULL if none helps. */
static NearestFace family_face(const Member *member) {
    bool bold = member->face.lacks_bold, italic = member->face.lacks_italic;
    if (bold && italic && member->family[variant_index(true, true)])
        return (NearestFace){member->family[variant_index(true, true)], false, false};
    /* A real italic made bold looks better than a slanted bold. */
    if (italic && member->family[variant_index(false, true)])
        return (NearestFace){member->family[variant_index(false, true)], bold, false};
    return (NearestFace){bold ? member->family[variant_index(true, false)] : NULL, false, italic};
}

static bool members_equal(const Member *a, const Member *b) {
    return a->face.source == b->face.source && a->face.lacks_bold == b->face.lacks_bold &&
           a->face.lacks_italic == b->face.lacks_italic &&
           memcmp(&a->language, &b->language, sizeof a->language) == 0;
}

/* The regular face comes after the family's own bold or italic, which may have fewer characters. */
static bool add_member(Chain *chain, const Member *member, Error *error) {
    for (size_t i = 0; i < chain->members.count; i++)
        if (members_equal(&chain->members.items[i], member))
            return true;
    if (chain->members.count > MAX_FALLBACKS)
        return FAIL(error, "'fallback' leads to more than the limit of %d fonts", MAX_FALLBACKS);
    if (!vec_push(&chain->members, error, *member))
        return false;
    source_retain(member->face.source);
    for (size_t variant = 0; variant < VARIANT_COUNT; variant++)
        if (member->family[variant])
            source_retain(member->family[variant]);
    chain->has_languages |= *member->language.language != 0;
    NearestFace shipped = family_face(member);
    return (!shipped.source || add_candidate(chain, shipped, &member->language, error)) &&
           add_candidate(chain, member->face, &member->language, error);
}

static Chain *create_empty(FontLibrary *library, bool uses_system, Error *error) {
    Chain *chain = allocate(1, sizeof *chain, error);
    if (chain)
        *chain = (Chain){.library = font_library_retain(library),
                         .uses_system = uses_system,
                         .serial = serial_next(),
                         .references = 1};
    return chain;
}

Chain *chain_create(FontLibrary *library, const Member *own, bool uses_system, Error *error) {
    Chain *chain = create_empty(library, uses_system, error);
    if (!chain || add_member(chain, own, error))
        return chain;
    chain_release(chain);
    return NULL;
}

bool chain_add_fallback(Chain *chain, const Chain *fallback, hb_language_t language, Error *error) {
    LikelyTag tag = likely_tag(language);
    for (size_t i = 0; i < fallback->members.count; i++) {
        Member member = fallback->members.items[i];
        if (!*member.language.language)
            member.language = tag;
        if (!add_member(chain, &member, error))
            return false;
    }
    return true;
}

static bool add_restyled(Chain *chain, Member member, bool bold, bool italic, Error *error) {
    member.face.lacks_bold |= bold && !member.style.bold;
    member.face.lacks_italic |= italic && !member.style.italic;
    member.style.bold |= bold;
    member.style.italic |= italic;
    const FaceOptions *options = face_options(member.face.source);
    /* Variations belong to one file, and would not carry over to the installed family's other faces. */
    if (!*member.style.family || options->variations.count)
        return add_member(chain, &member, error);
    if (!system_open(font_library_system(chain->library), &member.style, options, &member.face, error))
        return false;
    bool ok = add_member(chain, &member, error);
    source_release(member.face.source);
    return ok;
}

static Chain *create_variant(const Chain *chain, bool bold, bool italic, Error *error) {
    Chain *variant = create_empty(chain->library, chain->uses_system, error);
    for (size_t i = 0; variant && i < chain->members.count; i++)
        if (!add_restyled(variant, chain->members.items[i], bold, italic, error)) {
            chain_release(variant);
            return NULL;
        }
    return variant;
}

Chain *chain_variant(Chain *chain, bool bold, bool italic, Error *error) {
    bold &= !chain->members.items[0].style.bold;
    italic &= !chain->members.items[0].style.italic;
    if (!bold && !italic)
        return chain;
    Chain **variant = &chain->variants[variant_index(bold, italic)];
    return *variant ? *variant : (*variant = create_variant(chain, bold, italic, error));
}

/* The priorities of a chain's sources. The closer a listed language matches, the higher above
 * PRIORITY_ANY_LANGUAGE. */
enum {
    PRIORITY_OTHER_LANGUAGE = 1,
    PRIORITY_SYSTEM,
    PRIORITY_EMOJI_AS_TEXT,
    PRIORITY_ANY_LANGUAGE,
    PRIORITY_OWN = PRIORITY_ANY_LANGUAGE + BEST_LANGUAGE_MATCH + 1,
};

/* Its priority: the highest is tried first, and 0 never. */
static int priority_of(const Chain *chain, size_t place, Cluster cluster, Need need) {
    const Candidate *candidate = &chain->candidates.items[place];
    bool is_own = !place || (place == 1 && family_face(&chain->members.items[0]).source);
    if (is_own)
        return PRIORITY_OWN;
    if (candidate->source->only_emoji && need > NEED_EMOJI) /* its space is as wide as an emoji */
        return cluster.codepoints[0] == ' ' ? 0 : PRIORITY_EMOJI_AS_TEXT;
    if (!*candidate->language.language)
        return PRIORITY_ANY_LANGUAGE;
    int match = language_match(&candidate->language, &chain->last_tag);
    return match ? PRIORITY_ANY_LANGUAGE + match : PRIORITY_OTHER_LANGUAGE;
}

static bool find_in_system(const Chain *chain, Cluster cluster, Need need, hb_language_t language,
                           Source **found, Error *error) {
    const Member *own = &chain->members.items[0];
    const FaceOptions *options = face_options(own->face.source);
    FallbackRequest request = {&own->style, language, options ? options->hinting : HINTING_LIGHT,
                               options && options->aliased};
    return system_find(font_library_system(chain->library), &request, cluster, need, found, error);
}

/* Sets `found` to NULL if no source meets the need. */
static bool find_source(const Chain *chain, Cluster cluster, Need need, hb_language_t language,
                        Source **found, Error *error) {
    int best = 0;
    *found = NULL;
    for (size_t i = 0; i < chain->candidates.count; i++) {
        Source *source = chain->candidates.items[i].source;
        int priority = priority_of(chain, i, cluster, need);
        bool suits = false;
        if (priority > best && !source_suits(source, cluster, need, &suits, error))
            return false;
        if (suits)
            best = priority, *found = source;
    }
    Source *installed = NULL;
    if (best < PRIORITY_SYSTEM && chain->uses_system &&
        !find_in_system(chain, cluster, need, language, &installed, error))
        return false;
    *found = installed ? installed : *found;
    return true;
}

static Source *choose_source(Chain *chain, Cluster cluster, hb_language_t language, Error *error) {
    if (chain->has_languages && chain->last_language != language) {
        chain->last_language = language;
        chain->last_tag = likely_tag(language);
    }
    for (const Need *need = cluster_needs(cluster);; need++) {
        Source *found;
        if (!find_source(chain, cluster, *need, language, &found, error))
            return NULL;
        if (found || *need == NEED_BASE)
            return found ? found : chain_own_source(chain);
    }
}

Source *chain_source_for(Chain *chain, Cluster cluster, hb_language_t language, Error *error) {
    if (!cluster.count)
        return chain_own_source(chain);
    cluster.count = cluster.count < MAX_CLUSTER_LENGTH ? cluster.count : MAX_CLUSTER_LENGTH;
    Cache *choices = font_library_choices(chain->library);
    const uint64_t head[] = {chain->serial, (uintptr_t)language};
    CacheKey key =
        cache_key(head, sizeof head, cluster.codepoints, cluster.count * sizeof *cluster.codepoints);
    Source **choice = cache_find(choices, &key);
    if (LIKELY(choice))
        return *choice;
    Source *source = choose_source(chain, cluster, language, error);
    if (source && (choice = cache_insert(choices, &key, sizeof(Source *))))
        *choice = source;
    return source;
}
