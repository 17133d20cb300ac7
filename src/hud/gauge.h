/* The moving part of a bar: its fill, and the trail that a loss leaves for a moment. */
#pragma once

#include "hud/node.h"
#include "render/shapes/shape.h"

typedef struct {
    bool has_fill; /* without one, the node's `draw` hook paints it */
    bool has_trail;
    ShapePaint fill, trail;
    Heading heading;
    float inset;
    float hold;  /* seconds before the trail starts to go */
    float drain; /* of the whole length, in a second */
} GaugeStyle;

struct Gauge {
    GaugeStyle style;
    float filled, trailing; /* as fractions */
    float wait;
};

/* NULL takes the gauge away. */
bool gauge_set(Node *node, const GaugeStyle *style, Error *error);

/* Follows the node's value. Returns whether the trail is still to move. */
bool gauge_advance(Node *node, float seconds);

bool gauge_draw(const Node *node, Renderer *renderer, Point at, Error *error);
