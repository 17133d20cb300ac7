/* A font's faces at no particular size: its own, its fallbacks, and their bold and italic. */
#pragma once

#include "font/library.h"
#include "font/system/system.h"

/* Arrays of these hold the bold, the italic and the bold italic. */
enum { VARIANT_COUNT = 3 };

static inline int variant_index(bool bold, bool italic) {
    return bold + 2 * italic - 1;
}

/* One font that a chain was made from, with what it takes to make its bold and italic. */
typedef struct {
    NearestFace face;
    FamilyStyle style;
    Source *family[VARIANT_COUNT]; /* the faces that the script gave; any may be NULL */
    LikelyTag language;            /* zeroed if it is listed for every language */
} Member;

typedef struct {
    Source *source;
    LikelyTag language;
} Candidate;

typedef struct Chain {
    FontLibrary *library;
    Vec(Member) members;       /* the font's own comes first */
    Vec(Candidate) candidates; /* the members in their styles, in the same order */
    bool uses_system, has_languages;
    hb_language_t last_language; /* which `last_tag` is for */
    LikelyTag last_tag;
    struct Chain *variants[VARIANT_COUNT];
    uint64_t serial;
    int references;
} Chain;

/* The caller gets a reference. Takes references of its own to the member's sources. */
Chain *chain_create(FontLibrary *library, const Member *own, bool uses_system, Error *error);
/* Appends all of another chain's members, for one language or, with HB_LANGUAGE_INVALID, for any. */
bool chain_add_fallback(Chain *chain, const Chain *fallback, hb_language_t language, Error *error);
/* Takes NULL too. */
void chain_release(Chain *chain);

static inline Source *chain_own_source(const Chain *chain) {
    return chain->candidates.items[0].source;
}

/* `chain` owns the result, which is `chain` itself if it has that style already. */
Chain *chain_variant(Chain *chain, bool bold, bool italic, Error *error);

/* As font_source_for, at no particular size. */
Source *chain_source_for(Chain *chain, Cluster cluster, hb_language_t language, Error *error);
