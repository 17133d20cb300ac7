#include "text/layout/label_phrases.h"

#include "base/hash.h"
#include "text/unicode/properties.h"
#include "text/unicode/utf8.h"

#define HIGH_BITS 0x8080808080808080u

/* Passes over ASCII, or with `past_ascii` over all other bytes. */
static inline uint32_t skip_bytes(const uint8_t *text, uint32_t at, uint32_t end, bool past_ascii) {
    for (; at + 8 <= end; at += 8) {
        uint64_t others = (load_word(text + at) ^ (past_ascii ? HIGH_BITS : 0)) & HIGH_BITS;
        if (others)
            return at + (uint32_t)__builtin_ctzll(others) / 8;
    }
    while (at < end && text[at] >> 7 == past_ascii)
        at++;
    return at;
}

Phrase next_phrase(const char *text, uint32_t at, uint32_t end) {
    const uint8_t *bytes = (const uint8_t *)text;
    at = skip_bytes(bytes, at, end, false);
    Phrase phrase = {at, at};
    while (at < end && bytes[at] >> 7) {
        at = phrase.end = skip_bytes(bytes, at, end, true);
        while (at < end && bytes[at] == ' ')
            at++;
    }
    return phrase;
}

bool phrase_may_stand_alone(const char *text, Phrase phrase, Source *own) {
    const unsigned depends_on_neighbours = CHARACTER_REORDERS | CHARACTER_SHARED_PUNCTUATION;
    uint32_t character = utf8_at(text, phrase.start, phrase.end);
    Properties first = properties_of(character),
               last = properties_of(utf8_before(text, phrase.start, phrase.end));
    bool starts_cluster = properties_start_cluster(first) || first.grapheme == U_GCB_REGIONAL_INDICATOR;
    return starts_cluster && !(first.flags & CHARACTER_INVISIBLE) && last.grapheme != U_GCB_PREPEND &&
           !((first.flags | last.flags) & depends_on_neighbours) &&
           (first.flags & CHARACTER_PICTOGRAPH || !source_has(own, character));
}

bool phrase_stands_alone(const Layout *layout, Source *own) {
    return layout->line_count == 1 && layout->run_count && !layout->has_levels &&
           layout->runs[0].source != own && layout->runs[layout->run_count - 1].source != own;
}
