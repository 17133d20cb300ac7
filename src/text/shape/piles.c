#include "text/shape/piles.h"

#include "text/unicode/properties.h"
#include "text/unicode/utf8.h"

#include <math.h>

enum {
    MOST_REAL_MARKS = 4,    /* that are drawn above or below one another */
    MOST_TIBETAN_MARKS = 10 /* since its stacked consonants are marks too */
};

static const float FARTHEST_MARK_EMS = 0.6f;

static bool has_too_many_marks(const char *text, uint32_t at, uint32_t end) {
    for (int row = 0; at < end;) {
        Properties properties = properties_of(utf8_next(text, &at, end));
        if (properties.flags & CHARACTER_INVISIBLE)
            continue;
        /* Tibetan's own marks count for less. */
        int weight = properties.script == HB_SCRIPT_TIBETAN ? MOST_REAL_MARKS : MOST_TIBETAN_MARKS;
        row = properties.flags & CHARACTER_MARK ? row + weight : 0;
        if (row > MOST_REAL_MARKS * MOST_TIBETAN_MARKS)
            return true;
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
        for (next = first + 1; next < count && glyphs[next].cluster == glyphs[first].cluster;)
            next++;
        if (next - first > MOST_REAL_MARKS &&
            has_too_many_marks(text, glyphs[first].cluster, next < count ? glyphs[next].cluster : end))
            hide_far_marks(glyphs + first, glyphs + next, em, is_vertical);
    }
}
