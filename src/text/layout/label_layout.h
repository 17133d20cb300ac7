/* Lays out a short plain text straight from the shaping shortcut, which is quicker than looking it up. The
 * phrases in it that fallback fonts draw are copied from their cached layouts. */
#pragma once

#include "text/layout/layout.h"

enum { LONGEST_LABEL = 512 /* bytes */, MOST_LABEL_LINES = 32, MOST_LABEL_RUNS = 64 };

typedef struct {
    Layout layout;
    Line lines[MOST_LABEL_LINES];
    Run runs[MOST_LABEL_RUNS];
    Glyph glyphs[LONGEST_LABEL];
    bool was_declined; /* set, and never cleared, when the shaping shortcut does not take a line */

    /* The general route, with its cache. It gives NULL on an error. */
    const Layout *(*lay_out_phrase)(Layouter *layouter, const Content *content, Font *font,
                                    const LayoutStyle *style);
    Layouter *layouter;
} LabelLayout;

/* Gives the same layout as the general route, or returns false, which is never an error. `style` is NULL for
 * the defaults, and `language` is the style's. */
bool lay_out_label(LabelLayout *label, const Content *content, Font *font, const LayoutStyle *style,
                   hb_language_t language);
