#include "hud/hud.h"

void node_init(Node *node) {
    *node = (Node){
        .is_visible = true,
        .scale = 1,
        .opacity = 1,
        .fade = 1,
        .style = {.anchor = {NAN, NAN}, .shrink = NAN},
        .scripted = {.baseline = NAN, .narrow_width = NAN},
        .answers = NO_ANSWERS,
    };
}

void node_free(Node *node) {
    for (PaintPhase phase = 0; phase < PHASE_COUNT; phase++) {
        recording_release(node->recordings[phase]);
        recording_release(node->groups[phase].recording);
        node->recordings[phase] = NULL;
        node->groups[phase] = (GroupCache){0};
    }
    vec_free(&node->columns);
}

static int levels_in(const Node *node) {
    int levels = 0;
    for (const Node *child = node->first; child; child = child->next)
        levels = max_int(levels, levels_in(child));
    return levels + 1;
}

bool node_can_hold(const Node *parent, const Node *child, Error *error) {
    if (node_is_within(parent, child))
        return FAIL(error, "cannot hold itself");
    int levels = levels_in(child);
    for (; parent; parent = parent->parent)
        levels++;
    return levels <= MAX_HUD_DEPTH ||
           FAIL(error, "would make the tree too deep: the limit is %d levels", MAX_HUD_DEPTH);
}

/* The sibling that a new child goes before, or NULL. Adding at the end does not walk the list. */
static Node *successor(const Node *parent, Rank rank, size_t position) {
    Node *next = NULL;
    if (position == SIZE_MAX) {
        for (Node *node = parent->last; node && node->rank > rank; node = node->previous)
            next = node;
        return next;
    }
    for (next = parent->first; next && next->rank <= rank; next = next->next)
        if (next->rank == rank && !position--)
            break;
    return next;
}

static void tell_ancestors(const Node *node, unsigned needs) {
    for (Node *above = node->parent; above && (above->below & needs) != needs; above = above->parent)
        above->below |= needs;
}

void node_insert(Node *parent, Node *child, Rank rank, size_t position) {
    Node *next = successor(parent, rank, position), *previous = next ? next->previous : parent->last;
    child->parent = parent;
    child->rank = rank;
    child->previous = previous;
    child->next = next;
    child->is_placed = false;
    *(previous ? &previous->next : &parent->first) = child;
    *(next ? &next->previous : &parent->last) = child;
    tell_ancestors(child, child->needs | child->below);
    node_inherit(child);
    node_box_changed(child);
}

void node_unlink(Node *child) {
    Node *parent = child->parent;
    *(child->previous ? &child->previous->next : &parent->first) = child->next;
    *(child->next ? &child->next->previous : &parent->last) = child->previous;
    child->parent = child->previous = child->next = NULL;
    parent->in_view.is_known = false;
    node_mark(parent, NEED_ANSWERS | NEED_EXTENT);
    node_inherit(child);
}

void node_mark(Node *node, unsigned needs) {
    node->needs |= needs;
    tell_ancestors(node, needs);
}

void node_mark_all(Node *node, unsigned having, unsigned needs) {
    if ((node->needs & having) == having)
        node_mark(node, needs);
    if ((node->below & having) == having)
        for (Node *child = node->first; child; child = child->next)
            node_mark_all(child, having, needs);
}

void node_recount_needs(Node *node) {
    node->below = 0;
    for (Node *child = node->first; child; child = child->next) {
        node_recount_needs(child);
        node->below |= child->needs | child->below;
    }
}

void node_box_changed(Node *node) {
    node_mark(node, NEED_ANSWERS);
    if (node->parent)
        node_mark(node->parent, NEED_ANSWERS);
}

void node_moved(Node *node) {
    node_mark(node, NEED_EXTENT);
    if (node->hud)
        node->hud->steps_are_stale = true;
}

void node_repaint(Node *node, unsigned phases) {
    node->stale_phases |= phases;
    Hud *hud = node->hud;
    if (!hud || !(node->phases & phases))
        return;
    hud->needs_painting = true;
    for (PaintPhase phase = 0; phase < PHASE_COUNT; phase++)
        if ((node->phases & phases) >> phase & 1 && node->group_indices[phase] < hud->groups.count)
            hud->groups.items[node->group_indices[phase]].is_stale = true;
}

void node_set_phase(Node *node, PaintPhase phase, bool has_it) {
    node_repaint(node, 1 << phase);
    if ((node->phases >> phase & 1) == has_it)
        return;
    node->phases ^= 1 << phase;
    node_moved(node);
}

void node_set_visible(Node *node, bool is_visible) {
    if (node->is_visible == is_visible)
        return;
    node->is_visible = is_visible;
    node->is_culled = false;
    tell_ancestors(node, node->needs | node->below);
    node_box_changed(node);
    node_moved(node);
    if (!node->hud)
        return;
    node->hud->sources_are_stale = true;
    node->shown_in = node->hud->change_count;
}

static void inherit_margin(Node *node) {
    float margin = node->parent ? node->parent->child_margin : 0;
    float(*sides)[2] = node->style.margin;
    if (sides[0][0] == margin && sides[0][1] == margin && sides[1][0] == margin && sides[1][1] == margin)
        return;
    sides[0][0] = sides[0][1] = sides[1][0] = sides[1][1] = margin;
    node_box_changed(node);
}

void node_inherit(Node *node) {
    const Node *parent = node->parent;
    bool is_disabled = node->is_off || (parent && parent->is_disabled);
    bool is_mirrored = node->mirrors ? node->mirrors == SETTING_ON : parent && parent->is_mirrored;
    if (!node->has_own_margin)
        inherit_margin(node);
    unsigned needs = (is_disabled != node->is_disabled ? NEED_STATE : 0) |
                     (is_mirrored != node->is_mirrored ? NEED_STYLE | NEED_ANSWERS : 0);
    if (!needs)
        return;
    node->is_disabled = is_disabled;
    node->is_mirrored = is_mirrored;
    node_mark(node, needs);
    for (Node *child = node->first; child; child = child->next)
        node_inherit(child);
}

bool node_is_shown(const Node *node) {
    if (!node->hud)
        return false;
    while (node && node->is_visible)
        node = node->parent;
    return !node;
}

bool node_is_within(const Node *node, const Node *ancestor) {
    while (node && node != ancestor)
        node = node->parent;
    return node;
}
