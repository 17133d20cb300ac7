/* Strikes: the glyphs of one source at one pixel size with one effect, each rasterised on first use. */
#pragma once

#include "font/source.h"
#include "render/atlas/atlas.h"

enum { PHASES = 4, PHASE_BITS = 2, CHUNK_GLYPHS = 16 };

/* Above a slot's flags. A slot with neither has not been rasterised. */
enum {
    SLOT_SINGLE = 1 << 8, /* the slot is the glyph's one quad, which has no width if the glyph is blank */
    SLOT_TILED = 1 << 9,  /* `width` quads from `place` in the strike's tiles */
};

typedef struct {
    uint64_t source_serial;
    float size, outline, blur;
    uint16_t hinted, silhouette;
} StrikeKey;

typedef struct {
    StrikeKey key;
    uint32_t glyph_count;
    Quad **chunks; /* of CHUNK_GLYPHS * PHASES slots; never NULL, so that a look-up has one test */
    Quads tiles;
    size_t size;
} Strike;

typedef struct {
    Strike *recent[64];
    Map by_hash; /* to an index into `all` */
    Vec(Strike *) all;
    size_t size;
    uint32_t generation; /* of the atlas, when the slots were last checked */
} Strikes;

Strike *strikes_find_or_add(Strikes *strikes, const StrikeKey *key, uint64_t hash, const Source *source,
                            Error *error);

/* The strike lasts until strikes_trim. */
static inline Strike *strikes_find(Strikes *strikes, const StrikeKey *key, const Source *source,
                                   Error *error) {
    /* The key's own words, put together field by field: loading them from a key that was just built stalls.
     */
    uint64_t words[] = {key->source_serial, float_pair(key->size, key->outline),
                        float_bits(key->blur) | (uint64_t)key->hinted << 32 |
                            (uint64_t)key->silhouette << 48};
    uint64_t hash = hash_word(stir_word(stir_word(0, words[0]), words[1]), words[2]) >> 1;
    Strike *strike = strikes->recent[hash % COUNT_OF(strikes->recent)];
    if (LIKELY(strike && same_words(&strike->key, words, sizeof words)))
        return strike;
    return strikes_find_or_add(strikes, key, hash, source, error);
}

/* `glyph` is below the strike's `glyph_count`. */
static inline const Quad *strike_slot(Quad *const *chunks, uint32_t glyph, uint32_t phase) {
    return &chunks[glyph / CHUNK_GLYPHS][glyph % CHUNK_GLYPHS * PHASES + phase];
}

/* Appends the glyph's quads, about its origin, to `quads`, which must be among the atlas's pending ones. */
bool strike_add_glyph(Strikes *strikes, Strike *strike, Atlas *atlas, Source *source, uint32_t glyph,
                      uint32_t phase, Quads *quads, Error *error);

/* Forgets the glyphs on pages that have been emptied. Must follow any atlas_add made elsewhere. */
void strikes_follow_atlas(Strikes *strikes, const Atlas *atlas);

/* Frees the tables once they have grown large; the glyphs in use are then rasterised again. */
void strikes_trim(Strikes *strikes);
void strikes_free(Strikes *strikes);
