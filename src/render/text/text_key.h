/* The key that a text's quads are cached under. */
#pragma once

#include "base/cache.h"
#include "text/ink_key.h"

#include <math.h>

/* All that the quads depend on. What a text lacks is zero. */
typedef struct {
    uint64_t serial; /* of a font, a Text or a source */
    float scale;
    bool exact;
    uint32_t merged_layers; /* whose overlapping glyphs are merged */
    const LayoutStyle *style;
    const Ink *ink;
    uint32_t ink_keys; /* all that the ink may have; a constant makes the key cheaper */
    bool is_composite; /* or may turn out to be, so the ink's colours are in the quads */
    const float *reveal;
    const Rect *cull;
    uint32_t span_count; /* tells where the text starts in the body */
    const void *body;
    size_t body_size;
} TextKeyParts;

typedef struct {
    uint64_t words[5 + INK_KEY_WORDS + (sizeof(LayoutStyle) + sizeof(Rect) + sizeof(Ink)) / 8];
} TextKeyHead;

static inline uint64_t *append_bytes(uint64_t *end, const void *part, size_t size) {
    end[(size - 1) / 8] = 0;
    memcpy(end, part, size);
    return end + (size + 7) / 8;
}

/* The key has no hash yet. It points into `head`, whose second word says which of the parts follow it. */
ALWAYS_INLINE CacheKey text_key(TextKeyHead *head, TextKeyParts parts) {
    bool has_effects = parts.ink_keys && parts.ink->given & ~INK_BIT(color);
    uint32_t present = (parts.exact ? 1 : 0) | (parts.style ? 2 : 0) | (has_effects ? 4 : 0) |
                       (parts.is_composite ? 8 : 0) | (parts.reveal ? 16 : 0) | (parts.cull ? 32 : 0) |
                       parts.merged_layers << 6;
    uint64_t *end = head->words;
    *end++ = parts.serial;
    *end++ = (uint64_t)float_bits(parts.scale) << 32 | present | (uint32_t) !!parts.span_count << 31;
    if (parts.span_count)
        *end++ = parts.span_count;
    if (parts.style)
        end = append_bytes(end, parts.style, sizeof *parts.style);
    if (parts.is_composite)
        end = append_bytes(end, parts.ink, sizeof *parts.ink);
    else if (has_effects)
        end = ink_cache_key(end, parts.ink, parts.ink_keys);
    if (parts.reveal)
        *end++ = float_bits(floorf(*parts.reveal));
    if (parts.cull)
        end = append_bytes(end, parts.cull, sizeof *parts.cull);
    return (CacheKey){head->words, parts.body, (uint32_t)((size_t)(end - head->words) * sizeof *end),
                      (uint32_t)parts.body_size, 0};
}
