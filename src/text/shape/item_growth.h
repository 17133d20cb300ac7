/* Lengthens an item by the text that belongs with it. This is all the itemising that most characters get. */
#pragma once

#include "text/shape/font_choice.h"

/* Whether the item can hold text of that script too. It notes the script if so. */
bool item_takes_script(Item *item, hb_script_t script);

typedef struct {
    const char *text;
    uint32_t level_end, stretch_end; /* where the item's level ends, and its spans */
    bool has_levels;
    ClassTable *classes;
} GrowthLimits;

/* Moves the end of a horizontal item of text past the simple clusters that have its source and level. */
bool item_grow(Item *item, const GrowthLimits *limits, Error *error);
