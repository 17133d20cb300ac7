#include "hud/gauge.h"

bool gauge_set(Node *node, const GaugeStyle *style, Error *error) {
    if (!style) {
        free(node->gauge);
        node->gauge = NULL;
    } else if (node->gauge || (node->gauge = allocate(1, sizeof *node->gauge, error))) {
        node->gauge->style = *style;
        node_mark(node, NEED_GAUGE);
    } else {
        return false;
    }
    node_set_phase(node, PHASE_CONTENT, node->caption || (style && style->has_fill));
    return true;
}

bool gauge_advance(Node *node, float seconds) {
    Gauge *gauge = node->gauge;
    if (!gauge)
        return false;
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
