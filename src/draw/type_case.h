/* Sets a new label straight from its bytes into the draw list, with no layout and no stamp between.
 * A type case holds the atlas quads of one font size's commonest glyphs by their shortcut codes. */
#pragma once

#include "draw/phase.h"
#include "font/font.h"

enum { TYPE_CASE_COUNT = 16, LONGEST_SET_LABEL = 160 };

typedef struct TypeCase TypeCase;

typedef struct {
    struct {
        uint64_t codes_serial;
        float size, scale;
        TypeCase *type_case;
    } entries[TYPE_CASE_COUNT];
    unsigned next_replaced;
} TypeCases;

typedef struct {
    const char *text;
    uint32_t length; /* from 1 to LONGEST_SET_LABEL */
    Font *font;
    float scale;
    Paint paint; /* only moves, to the label's top left */
} Label;

/* Gives the same picture as laying the label out, or adds nothing and returns false: that is when some
 * glyph or pair has not been met by the long way yet, and is never an error. Nothing is clipped. */
bool set_label(TypeCases *cases, Strikes *strikes, DrawList *list, const Label *label);

void type_cases_free(TypeCases *cases);
