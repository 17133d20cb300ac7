/* Builds rich text from nested styles. */
#pragma once

#include "text/style.h"

/* A zeroed one is empty. It holds references to the fonts and icons that it is given. */
typedef struct {
    Vec(Span) spans;
    Vec(char) text;
    uint32_t opened, depth;
    Span styles[MAX_MARKUP_DEPTH + 1];
} Rich;

/* The style that text is added in. Fonts and icons go in through the functions below. */
static inline Span *rich_style(Rich *rich) {
    return &rich->styles[rich->depth];
}

/* Starts a style as a copy of the one around it. */
bool rich_open(Rich *rich, Error *error);
void rich_close(Rich *rich);

void rich_set_font(Rich *rich, Font *font);
bool rich_add_text(Rich *rich, const char *text, size_t length, Error *error);
bool rich_add_icon(Rich *rich, Image *icon, Error *error);

/* Adds other content inside the present style, with `first_link` added to the numbers of its links. */
bool rich_add_content(Rich *rich, const Content *content, uint32_t first_link, Error *error);

size_t rich_size(const Rich *rich);
/* Whether its content has fonts or icons, and so needs content_release. */
bool rich_holds_objects(const Rich *rich);

/* Once every style is closed: moves the content into a block of rich_size bytes. Empties `rich`. */
void rich_finish(Rich *rich, Content *content);

void rich_free(Rich *rich);

static inline void span_set_size(Span *span, float size) {
    span->size = size;
    span->scale = 0;
}

static inline void span_scale(Span *span, float factor) {
    span->scale = clamp_float((span->scale > 0 ? span->scale : 1) * factor, 1e-3f, 1e3f);
}
