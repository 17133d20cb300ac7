/* What each tag of markup means. */
#pragma once

#include "text/markup/markup.h"

enum { MOST_ATTRIBUTES = 4 };

/* `[name=value key=value key]`. A value that is left out has no `text`. */
typedef struct {
    Word name, value;
    struct {
        Word key, value;
    } attributes[MOST_ATTRIBUTES];
    int attribute_count;
} Tag;

/* Opens a style in the host's `rich`, unless the tag is one that is never closed. */
bool tag_apply(const Tag *tag, MarkupHost *host, Error *error);

/* Whether the value of the tag of that name runs to its bracket, spaces and all. */
bool tag_value_is_prose(Word name);

/* Whether the tag of that name is never closed. */
bool tag_stands_alone(Word name);
