#include "hud/focus.h"

#include "hud/layout.h"

/* Being off to the side counts for this many times as much as being far. */
#define SIDEWAYS_COST 2.0f
/* Of candidates whose edges are equally near, the one whose middle is most in line wins. */
#define MIDDLE_COST 0.001f

static bool is_open(const Node *node) {
    return node_shows(node) && !node->is_disabled;
}

bool focus_can_reach(const Node *node) {
    if (!node->hud)
        return false;
    while (node && is_open(node))
        node = node->parent;
    return !node;
}

static Rect clamped_into(Rect rect, Rect area) {
    return (Rect){clamp_float(rect.left, area.left, area.right), clamp_float(rect.top, area.top, area.bottom),
                  clamp_float(rect.right, area.left, area.right),
                  clamp_float(rect.bottom, area.top, area.bottom)};
}

static bool touches(Rect a, Rect b) {
    return rect_overlaps(rect_is_empty(a) ? rect_grown(a, 1) : a, b);
}

/* False if it lies wholly outside the HUD, or outside a clip that does not scroll. */
static bool is_in_reach(const Node *node) {
    Rect rect = node_area(node);
    for (; node->parent; node = node->parent) {
        Rect area = node_area(node->parent);
        rect = map_rect(node_mapping(node), rect);
        if (node_scrolls(node->parent))
            rect = area;
        else if ((node->parent->style.clips || !node->parent->parent) && !touches(rect, area))
            return false;
    }
    return true;
}

static bool is_covered(const Node *node) {
    static const Point samples[] = {{0.5f, 0.5f}, {0.1f, 0.1f}, {0.9f, 0.1f}, {0.1f, 0.9f}, {0.9f, 0.9f}};
    const float *size = node->box.size;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if (!node_is_covered_at(node, (Point){samples[i].x * size[AXIS_X], samples[i].y * size[AXIS_Y]}))
            return false;
    return true;
}

bool focus_accepts(const Node *node) {
    return node_is_focusable(node) && focus_can_reach(node) && is_in_reach(node) && !is_covered(node);
}

/* The node after this one with parents first, and the scope after the last. */
static Node *following(Node *scope, Node *node) {
    if (node->first && is_open(node))
        return node->first;
    while (node != scope && !node->next)
        node = node->parent;
    return node == scope ? scope : node->next;
}

static Node *preceding(Node *scope, Node *node) {
    if (node != scope && !node->previous)
        return node->parent;
    node = node == scope ? scope : node->previous;
    while (node->last && is_open(node))
        node = node->last;
    return node;
}

Node *focus_in_order(Node *scope, Node *from, bool is_backward) {
    if (!from || !focus_can_reach(from) || !node_is_within(from, scope))
        from = is_backward ? scope : preceding(scope, scope);
    Node *node = from;
    do {
        node = is_backward ? preceding(scope, node) : following(scope, node);
        if (focus_accepts(node))
            return node;
    } while (node != from);
    return NULL;
}

typedef struct {
    Node *node;
    float cost;
} FocusCandidate;

typedef struct {
    Rect from;
    bool has_heading;
    Heading heading;
    FocusCandidate in_line; /* of those that overlap `from` sideways */
    FocusCandidate any;
} FocusSearch;

/* Turns a rectangle so that the heading is toward the right. */
static Rect facing_right(Rect rect, Heading heading) {
    switch (heading) {
    case TOWARD_RIGHT: return rect;
    case TOWARD_LEFT: return (Rect){-rect.right, rect.top, -rect.left, rect.bottom};
    case TOWARD_TOP: return (Rect){-rect.bottom, rect.left, -rect.top, rect.right};
    default: return (Rect){rect.top, rect.left, rect.bottom, rect.right};
    }
}

static float gap_between(float start, float end, float other_start, float other_end) {
    return max_float(max_float(other_start - end, start - other_end), 0);
}

