/* Builds rich text from nested styles. */
#pragma once

#include "text/style.h"

typedef enum { CUE_PAUSE, CUE_SPEED, CUE_EVENT } CueKind;

#define LONGEST_PAUSE 3600.0 /* seconds */
#define LEAST_SPEED 0.01     /* characters a second */
#define GREATEST_SPEED 1e6

/* An instruction to a typewriter. It changes nothing in the layout. */
typedef struct {
    uint32_t offset; /* of the byte that it comes before */
    CueKind kind;
    double value; /* seconds; a speed, or 0 for the typewriter's own; or an event's number among the links */
} Cue;

typedef struct {
    Content content;
    const Cue *cues; /* in order */
    uint32_t cue_count;
} Markup;

/* What encloses a stretch of text, where two neighbours are not the same as one that covers both. */
typedef enum { NESTING_ISOLATE, NESTING_INDENT, NESTING_NO_BREAK, NESTING_COUNT } Nesting;

/* What is in force between a tag and its closing tag. */
typedef struct {
    Span style;
    double speed;
    uint8_t depths[NESTING_COUNT];
} RichScope;

/* A zeroed one is empty. It holds references to the fonts and icons that it is given. */
typedef struct {
    Vec(Span) spans;
    Vec(char) text, readings;
    Vec(Cue) cues;
    uint32_t opened, depth;
    uint8_t still_open[NESTING_COUNT]; /* how many of those that enclosed the last span have not closed */
    RichScope scopes[MAX_MARKUP_DEPTH + 1];
} Rich;

/* The style that text is added in. Fonts, icons and readings go in through the functions below. */
static inline Span *rich_style(Rich *rich) {
    return &rich->scopes[rich->depth].style;
}

/* Starts a scope as a copy of the one around it. */
bool rich_open(Rich *rich, Error *error);
bool rich_close(Rich *rich, Error *error);

/* These change the present scope. */
void rich_set_font(Rich *rich, Font *font);
bool rich_set_language(Rich *rich, const char *tag, size_t length, Error *error);
bool rich_set_ruby(Rich *rich, const char *reading, size_t length, Error *error);
bool rich_set_speed(Rich *rich, double speed, Error *error);
void rich_nest(Rich *rich, Nesting nesting);

bool rich_add_text(Rich *rich, const char *text, size_t length, Error *error);
bool rich_add_icon(Rich *rich, Image *icon, Error *error);
bool rich_add_cue(Rich *rich, CueKind kind, double value, Error *error);

/* Adds bytes [start, end) of other markup inside the present scope, with `first_link` added to the numbers of
 * its links and events. */
bool rich_add_part(Rich *rich, const Markup *markup, uint32_t start, uint32_t end, uint32_t first_link,
                   Error *error);
/* Adds all of it, isolated for direction. */
bool rich_add_value(Rich *rich, const Markup *markup, uint32_t first_link, Error *error);

size_t rich_size(const Rich *rich);
/* Whether its content has fonts or icons, and so needs content_release. */
bool rich_holds_objects(const Rich *rich);

/* Once every scope is closed: moves the markup into a block of rich_size bytes. Empties `rich`. */
void rich_finish(Rich *rich, Markup *markup);

void rich_free(Rich *rich);

static inline void span_set_size(Span *span, float size) {
    span->size = size;
    span->scale = 0;
}

static inline void span_scale(Span *span, float factor) {
    span->scale = clamp_float((span->scale > 0 ? span->scale : 1) * factor, 1e-3f, 1e3f);
}
