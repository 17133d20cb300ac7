/* The keys that the stamps of texts are cached under. */
#pragma once

#include "render/text/text_job.h"

/* The head of a stamp's key starts with this; its kind says what follows. */
typedef struct {
    uint64_t serial; /* of a font, a Text or a source */
    uint64_t scale_and_kind;
} KeyStart;

/* Made of whole words, which is how it is hashed. */
ALWAYS_INLINE KeyStart key_start(uint64_t serial, float scale, uint32_t kind) {
    return (KeyStart){serial, (uint64_t)float_bits(scale) << 32 | kind};
}

enum {
    KEYED_EXACT = 1 << 0,
    KEYED_STYLED = 1 << 1,
    KEYED_INKED = 1 << 2,
    KEYED_WINDOWED = 1 << 3,
    KEYED_COMPOSITE = 1 << 4,
    KEYED_GLYPH = 1 << 5,
    KEYED_REVEALED = 1 << 6,
    KEYED_SPAN_SHIFT = 7, /* the number of spans, which tells where the text's bytes start */
};

enum { KEY_START_WORDS = 2, MOST_INK_WORDS = MAX_OUTLINES + 2 };

/* All of an ink that changes a stamp's quads. The first word tells which others follow. `layers` are the
 * ink's. */
ALWAYS_INLINE uint64_t *add_ink_shape(uint64_t *end, const Ink *ink, uint32_t layers) {
    uint32_t gradient = ink->given & INK_GRADIENT ? 1 + ink->gradient_horizontal : 0;
    uint32_t flags =
        layers | ink->outline_count << 8 | ink->underline << 16 | ink->strike << 17 | gradient << 18;
    *end++ = (uint64_t)flags << 32 | float_bits(ink->outlines[0].width);
    for (int i = 1; i < ink->outline_count; i++)
        *end++ = float_bits(ink->outlines[i].width);
    if (layers & (LAYER_BIT(LAYER_SHADOW) | LAYER_BIT(LAYER_GLOW))) {
        *end++ = float_pair(ink->shadow.x, ink->shadow.y);
        *end++ = float_pair(ink->shadow.blur, ink->glow.radius);
    }
    return end;
}

/* `words` start with room for `first`. */
ALWAYS_INLINE CacheKey key_of(uint64_t *words, const uint64_t *end, KeyStart first, const void *body,
                              size_t body_size) {
    words[0] = first.serial;
    words[1] = first.scale_and_kind;
    return cache_key(words, (size_t)(end - words) * sizeof *words, body, body_size);
}

typedef struct {
    uint64_t
        words[KEY_START_WORDS + MOST_INK_WORDS + (sizeof(LayoutStyle) + sizeof(Rect) + sizeof(Ink)) / 8 + 3];
} TextKeyHead;

/* The key points into `head`. */
CacheKey text_key(const TextJob *job, TextKeyHead *head);

typedef struct {
    uint64_t words[KEY_START_WORDS + MOST_INK_WORDS];
} LabelHead;

/* What text_key gives for a label that is placed plainly. `ink` is NULL if it has only a colour. */
ALWAYS_INLINE CacheKey label_key(LabelHead *head, const Font *font, float scale, const Ink *ink,
                                 uint32_t layers, const char *text, uint32_t length) {
    uint64_t *end = head->words + KEY_START_WORDS;
    return key_of(head->words, ink ? add_ink_shape(end, ink, layers) : end,
                  key_start(font->serial, scale, KEYED_EXACT | (ink ? KEYED_INKED : 0)), text, length);
}
