/* Which source draws each cluster of a text. */
#pragma once

#include "font/coverage.h"
#include "text/shape/job.h"

enum { FONT_CHOICE_COUNT = 8192 };

/* What a character is to the cutting of a paragraph. The first three start a cluster after any of the first
 * four. */
typedef enum {
    ROLE_PLAIN,
    ROLE_REORDERING,  /* plain, but it may make text run from right to left */
    ROLE_PUNCTUATION, /* its source depends on its neighbours */
    ROLE_SCRIPT_MARK, /* a mark of one script, which a source with its letter and itself can draw on that
                         letter */
    ROLE_OTHER,
} CharacterRole;

/* What is known of one character in a font and language. Serial numbers are never used again, so none goes
 * stale. */
typedef struct {
    uint64_t font_serial;
    hb_language_t language;
    Source *source; /* for the character alone, at no optical size; NULL for ROLE_OTHER */
    hb_script_t script;
    uint32_t codepoint : 24, role : 8;
} FontChoice;

/* FONT_CHOICE_COUNT of them. Each character has one place, where it replaces what was there. */
FontChoice *font_choices_create(Error *error);

const FontChoice *font_choice_learn(FontChoice *choice, const Item *item, uint32_t codepoint, Error *error);

/* In the item's font and language. The result lasts until the next call. NULL on an error. */
static inline const FontChoice *font_choice_of(FontChoice *choices, const Item *item, uint32_t codepoint,
                                               Error *error) {
    const uint64_t serial = item->font->serial, spread = 1031; /* keeps different fonts' alphabets apart */
    FontChoice *choice = &choices[(codepoint + serial * spread) % FONT_CHOICE_COUNT];
    return LIKELY(choice->codepoint == codepoint && choice->font_serial == serial &&
                  choice->language == item->language)
               ? choice
               : font_choice_learn(choice, item, codepoint, error);
}

/* The source for a cluster, before the item's size is applied. NULL on an error. */
Source *font_choice_for(FontChoice *choices, const Item *item, Cluster cluster, Error *error);

/* Quotes, dashes and ellipses have other forms in East Asian fonts. For such a character, this replaces
 * `*source` by the one that draws the language's own letters, if that has it. */
bool font_choice_for_punctuation(FontChoice *choices, const Item *item, uint32_t codepoint, bool is_vertical,
                                 Source **source, Error *error);
