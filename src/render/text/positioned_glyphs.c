#include "render/text/positioned_glyphs.h"

#define FARTHEST_PEN 16000.0f

PenScale pen_scale_for(const Source *source, float size, float scale) {
    float unit = size / (float)source->units_per_em;
    return (PenScale){unit, stepper_for(0, scale, phases_for(source, size * scale, true)),
                      (int32_t)min_float(FARTHEST_PEN / (unit * scale), 1 << 30)};
}

static inline uint64_t copy_word(uint8_t *to, const char *from, size_t at, size_t size) {
    uint64_t word = 0;
    memcpy(&word, from + at, size);
    memcpy(to + at, &word, size);
    return word;
}

/* False if the text is not ASCII. */
static inline bool copy_ascii(uint8_t *to, const char *text, size_t length) {
    uint64_t bits = 0;
    if (length >= 8) {
        for (; length > 32; length -= 16, text += 16, to += 16)
            bits |= copy_word(to, text, 0, 8) | copy_word(to, text, 8, 8);
        size_t step = second_word_at(length);
        bits |= copy_word(to, text, 0, 8) | copy_word(to, text, step, 8) |
                copy_word(to, text, length - 8 - step, 8) | copy_word(to, text, length - 8, 8);
    } else if (length >= 4) {
        bits = copy_word(to, text, 0, 4) | copy_word(to, text, length - 4, 4);
    } else {
        bits = copy_word(to, text, 0, 1) | copy_word(to, text, length / 2, 1) |
               copy_word(to, text, length - 1, 1);
    }
    return !(bits & 0x8080808080808080u);
}

/* Places the first `count` codes. Returns that many, or else how many have known advances between them. */
static inline uint32_t place(PositionedGlyphs *glyphs, uint32_t count, const Codes *codes, PenScale pen_scale,
                             int32_t *width) {
    memset(glyphs->codes + count, END_CODE, sizeof(uint64_t));
    int32_t pen = 0;
    for (size_t four = 0, at = 0; at < count; four++, at += LANES) {
        int32_t pens[LANES];
        UNROLLED for (int i = 0; i < LANES; i++) {
            int32_t advance = codes->advances[code_pair_at(glyphs->codes + at + i)];
            if (UNLIKELY(!advance))
                return (uint32_t)at;
            pens[i] = pen;
            pen += advance;
        }
        FourFloats xs = __builtin_convertvector((FourInts){pens[0], pens[1], pens[2], pens[3]}, FourFloats);
        FourInts positions = phased_positions(pen_scale.stepper, xs * pen_scale.unit);
        glyphs->texels.fours[four] = positions >> PHASE_BITS;
        glyphs->rows.fours[four] = (positions & (PHASES - 1)) * CODE_COUNT;
    }
    *width = pen;
    return count;
}

static NEVER_INLINE bool encode_and_place(PositionedGlyphs *glyphs, const Codes *codes,
                                          const PenScale *pen_scale, const char *text, uint32_t known,
                                          uint32_t length) {
    int32_t width = 0;
    uint32_t count = glyphs->count = shortcut_encode(codes, text, known, length, glyphs->codes);
    return count && place(glyphs, count, codes, *pen_scale, &width) == count &&
           width <= pen_scale->farthest_pen;
}

/* An ASCII character is its own code, unless it is part of a ligature. */
bool position_glyphs(PositionedGlyphs *glyphs, const Codes *codes, const PenScale *pen_scale,
                     const char *text, uint32_t length) {
    int32_t width = 0;
    uint32_t known = LIKELY(copy_ascii(glyphs->codes, text, length))
                         ? place(glyphs, length, codes, *pen_scale, &width)
                         : 0;
    if (UNLIKELY(known < length))
        return encode_and_place(glyphs, codes, pen_scale, text, known, length);
    glyphs->count = length;
    return width <= pen_scale->farthest_pen;
}