/* `hidden` is how far the candidate is scrolled out of view. */
static void consider(FocusSearch *search, Node *node, Rect rect, float hidden) {
    Rect from = facing_right(search->from, search->heading), to = facing_right(rect, search->heading);
    float ahead = gap_between(from.left, from.right, to.left, to.right);
    float aside = gap_between(from.top, from.bottom, to.top, to.bottom);
    bool is_in_line = to.top + FIT_TOLERANCE < from.bottom && from.top + FIT_TOLERANCE < to.bottom;
    /* Boxes that overlap are told apart by their middles, but only if they are in line. */
    bool is_ahead = to.left + 1 >= from.right ||
                    (is_in_line && to.left > (from.left + from.right) / 2 && to.right > from.right);
    if (search->has_heading && !is_ahead)
        return;
    float off_middle = fabsf(to.top + to.bottom - from.top - from.bottom);
    float cost =
        ahead + hidden + aside * (search->has_heading ? SIDEWAYS_COST : 1) + off_middle * MIDDLE_COST;
    bool beats_in_line = is_in_line && cost < search->in_line.cost, beats_any = cost < search->any.cost;
    if (!(beats_in_line || beats_any) || !focus_accepts(node))
        return;
    if (beats_in_line)
        search->in_line = (FocusCandidate){node, cost};
    if (beats_any)
        search->any = (FocusCandidate){node, cost};
}

/* Considers a subtree, in the coordinates of its ancestor `level`. `view` is what scrolling leaves of it. */
static void search_in(FocusSearch *search, Node *node, const Node *level, Rect view) {
    if (!is_open(node) || !(node->first || node_is_focusable(node)))
        return;
    Rect rect = map_rect(node_mapping_to(node, level), node_area(node)), seen = clamped_into(rect, view);
    if (node_is_focusable(node))
        consider(search, node, seen,
                 gap_between(seen.left, seen.right, rect.left, rect.right) +
                     gap_between(seen.top, seen.bottom, rect.top, rect.bottom));
    for (Node *child = node->first; child; child = child->next)
        search_in(search, child, level, node_scrolls(node) ? seen : view);
}

/* Looks among the siblings of `branch`, nearest first. A column is read from top to bottom, so there the next
 * child that has any control wins, however far to the side that is. */
static Node *search_beside(FocusSearch *search, Node *branch) {
    Node *level = branch->parent;
    bool is_up = search->heading == TOWARD_TOP;
    if (node_flow(level) == FLOW_COLUMN && !level->style.wraps && (is_up || search->heading == TOWARD_BOTTOM))
        for (Node *node = is_up ? branch->previous : branch->next; node;
             node = is_up ? node->previous : node->next) {
            search_in(search, node, level, EVERYWHERE);
            if (search->any.node)
                return search->in_line.node ? search->in_line.node : search->any.node;
        }
    for (Node *node = level->first; node; node = node->next)
        if (node != branch)
            search_in(search, node, level, EVERYWHERE);
    return search->in_line.node;
}

/* It looks in the nearest container first, so that the focus stays in a panel or a list while it can. */
Node *focus_toward(Node *scope, Node *from, Heading heading) {
    FocusCandidate none = {NULL, INFINITY}, aside = none;
    Rect rect = node_area(from);
    if (!node_is_within(from, scope))
        return NULL;
    for (Node *branch = from; branch != scope; branch = branch->parent) {
        rect = map_rect(node_mapping(branch),
                        node_scrolls(branch) ? clamped_into(rect, node_area(branch)) : rect);
        FocusSearch search = {rect, true, heading, none, none};
        Node *found = search_beside(&search, branch);
        if (found)
            return found;
        aside = search.any.cost < aside.cost ? search.any : aside;
    }
    return aside.node;
}

Node *focus_nearest(Node *scope, Rect area) {
    FocusCandidate none = {NULL, INFINITY};
    FocusSearch search = {area, false, TOWARD_BOTTOM, none, none};
    search_in(&search, scope, NULL, EVERYWHERE);
    return search.any.node;
}
