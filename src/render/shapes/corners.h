/* Rounded rectangles on whole device pixels, as four corners from the atlas and solids between them. A HUD is
 * full of these, and they cost a tenth as much this way as they do as polygons. */
#pragma once

#include "render/list/emit.h"
#include "render/renderer.h"

/* Any page has room for a circle of this radius, and a quad for a side this long. */
enum { LARGEST_CORNER = 120, LONGEST_CORNERED_SIDE = 16000 };

typedef struct {
    Rect box;
    int radius; /* from 1 to half of the shorter side */
    int border; /* below the radius; 0 for none */
    Gradient fill;
    Color border_color; /* premultiplied */
} CorneredBox;

bool draw_cornered_box(Renderer *renderer, const CorneredBox *shape, Error *error);
