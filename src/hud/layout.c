#include "hud/layout.h"

#include "hud/caption.h"

/* Wider than any screen, for what can scroll sideways. */
#define UNLIMITED_ROOM 1e6f

static bool is_scripted(const Node *node) {
    return node->needs & HAS_MEASURE;
}

static bool is_narrowed(const Node *node, float width) {
    return width + FIT_TOLERANCE < node->scripted.width;
}

static float inner_size(const Node *node, HudAxis axis, float size) {
    return max_float(size - node_padding(node, axis), 0);
}

static float find_width(Node *node, WidthKind kind) {
    if (is_scripted(node))
        return kind == WIDTH_NATURAL ? node->scripted.width : node->scripted.least_width;
    float padding = node_padding(node, AXIS_X);
    if (node->container && (kind == WIDTH_NATURAL || !node->style.scrolls[AXIS_X]))
        return padding + node->container->width(node, kind);
    return padding + (node->caption ? caption_width(node, kind) : 0);
}

float content_width(Node *node, WidthKind kind) {
    if (isnan(node->answers.widths[kind]))
        node->answers.widths[kind] = find_width(node, kind);
    return node->answers.widths[kind];
}

/* What scrolls sideways gives its children their natural width. */
static float scrolled_width(Node *node, float width) {
    return node->style.scrolls[AXIS_X] ? max_float(width, content_width(node, WIDTH_NATURAL)) : width;
}

static Heights find_heights(Node *node, float width) {
    float padding = node_padding(node, AXIS_Y), height = padding;
    if (is_scripted(node)) {
        const ScriptedSize *size = &node->scripted;
        height = is_narrowed(node, width) && !isnan(size->narrow_width) ? size->narrow_height : size->height;
    } else if (node->container) {
        Room room = {{inner_size(node, AXIS_X, scrolled_width(node, width)), NAN}, NAN};
        Heights inner = node->container->solve(node, room).heights;
        return (Heights){padding + inner.natural, padding + (node->style.scrolls[AXIS_Y] ? 0 : inner.least)};
    } else if (node->caption) {
        height += caption_height(node, inner_size(node, AXIS_X, width));
    }
    return (Heights){height, node->style.scrolls[AXIS_Y] ? 0 : height};
}

Heights content_heights(Node *node, float width) {
    Answers *answers = &node->answers;
    if (answers->heights_width != width) {
        answers->heights = find_heights(node, width);
        answers->heights_width = width;
    }
    return answers->heights;
}

/* The size that its children are laid out in, which is more than its own if they scroll. */
static Room room_in(Node *node, const NodeBox *box) {
    float width = scrolled_width(node, box->size[AXIS_X]), height = box->size[AXIS_Y];
    float base = box->has_definite_height ? inner_size(node, AXIS_Y, height) : NAN;
    if (node->style.scrolls[AXIS_Y])
        height = max_float(height, content_heights(node, box->size[AXIS_X]).natural);
    return (Room){{inner_size(node, AXIS_X, width), inner_size(node, AXIS_Y, height)}, base};
}

/* A box with no text has its baseline at its bottom edge. */
static float find_baseline(Node *node, const NodeBox *box) {
    float top = node->style.padding[AXIS_Y][0], height = box->size[AXIS_Y];
    if (is_scripted(node))
        return isnan(node->scripted.baseline) ? height : node->scripted.baseline;
    if (node->container) {
        Node *child = node->container->solve(node, room_in(node, box)).baseline_child;
        return child ? top + child->trial.at[AXIS_Y] + content_baseline(child, &child->trial) : height;
    }
    if (!node->caption)
        return height;
    return top + caption_baseline(node, inner_size(node, AXIS_X, box->size[AXIS_X]),
                                  inner_size(node, AXIS_Y, height));
}

float content_baseline(Node *node, const NodeBox *box) {
    Answers *answers = &node->answers;
    if (answers->baseline_size[AXIS_X] != box->size[AXIS_X] ||
        answers->baseline_size[AXIS_Y] != box->size[AXIS_Y]) {
        answers->baseline = find_baseline(node, box);
        answers->baseline_size[AXIS_X] = box->size[AXIS_X];
        answers->baseline_size[AXIS_Y] = box->size[AXIS_Y];
    }
    return answers->baseline;
}

float width_by_aspect(Node *node, float height) {
    if (node->style.aspect == 0 || isnan(height))
        return NAN;
    float width = height * node->style.aspect;
    bool holds_content = !node_clips(node) && node->style.least[AXIS_X].unit == SIZE_AUTO;
    return holds_content ? max_float(width, content_width(node, WIDTH_WORDS)) : width;
}

float width_by_content(Node *node, float width, float height_base) {
    const BoxStyle *style = &node->style;
    if (style->aspect == 0)
        return width;
    width = min_float(resolved_size(style->most[AXIS_Y], height_base) * style->aspect, width);
    return max_float(resolved_size(style->least[AXIS_Y], height_base) * style->aspect, width);
}

