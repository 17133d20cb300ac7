#include "text/shape/piles.h"

#include "text/unicode/properties.h"
#include "text/unicode/utf8.h"

#include <math.h>

enum {
    MOST_REAL_MARKS = 4,   /* that are drawn above or below one another */
    MOST_REAL_STACKED = 10 /* consonants, in a script that writes them below one another */
};

static const float FARTHEST_MARK_EMS = 0.6f;

static bool is_virama(uint32_t c) {
    return hb_unicode_combining_class(hb_unicode_funcs_get_default(), c) == HB_UNICODE_COMBINING_CLASS_VIRAMA;
}

/* Tibetan has marks for its stacked consonants. In other scripts each of them follows a virama. */
static bool has_too_many_marks(const char *text, uint32_t at, uint32_t end) {
    bool follows_virama = false;
    for (int weight = 0; at < end;) {
        uint32_t c = utf8_next(text, &at, end);
        Properties properties = properties_of(c);
        if (properties.flags & CHARACTER_INVISIBLE)
            continue;
        if (properties.flags & CHARACTER_MARK)
            weight +=
                properties.script == HB_SCRIPT_TIBETAN || is_virama(c) ? MOST_REAL_MARKS : MOST_REAL_STACKED;
        else if (!follows_virama)
            weight = 0;
        if (weight > MOST_REAL_MARKS * MOST_REAL_STACKED)
            return true;
        follows_virama = is_virama(c);
    }
    return false;
}

/* Where the glyph stands toward the foot of its letter, from the origin of the glyph before it that advances.
 */
static float depth_of(const Glyph *glyph, const Glyph *base, bool is_vertical) {
    return is_vertical ? glyph->x + base->advance - base->x : glyph->y - base->y;
}

static void hide_far_marks(Glyph *first, const Glyph *end, float em, bool is_vertical) {
    const Glyph floor = {0}, *base = &floor;
    for (Glyph *glyph = first; glyph < end; glyph++) {
        if (glyph->advance != 0)
            base = glyph;
        else if (fabsf(depth_of(glyph, base, is_vertical)) > FARTHEST_MARK_EMS * em)
            glyph->id |= GLYPH_HIDDEN;
    }
}

void hide_tall_piles(Glyph *glyphs, size_t count, const char *text, uint32_t end, float em,
                     bool is_vertical) {
    for (size_t first = 0, next; first < count; first = next) {
        /* Marks pile up across an invisible character, although that starts a cluster. */
        for (next = first + 1; next < count; next++)
            if (glyphs[next].cluster != glyphs[next - 1].cluster && glyphs[next].advance != 0)
                break;
        if (next - first > MOST_REAL_MARKS &&
            has_too_many_marks(text, glyphs[first].cluster, next < count ? glyphs[next].cluster : end))
            hide_far_marks(glyphs + first, glyphs + next, em, is_vertical);
    }
}
