/* Text that keeps its layout. */
#pragma once

#include "text/edit/cells.h"

/* A list of offsets from layout_breaks, kept until the content changes. */
typedef Vec(uint32_t) Offsets;

/* A zeroed one is ready for text_set. */
typedef struct {
    Content content; /* its own copy, holding references to the spans' fonts and icons */
    Font *font;
    LayoutStyle style;
    LayoutStyle used_style; /* with the defaults that held when it was laid out */
    Layout layout;
    uint64_t serial; /* new whenever the layout is */

    Vec(uint8_t) content_bytes;
    LayoutMemory layout_memory;
    Offsets breaks[BREAK_KIND_COUNT];
    const Line *cells_line; /* the line that carets were last asked about, or NULL */
    Cells cells;
    Vec(Rect) selection;
} Text;

/* Any of the three may be the text's own. A failure leaves the text as it was. */
bool text_set(Text *text, Layouter *layouter, const Content *content, Font *font, const LayoutStyle *style,
              Error *error);
void text_free(Text *text);

/* Like layout_breaks, but worked out once for each content. */
const uint32_t *text_breaks(Text *text, Layouter *layouter, BreakKind kind, uint32_t *count, Error *error);

/* Like layout_characters, but worked out once for each content. */
static inline const uint32_t *text_characters(Text *text, Layouter *layouter, uint32_t *count, Error *error) {
    return text_breaks(text, layouter, BREAK_CHARACTER, count, error);
}

/* Take and give back a reference to each font and icon of the spans. */
void content_retain(const Content *content);
void content_release(const Content *content);
