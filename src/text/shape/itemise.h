/* Cuts a paragraph wherever its font, size, direction, orientation or script changes. */
#pragma once

#include "text/shape/paragraph.h"

/* Fills the paragraph's `items` and `bidi`. */
bool paragraph_itemise(Paragraph *paragraph, Error *error);

/* Gives a blank item the source and orientation for a character that is not in the text. */
bool itemise_character(Paragraph *paragraph, Item *item, const char *character, Error *error);
