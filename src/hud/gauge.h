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
    uint32_t position; /* in its HUD's `moving_gauges`, from 1; or 0 */
};

/* NULL takes the gauge away. */
bool gauge_set(Node *node, const GaugeStyle *style, Error *error);

/* These put a node's gauge, if it has one, among those of its HUD that move, and take it out. */
void gauge_start(Node *node);
void gauge_stop(Node *node);

/* Has each gauge that moves follow its node's value. One stops once its trail has gone. */
void gauges_advance(Hud *hud, float seconds);

bool gauge_draw(const Node *node, Renderer *renderer, Point at, Error *error);
