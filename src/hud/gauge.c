#include "hud/gauge.h"

#include "hud/hud.h"

/* The HUD has room in its list for every node. */
void gauge_start(Node *node) {
    if (!node->gauge || node->gauge->position || !node->hud || !hud_node(node->hud, node->id))
        return;
    NodeIds *moving = &node->hud->moving_gauges;
    moving->items[moving->count++] = node->id;
    node->gauge->position = (uint32_t)moving->count;
}

/* A script's finaliser may use a HUD after the collector has freed its list, or some of its gauges. */
static void remove_moving(Hud *hud, size_t index) {
    NodeIds *moving = &hud->moving_gauges;
    if (index >= moving->count)
        return;
    moving->items[index] = moving->items[--moving->count];
    Node *moved = index < moving->count ? hud_node(hud, moving->items[index]) : NULL;
    if (moved && moved->gauge)
        moved->gauge->position = (uint32_t)index + 1;
}

void gauge_stop(Node *node) {
    if (!node->gauge || !node->gauge->position)
        return;
    remove_moving(node->hud, node->gauge->position - 1);
    node->gauge->position = 0;
}

bool gauge_set(Node *node, const GaugeStyle *style, Error *error) {
    if (!style) {
        gauge_stop(node);
        free(node->gauge);
        node->gauge = NULL;
    } else if (node->gauge || (node->gauge = allocate(1, sizeof *node->gauge, error))) {
        node->gauge->style = *style;
        gauge_start(node);
    } else {
        return false;
    }
    node_set_phase(node, PHASE_CONTENT, node->caption || (style && style->has_fill));
    return true;
}

/* Returns whether the trail is still to move. */
static bool advance(Node *node, float seconds) {
    Gauge *gauge = node->gauge;
    float filled = node->value <= 0 ? 0 : node->value >= node->max ? 1 : node->value / node->max;
    float trailing = gauge->trailing;
    /* Only a fresh trail waits. Under a steady drain it would otherwise never go. */
    if (trailing > filled && gauge->wait > 0)
        gauge->wait -= seconds;
    else
        trailing = max_float(trailing - gauge->style.drain * seconds, filled);
    if (trailing <= filled)
        gauge->wait = gauge->style.hold;
    if (filled != gauge->filled || trailing != gauge->trailing)
        node_repaint(node, gauge->style.has_fill ? 1 << PHASE_CONTENT : ALL_PHASES);
    gauge->filled = filled;
    gauge->trailing = trailing;
    return trailing > filled;
}

void gauges_advance(Hud *hud, float seconds) {
    for (size_t i = hud->moving_gauges.count; i-- > 0;) {
        Node *node = hud_node(hud, hud->moving_gauges.items[i]);
        if (!node || !node->gauge)
            remove_moving(hud, i);
        else if (!advance(node, seconds))
            gauge_stop(node);
    }
}

static Rect filled_part(const Node *node, float fraction) {
    const GaugeStyle *style = &node->gauge->style;
    Rect part = rect_grown(node_area(node), -style->inset);
    float width = node_rounded(node, (part.right - part.left) * fraction);
    float height = node_rounded(node, (part.bottom - part.top) * fraction);
    switch (style->heading) {
    case TOWARD_RIGHT: part.right = part.left + width; break;
    case TOWARD_LEFT: part.left = part.right - width; break;
    case TOWARD_TOP: part.top = part.bottom - height; break;
    default: part.bottom = part.top + height;
    }
    return part;
}

static bool draw_part(Renderer *renderer, Point at, Rect part, const ShapePaint *paint, Error *error) {
    return rect_is_empty(part) || draw_rect(renderer, (Point){at.x + part.left, at.y + part.top},
                                            rect_moved(part, -part.left, -part.top), paint, error);
}

bool gauge_draw(const Node *node, Renderer *renderer, Point at, Error *error) {
    const Gauge *gauge = node->gauge;
    const GaugeStyle *style = &gauge->style;
    if (style->has_trail && gauge->trailing > gauge->filled &&
        !draw_part(renderer, at, filled_part(node, gauge->trailing), &style->trail, error))
        return false;
    return !style->has_fill || draw_part(renderer, at, filled_part(node, gauge->filled), &style->fill, error);
}
