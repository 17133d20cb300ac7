/* The text of a label, or of any other node that shows one. */
#pragma once

#include "hud/node.h"
#include "render/text/text.h"

struct Caption {
    Text text;
    TextPaint paint;
    LayoutStyle style; /* with no box */
    Font *font;
    float vertical_fraction;
    float natural[2];
    uint8_t direction; /* the style's, or the one that suits its text in a mirrored HUD */
    Point at;          /* in the node's box */
};

/* caption_set_content must follow. `vertical_fraction` places the text in a box that is taller than it. */
bool caption_set_style(Node *node, Font *font, const LayoutStyle *style, const TextPaint *paint,
                       float vertical_fraction, Error *error);
bool caption_set_content(Node *node, Layouter *layouter, const Content *content, Error *error);
void caption_remove(Node *node);

/* For layout, whose sizes leave out the padding. A failure waits in the node's HUD. */
float caption_width(Node *node, WidthKind kind);
float caption_height(Node *node, float width);
float caption_baseline(Node *node, float width, float height);
void caption_fit(Node *node, float width, float height);

bool caption_draw(Caption *caption, Renderer *renderer, Point at, const Playback *playback, Error *error);
