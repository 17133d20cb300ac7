/* Rows and columns, by the algorithm of CSS Flexible Box Layout. A size of "fill" along the main axis is a
 * flex item whose outer base size is 0. */
#include "hud/layout.h"

typedef struct {
    Node *node;
    HudAxis main;
    Room room;
    float main_base; /* for percentages */
} Flex;

/* The children from `first` up to `end`, which is NULL after the last. */
typedef struct {
    Node *first, *end;
    int count;
    float length; /* with margins and gaps */
} FlexLine;

#define FOR_LINE(child, line)                                                                                \
    for (Node *child = (line)->first; (child) != (line)->end; /* NOLINT(bugprone-macro-parentheses) */       \
         (child) = visible_from((child)->next))

static bool fills_main(const Node *child, HudAxis main) {
    return child->style.size[main].unit == SIZE_FILL;
}

static float shrink_of(const Node *child, HudAxis main) {
    float shrink = child->style.shrink;
    return !isnan(shrink) ? shrink : child->style.size[main].unit == SIZE_FIXED ? 0 : 1;
}

/* What a child with no least size of its own may shrink to: its content, or a smaller size that it has. */
static float automatic_least(const Flex *flex, Node *child) {
    if (node_clips(child))
        return 0;
    float width = child->trial.size[AXIS_X], least;
    if (flex->main == AXIS_X)
        least = width_by_content(child, content_width(child, WIDTH_WORDS), flex->room.percent_base);
    else
        least = content_heights(child, width).least;
    if (child->style.aspect > 0)
        least = max_float(least, child->item.by_aspect);
    return min_float(resolved_size(child->style.size[flex->main], flex->main_base), least);
}

/* The automatic least size costs a measurement, so it is found only once a child would go below its base. */
static float limited_main(const Flex *flex, Node *child, float size) {
    FlexItem *item = &child->item;
    if (isnan(item->least) && (size < item->base || fills_main(child, flex->main) || child->style.aspect > 0))
        item->least = automatic_least(flex, child);
    return limited_size(child, flex->main, max_float(item->least, size), flex->main_base);
}

static float row_base(const Flex *flex, Node *child) {
    const BoxStyle *style = &flex->node->style;
    float height_base = flex->room.percent_base;
    float height = !style->wraps && fills_slot(child, AXIS_Y, style->align)
                       ? height_base - node_margins(child, AXIS_Y)
                       : resolved_size(child->style.size[AXIS_Y], height_base);
    if (child->style.aspect > 0 && !isnan(height))
        child->item.by_aspect = width_by_aspect(child, limited_size(child, AXIS_Y, height, height_base));
    float width = resolved_size(child->style.size[AXIS_X], flex->main_base);
    if (fills_main(child, AXIS_X))
        return -node_margins(child, AXIS_X);
    if (isnan(width))
        width = child->item.by_aspect > 0
                    ? child->item.by_aspect
                    : width_by_content(child, content_width(child, WIDTH_NATURAL), height_base);
    return max_float(width, node_padding(child, AXIS_X));
}

static float column_base(const Flex *flex, Node *child) {
    const BoxStyle *style = &flex->node->style;
    bool stretches = !style->wraps && fills_slot(child, AXIS_X, style->align);
    float width = isnan(flex->room.size[AXIS_X]) ? asked_width(child, WIDTH_NATURAL)
                                                 : fitted_width(child, flex->room, stretches);
    float height = resolved_size(child->style.size[AXIS_Y], flex->main_base);
    child->trial.size[AXIS_X] = width;
    child->trial.has_definite_height = !isnan(height) || !isnan(flex->main_base) || child->style.aspect > 0;
    if (child->style.aspect > 0 &&
        (isnan(height) || stretches || child->style.size[AXIS_X].unit != SIZE_AUTO))
        child->item.by_aspect = width / child->style.aspect;
    if (fills_main(child, AXIS_Y) && !isnan(flex->room.size[AXIS_Y])) {
        child->trial.has_definite_height = true;
        return -node_margins(child, AXIS_Y);
    }
    if (isnan(height))
        height = child->style.aspect > 0 ? child->item.by_aspect : content_heights(child, width).natural;
    return max_float(height, node_padding(child, AXIS_Y));
}

