/* Parses markup templates. docs/markup.md has the grammar. */
#pragma once

#include "text/markup/rich.h"

/* A piece of the template. */
typedef struct {
    const char *text;
    size_t length;
    bool is_placeholder; /* it was written `{name}`, and is that name */
} Word;

typedef enum { NAMED_FONT, NAMED_ICON, NAMED_STYLE, NAMED_LINK, NAMED_EVENT } NamedKind;

/* Supplies what a template only names. The parser owns nothing, so these may also leave it by longjmp. */
typedef struct MarkupHost {
    Rich *rich;
    /* Adds a placeholder's value to `rich`. */
    bool (*insert)(struct MarkupHost *host, Word name, Error *error);
    bool (*number)(struct MarkupHost *host, Word name, double *number, Error *error);
    bool (*color)(struct MarkupHost *host, Word name, Color *color, Error *error);
    /* Replaces a placeholder by its text, which lasts until the next call. */
    bool (*spell)(struct MarkupHost *host, Word *word, Error *error);
    /* Adds an icon or an event to `rich`, or puts a font, style or link in its present style. */
    bool (*apply)(struct MarkupHost *host, NamedKind kind, Word word, Error *error);
} MarkupHost;

/* Adds the template to the host's `rich`, in which no style is open. An error gives its place. */
bool markup_parse(const char *text, size_t length, MarkupHost *host, Error *error);

/* For "%.*s" in a message. */
#define WORD_IN_MESSAGE(word) (int)((word).length < 40 ? (word).length : 40), (word).text
