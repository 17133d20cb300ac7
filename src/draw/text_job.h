/* One text on its way into the draw list; shared by the two ways of getting it there. */
#pragma once

#include "draw/lettering.h"
#include "draw/press.h"
#include "draw/text.h"

/* Past this em, in texels, glyphs are drawn as triangles. */
#define LARGEST_BITMAP_EM 400.0f

typedef struct {
    Renderer *renderer;
    const TextRequest *request;
    Transform transform; /* from the layout to device pixels */
    Placement placement;
    Colors colors;
    InkTraits traits;
    Lettering lettering;
    bool is_kept; /* its stamp is worth caching */
    Error *error;
} TextJob;

/* The head of a stamp's key starts with this; its kind says what follows. */
typedef struct {
    uint64_t serial; /* of a font, a Text or a source */
    uint64_t scale_and_kind;
} StampHead;

/* Made of whole words, which is how it is hashed. */
ALWAYS_INLINE StampHead stamp_head(uint64_t serial, float scale, uint32_t kind) {
    return (StampHead){serial, (uint64_t)float_bits(scale) << 32 | kind};
}

enum {
    STAMP_EXACT = 1 << 0,
    STAMP_STYLED = 1 << 1,
    STAMP_INKED = 1 << 2,
    STAMP_WINDOWED = 1 << 3,
    STAMP_COMPOSITE = 1 << 4,
    STAMP_GLYPH = 1 << 5,
    STAMP_SPAN_SHIFT = 6, /* the number of spans, which tells where the text's bytes start */
};

/* From this length, only the lines that show are drawn. */
enum { LONG_TEXT_BYTES = 1024 };

/* How far from its line's box a glyph of this size, or its effects, may reach. */
static inline float ink_margin(float size, float effects) {
    return 2 * size + effects;
}

/* A string earns its place in the cache by being seen twice, so a counter's passing values cost no room. */
ALWAYS_INLINE bool was_seen_before(Renderer *renderer, const CacheKey *key) {
    uint16_t *sighting = &renderer->sightings[key->hash % COUNT_OF(renderer->sightings)];
    uint16_t mark = (uint16_t)(key->hash >> 16) | 1;
    bool was_seen = *sighting == mark;
    /* Taking turns, or two strings that share a place would keep each other out for good. */
    bool has_turn = !*sighting || (key->hash >> 16 ^ renderer->resources.frame) & 1;
    *sighting = was_seen ? 0 : has_turn ? mark : *sighting;
    return was_seen;
}

/* draw_text for a text that is laid out, and has no stamp under the key `missed`. Sightings of it are
 * the caller's to note. */
bool draw_missed_text(Renderer *renderer, float x, float y, const TextRequest *request, const Layout *layout,
                      const CacheKey *missed, bool is_kept, Error *error);

/* Draws glyph by glyph, each with a transform and a scale of its own: for animation, perspective and
 * vector glyphs. The job's lettering is complete. */
bool draw_loose_glyphs(TextJob *job);