/* Gives a child its base size, and as its trial's the size that it would have if there were room. */
static void start_item(const Flex *flex, Node *child) {
    FlexItem *item = &child->item;
    item->by_aspect = 0;
    item->least = child->style.least[flex->main].unit == SIZE_AUTO ? NAN : 0;
    item->base = flex->main == AXIS_X ? row_base(flex, child) : column_base(flex, child);
    child->trial.size[flex->main] = limited_main(flex, child, item->base);
}

static float outer_size(const Node *child, HudAxis axis) {
    return child->trial.size[axis] + node_margins(child, axis);
}

static FlexLine take_line(const Flex *flex, Node *first, float limit) {
    FlexLine line = {first, first, 0, 0};
    for (; line.end; line.end = visible_from(line.end->next), line.count++) {
        float length = line.length + (line.count ? flex->node->style.gap[flex->main] : 0) +
                       outer_size(line.end, flex->main);
        if (line.count && length > limit + FIT_TOLERANCE)
            break;
        line.length = length;
    }
    return line;
}

static float flex_factor(const Flex *flex, const Node *child, bool grows) {
    if (!grows)
        return shrink_of(child, flex->main);
    return child->style.grow == 0 && fills_main(child, flex->main) ? 1 : child->style.grow;
}

/* Children grow by their factors alone, and shrink by their factors times their content's size. */
static float flex_weight(const Flex *flex, const Node *child, bool grows) {
    return child->item.factor *
           (grows ? 1 : max_float(child->item.base - node_padding(child, flex->main), 0));
}

typedef struct {
    float free, factors, weights;
} FreeSpace;

static FreeSpace free_space(const Flex *flex, const FlexLine *line, bool grows) {
    FreeSpace space = {
        flex->room.size[flex->main] - flex->node->style.gap[flex->main] * (float)(line->count - 1), 0, 0};
    FOR_LINE(child, line) {
        const FlexItem *item = &child->item;
        space.free -= node_margins(child, flex->main) +
                      (item->factor == 0 ? child->trial.size[flex->main] : item->base);
        space.factors += item->factor;
        space.weights += flex_weight(flex, child, grows);
    }
    return space;
}

/* Shares out the line's spare or missing length. A child that meets a limit is frozen there, by setting its
 * factor to 0, and the rest share again. */
static void flex_line(const Flex *flex, FlexLine *line) {
    HudAxis main = flex->main;
    bool grows = line->length < flex->room.size[main], can_flex = false;
    FOR_LINE(child, line) {
        float size = child->trial.size[main], base = child->item.base;
        child->item.factor = (grows ? base > size : base < size) ? 0 : flex_factor(flex, child, grows);
        can_flex |= child->item.factor > 0;
    }
    if (!can_flex)
        return;
    FreeSpace space = free_space(flex, line, grows);
    for (float first_free = space.free; space.factors > 0; space = free_space(flex, line, grows)) {
        if (space.factors < 1 && fabsf(first_free * space.factors) < fabsf(space.free))
            space.free = first_free * space.factors;
        float violation = 0;
        FOR_LINE(child, line) {
            if (child->item.factor == 0)
                continue;
            float share = space.weights > 0 ? flex_weight(flex, child, grows) / space.weights : 0;
            float target = child->item.base + space.free * share;
            child->trial.size[main] = limited_main(flex, child, target);
            violation += child->item.violation = child->trial.size[main] - target;
        }
        FOR_LINE(child, line)
            if (!(violation > 0 ? child->item.violation <= 0 : violation < 0 && child->item.violation >= 0))
                child->item.factor = 0;
    }
    line->length = flex->room.size[main] - space.free;
}

static void justify_line(const Flex *flex, const FlexLine *line) {
    const BoxStyle *style = &flex->node->style;
    float spare = flex->room.size[flex->main] - line->length, count = (float)line->count;
    float at = 0, between = 0;
    if (style->justify == PACK_CENTER || style->justify == PACK_END) {
        at = style->justify == PACK_END ? spare : spare / 2;
    } else if (spare > 0 && style->justify >= PACK_BETWEEN) {
        float ends = style->justify == PACK_BETWEEN ? 0 : style->justify == PACK_AROUND ? 0.5f : 1;
        between = spare / max_float(count - 1 + 2 * ends, 1);
        at = between * ends;
    }
    FOR_LINE(child, line) {
        child->trial.at[flex->main] = at + child->style.margin[flex->main][0];
        at += outer_size(child, flex->main) + style->gap[flex->main] + between;
    }
}

