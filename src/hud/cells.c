/* Containers that give each child a cell: a stack, whose children share one, and a grid. */
#include "hud/layout.h"

static float outer_asked_width(Node *child, WidthKind kind) {
    return asked_width(child, kind) + node_margins(child, AXIS_X);
}

/* Gives a child its width and place across a cell, and widens `heights` to hold it. */
static void fit_width(Node *child, float left, Room cell, Packing justify, Heights *heights) {
    child->trial.size[AXIS_X] = fitted_width(child, cell, fills_slot(child, AXIS_X, justify));
    align_in_slot(child, AXIS_X, left, cell.size[AXIS_X], justify);
    if (!isnan(cell.size[AXIS_Y]))
        return;
    Heights own = asked_heights(child, child->trial.size[AXIS_X], NAN);
    heights->natural = max_float(heights->natural, own.natural + node_margins(child, AXIS_Y));
    heights->least = max_float(heights->least, own.least + node_margins(child, AXIS_Y));
}

static float stack_width(Node *node, WidthKind kind) {
    float width = 0;
    FOR_VISIBLE(child, node)
        width = max_float(width, outer_asked_width(child, kind));
    return width;
}

static Solution solve_stack(Node *node, Room room) {
    Solution solution = {{0, 0}, visible_from(node->first)};
    float height = room.percent_base = room.size[AXIS_Y];
    FOR_VISIBLE(child, node) {
        fit_width(child, 0, room, PACK_START, &solution.heights);
        if (!isnan(height))
            fit_height(child, 0, height, height, PACK_START);
    }
    return solution;
}

const Container stack_container = {FLOW_NONE, stack_width, solve_stack};

/* Gives each column the width that its cells ask for, and returns the grid's. */
static float size_columns(Node *node, WidthKind kind) {
    GridColumn *columns = node->columns.items;
    size_t count = node->columns.count, index = 0;
    for (size_t i = 0; i < count; i++)
        columns[i].widths[kind] = columns[i].size.unit == SIZE_FIXED ? columns[i].size.amount : 0;
    FOR_VISIBLE(child, node) {
        GridColumn *column = &columns[index++ % count];
        if (column->size.unit != SIZE_FIXED)
            column->widths[kind] = max_float(column->widths[kind], outer_asked_width(child, kind));
    }
    float width = node->style.gap[AXIS_X] * (float)(count - 1), widest_filler = 0, fillers = 0;
    for (size_t i = 0; i < count; i++) {
        bool shares = kind == WIDTH_NATURAL && columns[i].size.unit == SIZE_FILL;
        widest_filler = max_float(widest_filler, shares ? columns[i].widths[kind] : 0);
        fillers += shares;
        width += shares ? 0 : columns[i].widths[kind];
    }
    return width + fillers * widest_filler;
}

static float grid_width(Node *node, WidthKind kind) {
    return node->columns.count ? size_columns(node, kind == WIDTH_LEAST ? WIDTH_WORDS : kind) : 0;
}

/* The equal share of `room` for the columns that fill, leaving out those whose words need more. */
static float filler_share(const Node *node, float room) {
    for (float share = INFINITY;;) {
        float left = room, fillers = 0;
        for (size_t i = 0; i < node->columns.count; i++) {
            const GridColumn *column = &node->columns.items[i];
            bool shares = column->size.unit == SIZE_FILL && column->width <= share;
            fillers += shares;
            left -= shares ? 0 : column->width;
        }
        if (fillers == 0 || !(left / fillers < share))
            return fillers == 0 ? 0 : share;
        share = left / fillers;
    }
}

/* Columns start at their longest words. The "auto" ones grow toward their natural widths, and those that
 * fill share the rest. */
static void fit_columns(Node *node, float width) {
    GridColumn *columns = node->columns.items;
    size_t count = node->columns.count;
    size_columns(node, WIDTH_NATURAL);
    float spare = width - size_columns(node, WIDTH_WORDS), wanted = 0;
    for (size_t i = 0; i < count; i++)
        if (columns[i].size.unit == SIZE_AUTO)
            wanted += columns[i].widths[WIDTH_NATURAL] - columns[i].widths[WIDTH_WORDS];
    float granted = spare + FIT_TOLERANCE >= wanted ? 1 : clamp_float(spare / wanted, 0, 1);
    for (size_t i = 0; i < count; i++) {
        const float *widths = columns[i].widths;
        float missing = widths[WIDTH_NATURAL] - widths[WIDTH_WORDS];
        columns[i].width = widths[WIDTH_WORDS] + (columns[i].size.unit == SIZE_AUTO ? missing * granted : 0);
    }
    float share = filler_share(node, width - node->style.gap[AXIS_X] * (float)(count - 1));
    for (size_t i = 0; i < count; i++)
        if (columns[i].size.unit == SIZE_FILL)
            columns[i].width = max_float(columns[i].width, share);
}

static Solution solve_grid(Node *node, Room room) {
    const BoxStyle *style = &node->style;
    Solution solution = {{0, 0}, node->columns.count ? visible_from(node->first) : NULL};
    if (solution.baseline_child)
        fit_columns(node, room.size[AXIS_X]);
    float top = 0;
    for (Node *first = solution.baseline_child, *end = first; first; first = end) {
        Heights heights = {0, 0};
        float left = 0;
        for (size_t i = 0; end && i < node->columns.count; i++, end = visible_from(end->next)) {
            float width = node->columns.items[i].width;
            fit_width(end, left, (Room){{width, NAN}, NAN}, style->justify, &heights);
            left += width + style->gap[AXIS_X];
        }
        for (Node *child = first; child != end; child = visible_from(child->next))
            fit_height(child, top, heights.natural, heights.natural, style->align);
        solution.heights = (Heights){top + heights.natural, top + heights.natural};
        top += heights.natural + style->gap[AXIS_Y];
    }
    return solution;
}

const Container grid_container = {FLOW_NONE, grid_width, solve_grid};
