/* Layout. A parent asks each child for its widths, its heights at a width and its baseline, and then places
 * it. A node keeps its answers, so a change goes up the tree only for as long as some answer changes. */
#pragma once

#include "hud/hud.h"

/* What a container's children are placed in, without its padding. */
typedef struct {
    float size[2];      /* the height is NaN while it is being worked out */
    float percent_base; /* what a child's percentage of the height refers to; NaN makes it "auto" */
} Room;

typedef struct {
    Heights heights;
    Node *baseline_child; /* or NULL */
} Solution;

/* The axis along which a container shares out room, if it does. */
typedef enum { FLOW_NONE, FLOW_ROW, FLOW_COLUMN } Flow;

/* A way to place children. Its sizes and places leave out the container's padding. */
struct Container {
    Flow flow;
    float (*width)(Node *node, WidthKind kind);
    /* Sets the `trial` of each visible child, from left to right. */
    Solution (*solve)(Node *node, Room room);
};

extern const Container stack_container, row_container, column_container, grid_container;

static inline Flow node_flow(const Node *node) {
    return node->container ? node->container->flow : FLOW_NONE;
}

/* Lays out what has changed. */
bool hud_lay_out(Hud *hud, Error *error);

/* For the child of a free node: the size that it asks for in `room`, and its box. */
bool layout_measure(Node *node, float room, float size[2], Error *error);
bool layout_place(Node *node, NodeBox box, Error *error);

/* The most width that a node could get, going by the sizes that it and its ancestors were given. */
float layout_room_estimate(const Node *node);

/* The rest is for containers. Sizes are without margins. These three ignore the node's own sizes. */
float content_width(Node *node, WidthKind kind);
Heights content_heights(Node *node, float width);
float content_baseline(Node *node, const NodeBox *box);

/* NaN unless it is a number, or a percentage of a `base` that is not NaN. */
static inline float resolved_size(BoxSize size, float base) {
    return size.unit == SIZE_FIXED ? size.amount : size.unit == SIZE_PERCENT ? size.amount * base : NAN;
}

/* Holds a size to the node's limits and its padding. */
static inline float limited_size(const Node *node, HudAxis axis, float size, float base) {
    /* A NaN as the first argument of these gives the second. */
    size = min_float(resolved_size(node->style.most[axis], base), size);
    size = max_float(resolved_size(node->style.least[axis], base), size);
    return max_float(size, node_padding(node, axis));
}

/* The width that follows from its aspect and a height, or NaN if it lacks either. */
float width_by_aspect(Node *node, float height);

/* Holds a width that comes from its content to what its aspect makes of the limits on its height. */
float width_by_content(Node *node, float width, float height_base);

/* What it adds to the width of its parent, which is not known yet. */
float asked_width(Node *node, WidthKind kind);

/* Its width in a column, a stack or a cell, which is `room.size[AXIS_X]` wide. */
float fitted_width(Node *node, Room room, bool stretches);

/* Its heights at a width, by its own sizes and limits. */
Heights asked_heights(Node *node, float width, float percent_base);

/* Sets the height and place of its trial across a slot, which it gives up height to fit if it can. */
void fit_height(Node *node, float top, float slot, float percent_base, Packing align);

/* Sets the place of its trial along an axis of a slot, at its anchor or else by `align`. */
void align_in_slot(Node *node, HudAxis axis, float start, float slot, Packing align);

/* Whether it takes the whole of a slot along an axis. */
static inline bool fills_slot(const Node *node, HudAxis axis, Packing align) {
    SizeUnit unit = node->style.size[axis].unit;
    return unit == SIZE_FILL ||
           (unit == SIZE_AUTO && align == PACK_STRETCH && isnan(node->style.anchor[axis]));
}