static bool sits_on_baseline(const Node *child) {
    return child->parent->style.align == PACK_BASELINE && isnan(child->style.anchor[AXIS_Y]) &&
           child->style.size[AXIS_Y].unit != SIZE_FILL;
}

/* Places a row's line at `top`, and returns its heights. */
static Heights align_row_line(const Flex *flex, const FlexLine *line, float top, Node **baseline_child) {
    const BoxStyle *style = &flex->node->style;
    float base = flex->room.percent_base, above = -INFINITY, below = -INFINITY;
    Heights heights = {0, 0};
    FOR_LINE(child, line) {
        Heights own = asked_heights(child, child->trial.size[AXIS_X], base);
        float margins = node_margins(child, AXIS_Y);
        heights = (Heights){max_float(heights.natural, own.natural + margins),
                            max_float(heights.least, own.least + margins)};
        if (!sits_on_baseline(child))
            continue;
        fit_height(child, 0, own.natural + margins, base, PACK_START);
        child->item.baseline = child->style.margin[AXIS_Y][0] + content_baseline(child, &child->trial);
        above = max_float(above, child->item.baseline);
        below = max_float(below, own.natural + margins - child->item.baseline);
        if (line->first == visible_from(flex->node->first) && !sits_on_baseline(*baseline_child))
            *baseline_child = child;
    }
    heights = (Heights){max_float(heights.natural, above + below), max_float(heights.least, above + below)};
    if (isnan(flex->room.size[AXIS_Y]))
        return heights;
    float slot = style->wraps ? heights.natural : flex->room.size[AXIS_Y];
    FOR_LINE(child, line) {
        if (sits_on_baseline(child))
            child->trial.at[AXIS_Y] += top + above - child->item.baseline;
        else
            fit_height(child, top, slot, base, style->align);
    }
    return heights;
}

static Flex start_flex(Node *node, HudAxis main, Room room) {
    Flex flex = {node, main, room, main == AXIS_X ? room.size[AXIS_X] : room.percent_base};
    FOR_VISIBLE(child, node)
        start_item(&flex, child);
    return flex;
}

static Solution solve_row(Node *node, Room room) {
    Flex flex = start_flex(node, AXIS_X, room);
    Solution solution = {{0, 0}, visible_from(node->first)};
    float top = 0;
    for (Node *first = solution.baseline_child; first;) {
        FlexLine line = take_line(&flex, first, node->style.wraps ? room.size[AXIS_X] : INFINITY);
        flex_line(&flex, &line);
        justify_line(&flex, &line);
        Heights heights = align_row_line(&flex, &line, top, &solution.baseline_child);
        solution.heights =
            (Heights){top + heights.natural, top + (node->style.wraps ? heights.natural : heights.least)};
        top += heights.natural + node->style.gap[AXIS_Y];
        first = line.end;
    }
    return solution;
}

/* The heights of a column's line. Children that fill get equal shares, so each needs the tallest one's. */
static Heights column_line_heights(const Flex *flex, const FlexLine *line) {
    Heights heights = {line->length, line->length};
    float tallest = 0;
    FOR_LINE(child, line)
        if (fills_main(child, AXIS_Y))
            tallest = max_float(tallest, outer_size(child, AXIS_Y));
    FOR_LINE(child, line) {
        float height = child->trial.size[AXIS_Y];
        if (fills_main(child, AXIS_Y))
            heights.natural += tallest - outer_size(child, AXIS_Y);
        if (shrink_of(child, AXIS_Y) > 0 && child->style.size[AXIS_Y].unit != SIZE_FIXED)
            heights.least -=
                max_float(height - asked_heights(child, child->trial.size[AXIS_X], flex->main_base).least, 0);
    }
    return heights;
}

