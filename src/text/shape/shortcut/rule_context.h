/* Finds how far a font's rules may look, within and beyond a few characters whose surroundings are unknown.
 * It shapes nothing. When in doubt it says that a rule may look further. */
#pragma once

#include "text/shape/shortcut/rules.h"

enum { MAX_UNIT_GLYPHS = 28 };

typedef struct {
    bool unknown;     /* a rule applies whose effect is not followed, so the rest means nothing */
    bool kerns;       /* the last glyph may be kerned with the next */
    bool left, right; /* any other rule that starts here may look past that end */
    bool crosses;     /* or across the boundary */
    uint32_t steps;   /* the work that it took to find out */
} RuleSpan;

/* `glyphs` are the characters' own, before any substitution. The boundary lies before `glyphs[boundary]`. */
RuleSpan rule_span_of(const Rules *rules, const uint32_t *glyphs, uint32_t count, uint32_t boundary);
