/* Which source draws each cluster of a text. */
#pragma once

#include "font/coverage.h"
#include "text/shape/job.h"

enum { FONT_CHOICE_BITS = 12, MOST_PACKED_CODEPOINTS = 3 };

/* A recent answer of font_source_for. Serial numbers are never used again, so none goes stale. */
typedef struct {
    uint64_t font_serial, cluster;
    hb_language_t language;
    Source *source;
} FontChoice;

/* 1 << FONT_CHOICE_BITS of them. Each cluster has one place, where it replaces what was there. */
FontChoice *font_choices_create(Error *error);

/* The source for a cluster in the item's font and language, before its size is applied. NULL on an error. */
static inline Source *font_choice_for(FontChoice *choices, const Item *item, Cluster cluster, Error *error) {
    const int codepoint_bits = 21;
    if (UNLIKELY(cluster.count > MOST_PACKED_CODEPOINTS))
        return font_source_for(item->font, cluster.codepoints, cluster.count, item->language, error);
    uint64_t packed = cluster.codepoints[0], serial = item->font->serial;
    for (size_t i = 1; i < cluster.count; i++)
        packed = packed << codepoint_bits | cluster.codepoints[i];
    FontChoice *choice = &choices[(packed + (serial << 17)) * 0x9E3779B97F4A7C15u >> (64 - FONT_CHOICE_BITS)];
    if (LIKELY(choice->cluster == packed && choice->font_serial == serial &&
               choice->language == item->language))
        return choice->source;
    Source *source = font_source_for(item->font, cluster.codepoints, cluster.count, item->language, error);
    if (source)
        *choice = (FontChoice){serial, packed, item->language, source};
    return source;
}

/* Quotes, dashes and ellipses have other forms in East Asian fonts. For such a character, this replaces
 * `*source` by the one that draws the language's own letters, if that has it. */
bool font_choice_for_punctuation(FontChoice *choices, const Item *item, uint32_t codepoint, bool is_vertical,
                                 Source **source, Error *error);
