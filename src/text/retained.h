/* Text that keeps its layout. */
#pragma once

#include "text/layout.h"

typedef struct {
    Content content; /* its own copy, holding references to the spans' fonts and icons */
    Font *font;
    LayoutStyle style;
    Layout layout;
    uint64_t serial; /* new whenever the layout is */
} Text;

/* Like layout_characters, but worked out once for each content. */
const uint32_t *text_characters(Text *text, Layouter *layouter, uint32_t *count, Error *error);
