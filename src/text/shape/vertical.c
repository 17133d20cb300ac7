#include "text/shape/vertical.h"

#include "text/unicode/language.h"
#include "text/unicode/utf8.h"

enum { MOST_COMBINED_DIGITS = 2 };

static UVerticalOrientation orientation_property(uint32_t codepoint) {
    return u_getIntPropertyValue((UChar32)codepoint, UCHAR_VERTICAL_ORIENTATION);
}

bool vertical_orientation(uint32_t codepoint, Orientation *orientation, Error *error) {
    UVerticalOrientation property = orientation_property(codepoint);
    *orientation = property == U_VO_ROTATED               ? TURNED
                   : property == U_VO_TRANSFORMED_ROTATED ? UPRIGHT_IF_IT_HAS_A_FORM
                                                          : UPRIGHT;
    /* Without its data, ICU says that every character is turned. */
    return *orientation != TURNED || orientation_property(FIRST_IDEOGRAPH) == U_VO_UPRIGHT ||
           FAIL(error, "could not orient the text: out of memory, or ICU has no data");
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Whether the nearest character on that side, past one space or separator, is a turned letter or digit. */
static bool touches_turned_text(const RunText *run, uint32_t at, bool forward) {
    for (int i = 0; i < 2 && at != (forward ? run->context_end : run->context_start); i++) {
        uint32_t c = forward ? utf8_next(run->text, &at, run->context_end)
                             : utf8_previous(run->text, run->context_start, &at);
        if (c >= 0x80 || u_isalnum((UChar32)c))
            return u_isalnum((UChar32)c) && orientation_property(c) == U_VO_ROTATED;
    }
    return false;
}

uint32_t vertical_number_end(const RunText *run) {
    uint32_t end = run->start;
    while (end < run->end && end - run->start < MOST_COMBINED_DIGITS && is_digit(run->text[end]))
        end++;
    bool has_mark = end < run->context_end &&
                    properties_of(utf8_at(run->text, end, run->context_end)).grapheme == U_GCB_EXTEND;
    return end == run->start || has_mark || touches_turned_text(run, run->start, false) ||
                   touches_turned_text(run, end, true)
               ? run->start
               : end;
}

void vertical_combine(Glyph *glyphs, size_t count, const Source *source) {
    float em = (float)source->units_per_em, pen = 0;
    for (size_t i = 0; i < count; i++)
        pen -= glyphs[i].advance / 2;
    /* They are one cluster, so that letter spacing does not part them. */
    for (size_t i = 0; i < count; i++) {
        Glyph across = glyphs[i];
        glyphs[i] = (Glyph){.id = across.id,
                            .x = (1 + source->metrics.cap_height) / 2 * em + across.y,
                            .advance = i + 1 == count ? em : 0,
                            .cluster = glyphs[0].cluster,
                            .y = -(pen + across.x)};
        pen += across.advance;
    }
}