/* The width that it was given, directly or through its aspect, or NaN. */
static float given_width(Node *node, float width_base, float height_base, bool fills_height) {
    float width = resolved_size(node->style.size[AXIS_X], width_base);
    if (!isnan(width) || node->style.aspect == 0)
        return width;
    float height = fills_height ? height_base - node_margins(node, AXIS_Y)
                                : resolved_size(node->style.size[AXIS_Y], height_base);
    return isnan(height) ? NAN : width_by_aspect(node, limited_size(node, AXIS_Y, height, height_base));
}

float asked_width(Node *node, WidthKind kind) {
    const Node *parent = node->parent;
    float base = resolved_size(parent->style.size[AXIS_Y], NAN) - node_padding(parent, AXIS_Y);
    bool is_in_line = node_flow(parent) == FLOW_ROW && !parent->style.wraps;
    float width = given_width(node, NAN, base, is_in_line && fills_slot(node, AXIS_Y, parent->style.align));
    return limited_size(node, AXIS_X,
                        isnan(width) ? width_by_content(node, content_width(node, kind), base) : width, NAN);
}

float fitted_width(Node *node, Room room, bool stretches) {
    float base = room.size[AXIS_X], free = base - node_margins(node, AXIS_X);
    bool fills_height = node->style.size[AXIS_Y].unit == SIZE_FILL && node_flow(node->parent) != FLOW_COLUMN;
    float width = stretches ? free : given_width(node, base, room.percent_base, fills_height);
    if (isnan(width)) {
        width = content_width(node, WIDTH_NATURAL);
        if (width > free)
            width = max_float(free, content_width(node, WIDTH_LEAST));
        width = width_by_content(node, width, room.percent_base);
    }
    return limited_size(node, AXIS_X, width, base);
}

Heights asked_heights(Node *node, float width, float percent_base) {
    const BoxStyle *style = &node->style;
    float height = resolved_size(style->size[AXIS_Y], percent_base);
    if (isnan(height) && style->aspect > 0) {
        height = width / style->aspect;
        if (!node_clips(node) && style->least[AXIS_Y].unit == SIZE_AUTO)
            height = max_float(height, content_heights(node, width).least);
    }
    Heights heights = isnan(height) ? content_heights(node, width) : (Heights){height, height};
    return (Heights){limited_size(node, AXIS_Y, heights.natural, percent_base),
                     limited_size(node, AXIS_Y, heights.least, percent_base)};
}

void align_in_slot(Node *node, HudAxis axis, float start, float slot, Packing align) {
    float fraction = node->style.anchor[axis];
    if (isnan(fraction))
        fraction = align == PACK_CENTER ? 0.5f : align == PACK_END ? 1 : 0;
    float spare = slot - node->trial.size[axis] - node_margins(node, axis);
    node->trial.at[axis] = start + node->style.margin[axis][0] + spare * fraction;
}

void fit_height(Node *node, float top, float slot, float percent_base, Packing align) {
    NodeBox *trial = &node->trial;
    float free = slot - node_margins(node, AXIS_Y);
    if (fills_slot(node, AXIS_Y, align)) {
        trial->size[AXIS_Y] = limited_size(node, AXIS_Y, free, percent_base);
        trial->has_definite_height = true;
    } else {
        Heights heights = asked_heights(node, trial->size[AXIS_X], percent_base);
        trial->size[AXIS_Y] = clamp_float(free, heights.least, heights.natural);
        trial->has_definite_height =
            node->style.aspect > 0 || !isnan(resolved_size(node->style.size[AXIS_Y], percent_base));
    }
    align_in_slot(node, AXIS_Y, top, slot, align);
}

float layout_room_estimate(const Node *node) {
    const Node *parent = node->parent;
    float room = node->hud ? node->hud->size[AXIS_X] : UNLIMITED_ROOM;
    if (parent)
        room = parent->style.scrolls[AXIS_X] ? UNLIMITED_ROOM
                                             : inner_size(parent, AXIS_X, layout_room_estimate(parent));
    float width = resolved_size(node->style.size[AXIS_X], room);
    return limited_size(node, AXIS_X, isnan(width) ? room - node_margins(node, AXIS_X) : width, room);
}

/* Asks a changed node again what it was asked before, up to the first answer that differs. */
static bool answers_change(Node *node) {
    Answers old = node->answers;
    node->answers = NO_ANSWERS;
    for (WidthKind kind = 0; kind < WIDTH_KIND_COUNT; kind++)
        if (!isnan(old.widths[kind]) && content_width(node, kind) != old.widths[kind])
            return true;
    if (!isnan(old.heights_width)) {
        Heights heights = content_heights(node, old.heights_width);
        if (heights.natural != old.heights.natural || heights.least != old.heights.least)
            return true;
    }
    return !isnan(old.baseline_size[AXIS_X]);
}

