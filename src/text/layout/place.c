#include "text/layout/place.h"

#include <math.h>

/* How much of the spare room goes on the line's left. */
static float left_share(Align align, const Line *line) {
    bool rtl = line->level & 1;
    switch (align) {
    case ALIGN_LEFT: return 0;
    case ALIGN_CENTER: return 0.5f;
    case ALIGN_RIGHT: return 1;
    case ALIGN_END: return !rtl;
    default: return rtl;
    }
}

LayoutStyle style_along_lines(const LayoutStyle *style) {
    LayoutStyle turned = *style;
    turned.width = style->height;
    turned.has_width = style->has_height;
    turned.height = style->width;
    turned.has_height = style->has_width;
    if (style->anchor_kind == ANCHOR_BOX) {
        turned.anchor_x = style->anchor_y;
        turned.anchor_y = 1 - style->anchor_x;
    }
    return turned;
}

static float top_of_text(const Layout *layout, float text_height, const LayoutStyle *style,
                         float cap_height) {
    if (style->anchor_kind != ANCHOR_BOX) {
        float above = layout->is_vertical                       ? layout->center
                      : style->anchor_kind == ANCHOR_CAP_MIDDLE ? cap_height / 2
                                                                : 0;
        return above - layout->lines[0].baseline;
    }
    float height = style->has_height ? style->height : text_height;
    return (height - text_height) * (float)style->vertical_align / 2 - height * style->anchor_y;
}

void place_lines(Layout *layout, Line *lines, Run *runs, const LayoutStyle *style, float cap_height) {
    const Line *last = &lines[layout->line_count - 1];
    float width = style->width, height = last->y + last->height;
    float top = top_of_text(layout, height, style, cap_height);
    for (const Line *line = lines; !style->has_width && line <= last; line++)
        width = max_float(width, line->width);

    Rect box = {INFINITY, top, -INFINITY, top + height};
    for (Line *line = lines; line <= last; line++) {
        line->x = (width - line->width) * left_share(style->align, line) - width * style->anchor_x + 0.0f;
        line->y += top;
        line->baseline += top;
        for (uint32_t i = 0; i < line->run_count; i++)
            runs[line->first_run + i].x += line->x;
        box.left = min_float(box.left, line->x);
        box.right = max_float(box.right, line->x + line->width);
        line->x += line->level & 1 ? 0 : line->indent;
        line->width -= line->indent;
    }
    layout->box = layout_rect(layout, box);
    if (style->has_height && height > with_tolerance(style->height))
        layout->overflow |= OVERFLOW_SPILLS;
}
