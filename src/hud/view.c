#include "hud/view.h"

Rect map_rect(Mapping mapping, Rect rect) {
    Point a = map_point(mapping, (Point){rect.left, rect.top});
    Point b = map_point(mapping, (Point){rect.right, rect.bottom});
    return mapping.scale < 0 ? (Rect){b.x, b.y, a.x, a.y} : (Rect){a.x, a.y, b.x, b.y};
}

Point node_origin(const Node *node) {
    const Node *parent = node->parent;
    Point offset = node->offset;
    if (parent) {
        offset = (Point){offset.x - parent->scroll[AXIS_X], offset.y - parent->scroll[AXIS_Y]};
        offset.x = parent->is_mirrored ? -offset.x : offset.x;
    }
    return (Point){node->box.at[AXIS_X] + node_rounded(node, offset.x + node->shift.x),
                   node->box.at[AXIS_Y] + node_rounded(node, offset.y + node->shift.y)};
}

Mapping node_mapping(const Node *node) {
    Point origin = node_origin(node);
    float inward = (1 - node->scale) / 2;
    return (Mapping){node->scale, origin.x + node->box.size[AXIS_X] * inward,
                     origin.y + node->box.size[AXIS_Y] * inward};
}

Mapping node_mapping_to(const Node *node, const Node *ancestor) {
    Mapping total = {1, 0, 0};
    for (; node != ancestor; node = node->parent) {
        Mapping outer = node_mapping(node);
        Point origin = map_point(outer, (Point){total.x, total.y});
        total = (Mapping){total.scale * outer.scale, origin.x, origin.y};
    }
    return total;
}

void update_extents(Node *node) {
    if (!node_needs(node, NEED_EXTENT))
        return;
    Rect extent = node->is_unbounded ? rect_grown(node_area(node), 1e9f) : node_area(node);
    bool looks_at_children = node->below & NEED_EXTENT || !node_clips(node);
    node->in_view.is_known = false;
    for (Node *child = looks_at_children ? visible_from(node->first) : NULL; child;
         child = visible_from(child->next)) {
        update_extents(child);
        if (node_clips(node) || !child->is_placed)
            continue;
        /* Unlike rect_union, this counts an empty box, which may paint around itself. */
        Rect own = map_rect(node_mapping(child), child->extent);
        extent = (Rect){min_float(extent.left, own.left), min_float(extent.top, own.top),
                        max_float(extent.right, own.right), max_float(extent.bottom, own.bottom)};
    }
    node->extent = extent;
    node->needs &= ~NEED_EXTENT;
    node->below &= ~NEED_EXTENT;
}

static bool stops_mouse(const Node *node) {
    return node->is_solid || node->controls || node_is_focusable(node);
}

typedef struct {
    NodeIds *ids; /* NULL if only the stopper is wanted */
    Node *stopper;
    Error *error;
    bool has_failed;
} Pick;

/* The last child that may lie under a point of the node. `stop` becomes the one before the first that may. */
static Node *last_child_near(const Node *node, Point point, const Node **stop) {
    const ChildrenInView *in_view = &node->in_view;
    *stop = NULL;
    if (!in_view->is_known || node_needs(node, NEED_EXTENT) || !rect_holds_point(in_view->view, point))
        return node->last;
    if (!in_view->first)
        return NULL;
    *stop = in_view->first->previous;
    return in_view->end ? in_view->end->previous : node->last;
}

/* `point` is in the parent's coordinates. Returns whether the node or a descendant is under it. */
static bool pick(Node *node, Point point, Pick *result) {
    if (!node_shows(node) || node->ignores_mouse)
        return false;
    point = unmap_point(node_mapping(node), point);
    Rect area = node_area(node);
    bool is_inside = point.x >= 0 && point.y >= 0 && point.x < area.right && point.y < area.bottom;
    if (!is_inside && (node_clips(node) || !rect_holds_point(node->extent, point)))
        return false;
    bool is_under = is_inside;
    const Node *stop;
    for (Node *child = last_child_near(node, point, &stop); child != stop && !result->stopper;
         child = child->previous)
        is_under |= pick(child, point, result);
    if (is_inside && !result->stopper && stops_mouse(node))
        result->stopper = node;
    if (is_under && result->ids && !vec_push(result->ids, result->error, node->id))
        result->has_failed = true;
    return is_under;
}

bool pick_nodes(Node *top, Point point, NodeIds *ids, Node **stopper, Error *error) {
    Pick result = {ids, NULL, error, false};
    ids->count = 0;
    update_extents(top);
    pick(top, point, &result);
    *stopper = result.stopper;
    return !result.has_failed;
}

/* It looks from front to back, so that a layer over many controls is found at once for each of them. */
bool node_is_covered_at(const Node *node, Point point) {
    const Node *parent = node->parent;
    if (!parent)
        return false;
    Point outer = point = map_point(node_mapping(node), point);
    /* What is scrolled out of view will come in at the nearest edge. */
    if (node_scrolls(parent)) {
        Rect area = rect_grown(node_area(parent), -1);
        outer =
            (Point){clamp_float(point.x, area.left, area.right), clamp_float(point.y, area.top, area.bottom)};
    }
    if (node_is_covered_at(parent, outer))
        return true;
    Pick result = {0};
    const Node *stop = NULL;
    Node *later = node->is_culled || !node->is_placed ? parent->last : last_child_near(parent, point, &stop);
    for (; later != node && later != stop && !result.stopper; later = later->previous)
        pick(later, point, &result);
    return result.stopper;
}

float scroll_range(const Node *node, HudAxis axis) {
    float range = node->content_size[axis] - node->box.size[axis];
    return node->style.scrolls[axis] && range > FIT_TOLERANCE ? range : 0;
}

void scroll_to(Node *node, HudAxis axis, float offset) {
    node->scroll[axis] = clamp_float(offset, 0, scroll_range(node, axis));
    node_moved(node);
}