/* Brings the answers in a subtree up to date, children first. True if its parent must look again. */
static bool refresh(Node *node) {
    bool has_changed = node->needs & NEED_ANSWERS;
    if (node->below & NEED_ANSWERS)
        FOR_VISIBLE(child, node)
            has_changed |= node_needs(child, NEED_ANSWERS) && refresh(child);
    node->needs &= ~NEED_ANSWERS;
    node->below &= ~NEED_ANSWERS;
    if (!has_changed)
        return false;
    node_mark(node, NEED_PLACEMENT);
    return answers_change(node);
}

static void place(Node *node, NodeBox box);

static NodeBox rounded(NodeBox box) {
    for (HudAxis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        float end = snapped(box.at[axis] + box.size[axis]);
        box.at[axis] = snapped(box.at[axis]);
        box.size[axis] = end - box.at[axis];
    }
    return box;
}

/* Takes a box that was worked out from left to right. */
static void place_child(Node *child, NodeBox box) {
    const Node *parent = child->parent;
    if (parent->is_mirrored)
        box.at[AXIS_X] = parent->box.size[AXIS_X] - box.at[AXIS_X] - box.size[AXIS_X];
    place(child, child->rounds ? rounded(box) : box);
}

static void place_children(Node *node) {
    Room room = room_in(node, &node->box);
    node->container->solve(node, room);
    float end[2] = {0, 0};
    FOR_VISIBLE(child, node) {
        NodeBox box = child->trial;
        for (HudAxis axis = AXIS_X; axis <= AXIS_Y; axis++) {
            end[axis] = max_float(end[axis], box.at[axis] + box.size[axis] + child->style.margin[axis][1]);
            box.at[axis] += node->style.padding[axis][0];
        }
        place_child(child, box);
    }
    for (HudAxis axis = AXIS_X; axis <= AXIS_Y; axis++) {
        node->content_size[axis] = end[axis] + node_padding(node, axis);
        float most = node->style.scrolls[axis] ? node->content_size[axis] - node->box.size[axis] : 0;
        node->scroll[axis] = clamp_float(node->scroll[axis], 0, max_float(most, 0));
    }
}

static void place_content(Node *node) {
    float width = node->box.size[AXIS_X];
    node->placement_count++;
    if (node->container)
        place_children(node);
    if (node->caption)
        caption_fit(node, inner_size(node, AXIS_X, width), inner_size(node, AXIS_Y, node->box.size[AXIS_Y]));
    if (is_scripted(node) && is_narrowed(node, width) && width != node->scripted.narrow_width)
        node_mark(node, NEED_NARROW_MEASURE);
    if (node->hears_arrange)
        node_mark(node, NEED_ARRANGE_HOOK);
}

static void place(Node *node, NodeBox box) {
    const NodeBox *old = &node->box;
    bool is_resized =
        !node->is_placed || box.size[AXIS_X] != old->size[AXIS_X] || box.size[AXIS_Y] != old->size[AXIS_Y];
    bool is_stale =
        is_resized || node->needs & NEED_PLACEMENT || box.has_definite_height != old->has_definite_height;
    if (is_resized || box.at[AXIS_X] != old->at[AXIS_X] || box.at[AXIS_Y] != old->at[AXIS_Y] ||
        (is_stale && node->container))
        node_moved(node);
    if (is_resized)
        node_repaint(node, ALL_PHASES);
    node->box = box;
    node->is_placed = true;
    if (is_stale)
        place_content(node);
    if (node->below & NEED_PLACEMENT)
        FOR_VISIBLE(child, node)
            if (child->is_placed && node_needs(child, NEED_PLACEMENT))
                place(child, child->box);
    node->needs &= ~NEED_PLACEMENT;
    node->below &= ~NEED_PLACEMENT;
}

static bool take_failure(Hud *hud, Error *error) {
    if (!hud->has_failed)
        return true;
    hud->has_failed = false;
    *error = hud->error;
    node_mark_all(hud->top, 0, NEED_ANSWERS);
    return false;
}

bool hud_lay_out(Hud *hud, Error *error) {
    refresh(hud->top);
    place(hud->top, (NodeBox){.size = {hud->size[AXIS_X], hud->size[AXIS_Y]}, .has_definite_height = true});
    return take_failure(hud, error);
}

bool layout_measure(Node *node, float room, float size[2], Error *error) {
    refresh(node);
    Room inner = {{room + node_margins(node, AXIS_X), NAN}, NAN};
    size[AXIS_X] = fitted_width(node, inner, room < UNLIMITED_ROOM && fills_slot(node, AXIS_X, PACK_START));
    size[AXIS_Y] = asked_heights(node, size[AXIS_X], NAN).natural;
    return take_failure(node->hud, error);
}

bool layout_place(Node *node, NodeBox box, Error *error) {
    refresh(node);
    place_child(node, box);
    return take_failure(node->hud, error);
}
