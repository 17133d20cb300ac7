/* The keys that the stamps of texts are cached under. */
#pragma once

#include "draw/text_job.h"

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

/* All of an ink that changes a stamp's quads. */
typedef struct {
    float outlines[MAX_OUTLINES];
    float shadow_x, shadow_y, shadow_blur, glow_radius, reveal;
    uint8_t layers, underline, strike, gradient;
} InkShape;

typedef struct {
    uint8_t
        bytes[sizeof(StampHead) + sizeof(LayoutStyle) + sizeof(InkShape) + sizeof(Rect) + sizeof(Ink) + 24];
    size_t size;
} KeyHead;

/* The key points into `head`. */
CacheKey text_key(const TextJob *job, KeyHead *head);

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
