/* The part of a cache key that stands for an ink. Colours are applied after the cache, so a key records only
 * whether each is transparent. A field of a new type does not compile until it has a function here. */
#pragma once

#include "base/hash.h"
#include "text/style.h"

/* The most words that ink_cache_key appends. */
#define PLUS_KEY_WORDS(key, type, ...)                                                                       \
    +(sizeof(type) + 7) / 8 /* NOLINT(bugprone-macro-parentheses): a term */
enum { INK_KEY_WORDS = 1 INK_KEYS(PLUS_KEY_WORDS, PLUS_KEY_WORDS) };

static inline uint64_t *append_float(uint64_t *end, const float *number) {
    *end = float_bits(*number);
    return end + 1;
}

static inline uint64_t *append_byte(uint64_t *end, const uint8_t *byte) {
    *end = *byte;
    return end + 1;
}

static inline uint64_t *append_color(uint64_t *end, const Color *color) {
    *end = color->a != 0;
    return end + 1;
}

static inline uint64_t colored_length(float length, Color color) {
    return (uint64_t)(color.a != 0) << 32 | float_bits(length);
}

/* Every outline that counts has a width. */
static inline uint64_t *append_outlines(uint64_t *end, const OutlineList *list) {
    for (int i = 0; i < MAX_OUTLINES && (*list)[i].width > 0; i++)
        *end++ = colored_length((*list)[i].width, (*list)[i].color);
    return end;
}

static inline uint64_t *append_shadow(uint64_t *end, const Shadow *shadow) {
    end[0] = float_pair(shadow->x, shadow->y);
    end[1] = colored_length(shadow->blur, shadow->color);
    return end + 2;
}

static inline uint64_t *append_glow(uint64_t *end, const Glow *glow) {
    *end = colored_length(glow->radius, glow->color);
    return end + 1;
}

/* Appends those of the given keys that are among `keys`, but for `color`, and returns the new end. With a
 * constant for `keys`, the code for the others is left out. */
ALWAYS_INLINE uint64_t *ink_cache_key(uint64_t *end, const Ink *ink, uint32_t keys) {
    keys &= ink->given & ~INK_BIT(color);
    *end++ = keys;
    // clang-format off
#define APPEND_FIELD(key, type, field, ...)                                                                  \
    if (keys & INK_BIT(key))                                                                                 \
        end = _Generic(&ink->field,                                                                          \
                       const Color *: append_color,                                                          \
                       const OutlineList *: append_outlines,                                                 \
                       const Shadow *: append_shadow,                                                        \
                       const Glow *: append_glow,                                                            \
                       const float *: append_float,                                                          \
                       const uint8_t *: append_byte)(end, &ink->field);
    // clang-format on
    INK_KEYS(APPEND_FIELD, APPEND_FIELD)
#undef APPEND_FIELD
    return end;
}
