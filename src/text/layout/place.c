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

static float top_of_text(const Line *first, const Line *last, const LayoutStyle *style, float cap_height) {
    if (style->anchor_kind != ANCHOR_BOX)
        return (style->anchor_kind == ANCHOR_CAP_MIDDLE ? cap_height / 2 : 0) - first->baseline;
    float text_height = last->y + last->height, height = style->has_height ? style->height : text_height;
    return (height - text_height) * (float)style->vertical_align / 2 - height * style->anchor_y;
}

Rect place_lines(Line *lines, uint32_t line_count, Run *runs, const LayoutStyle *style, float cap_height) {
    const Line *last = &lines[line_count - 1];
    float width = style->width, top = top_of_text(lines, last, style, cap_height);
    for (const Line *line = lines; !style->has_width && line <= last; line++)
        width = max_float(width, line->width);

    Rect box = {INFINITY, top, -INFINITY, top + (last->y + last->height)};
    for (Line *line = lines; line <= last; line++) {
        line->x = (width - line->width) * left_share(style->align, line) - width * style->anchor_x + 0.0f;
        line->y += top;
        line->baseline += top;
        for (uint32_t i = 0; i < line->run_count; i++)
            runs[line->first_run + i].x += line->x;
        box.left = min_float(box.left, line->x);
        box.right = max_float(box.right, line->x + line->width);
    }
    return box;
}