/* Places a column's line at `left`, and returns its width. */
static float align_column_line(const Flex *flex, const FlexLine *line, float left) {
    const BoxStyle *style = &flex->node->style;
    float slot = style->wraps ? 0 : flex->room.size[AXIS_X];
    if (style->wraps)
        FOR_LINE(child, line)
            slot = max_float(slot, outer_size(child, AXIS_X));
    if (isnan(flex->room.size[AXIS_X]))
        return slot;
    FOR_LINE(child, line) {
        float *width = &child->trial.size[AXIS_X], base = flex->room.size[AXIS_X];
        if (fills_slot(child, AXIS_X, style->align))
            *width = limited_size(child, AXIS_X, slot - node_margins(child, AXIS_X), base);
        else if (child->style.aspect > 0 && child->style.size[AXIS_X].unit == SIZE_AUTO)
            *width = limited_size(child, AXIS_X, width_by_aspect(child, child->trial.size[AXIS_Y]), base);
        else if (style->wraps && child->style.size[AXIS_X].unit == SIZE_AUTO)
            *width = limited_size(
                child, AXIS_X,
                min_float(slot - node_margins(child, AXIS_X), content_width(child, WIDTH_NATURAL)), base);
        align_in_slot(child, AXIS_X, left, slot, style->align);
    }
    return slot;
}

/* A column whose height is not known yet wraps at the most that it could be. */
static float column_wrap_limit(const Node *node, float height) {
    if (!node->style.wraps)
        return INFINITY;
    if (!isnan(height))
        return height;
    float most = min_float(resolved_size(node->style.size[AXIS_Y], NAN), INFINITY);
    return limited_size(node, AXIS_Y, most, NAN) - node_padding(node, AXIS_Y);
}

static Solution solve_column_lines(Node *node, Room room, float *width) {
    Flex flex = start_flex(node, AXIS_Y, room);
    Solution solution = {{0, 0}, visible_from(node->first)};
    float left = 0, limit = column_wrap_limit(node, room.size[AXIS_Y]);
    for (Node *first = solution.baseline_child; first;) {
        FlexLine line = take_line(&flex, first, limit);
        if (isnan(room.size[AXIS_Y])) {
            Heights heights = column_line_heights(&flex, &line);
            solution.heights = (Heights){max_float(solution.heights.natural, heights.natural),
                                         max_float(solution.heights.least, heights.least)};
        } else {
            flex_line(&flex, &line);
            justify_line(&flex, &line);
        }
        if (node->style.wraps || !isnan(room.size[AXIS_Y]))
            *width = left + align_column_line(&flex, &line, left);
        left = *width + node->style.gap[AXIS_X];
        first = line.end;
    }
    return solution;
}

static Solution solve_column(Node *node, Room room) {
    float width = 0;
    return solve_column_lines(node, room, &width);
}

static float row_width(Node *node, WidthKind kind) {
    if (node->style.wraps && kind != WIDTH_NATURAL)
        return stack_container.width(node, kind);
    float width = 0, widest_filler = 0, fillers = 0, gap = 0;
    FOR_VISIBLE(child, node) {
        WidthKind own = kind == WIDTH_LEAST ? WIDTH_WORDS : kind;
        float asked = asked_width(child, own) + node_margins(child, AXIS_X);
        if (kind == WIDTH_NATURAL && fills_main(child, AXIS_X)) {
            widest_filler = max_float(widest_filler, asked);
            fillers++;
            asked = 0;
        }
        width += gap + asked;
        gap = node->style.gap[AXIS_X];
    }
    return max_float(width + fillers * widest_filler, 0);
}

static float column_width(Node *node, WidthKind kind) {
    float width = stack_container.width(node, kind);
    if (node->style.wraps && kind == WIDTH_NATURAL) {
        float base = resolved_size(node->style.size[AXIS_Y], NAN);
        base = isnan(base) ? NAN : limited_size(node, AXIS_Y, base, NAN) - node_padding(node, AXIS_Y);
        solve_column_lines(node, (Room){{NAN, NAN}, base}, &width);
    }
    return width;
}

const Container row_container = {FLOW_ROW, row_width, solve_row},
                column_container = {FLOW_COLUMN, column_width, solve_column};
