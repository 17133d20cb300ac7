/* One text on its way into the draw list; shared by the two ways of getting it there. */
#pragma once

#include "draw/lettering.h"
#include "draw/press.h"
#include "draw/text.h"

/* Past this em, in texels, glyphs are drawn as triangles. */
#define LARGEST_BITMAP_EM 400.0f

typedef struct {
    Renderer *renderer;
    const TextRequest *request;
    Transform transform; /* from the layout to device pixels */
    Placement placement;
    Colors colors;
    InkTraits traits;
    Lettering lettering;
    Error *error;
} TextJob;

/* The head of a stamp's key starts with this; `kind` says what follows. */
typedef struct {
    uint64_t serial; /* of a font, a Text or a source */
    float scale;
    uint32_t kind;
} StampHead;

enum {
    STAMP_EXACT = 1 << 0,
    STAMP_STYLED = 1 << 1,
    STAMP_INKED = 1 << 2,
    STAMP_WINDOWED = 1 << 3,
    STAMP_COMPOSITE = 1 << 4,
    STAMP_GLYPH = 1 << 5,
    STAMP_SPAN_SHIFT = 6, /* the number of spans, which tells where the text's bytes start */
};

/* Draws glyph by glyph, each with a transform and a scale of its own: for animation, perspective and
 * vector glyphs. The job's lettering is complete. */
bool draw_loose_glyphs(TextJob *job);
