/* Where nodes are seen, after offsets, scrolling and scales, and what lies under a point. */
#pragma once

#include "hud/hud.h"

/* Takes (X, Y) to (scale X + x, scale Y + y). */
typedef struct {
    float scale, x, y;
} Mapping;

static inline Point map_point(Mapping mapping, Point point) {
    return (Point){mapping.scale * point.x + mapping.x, mapping.scale * point.y + mapping.y};
}

static inline Point unmap_point(Mapping mapping, Point point) {
    return (Point){(point.x - mapping.x) / mapping.scale, (point.y - mapping.y) / mapping.scale};
}

Rect map_rect(Mapping mapping, Rect rect);

/* Its top left corner in its parent's coordinates, before its own scale. */
Point node_origin(const Node *node);
/* From its own coordinates to its parent's. */
Mapping node_mapping(const Node *node);
/* From its own coordinates to an ancestor's, or with NULL to the HUD's. */
Mapping node_mapping_to(const Node *node, const Node *ancestor);

/* Whether it can be seen, as far as it alone decides. */
static inline bool node_shows(const Node *node) {
    return node->is_visible && node->is_placed && node->opacity * node->fade > 0 && node->scale != 0;
}

/* Brings the extents of a subtree up to date. */
void update_extents(Node *node);

/* Lists the nodes under a point of the HUD from front to back, down to the first that stops the mouse, and
 * then that one's ancestors. `stopper` becomes that one, or NULL. */
bool pick_nodes(Node *top, Point point, NodeIds *ids, Node **stopper, Error *error);

/* Whether something that stops the mouse lies over a point of the node's own coordinates. */
bool node_is_covered_at(const Node *node, Point point);

/* How far it can scroll along an axis. */
float scroll_range(const Node *node, HudAxis axis);
void scroll_to(Node *node, HudAxis axis, float offset);
