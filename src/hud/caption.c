#include "hud/caption.h"

#include "hud/hud.h"

static Align mirrored(Align align) {
    switch (align) {
    case ALIGN_START:
    case ALIGN_LEFT: return ALIGN_RIGHT;
    case ALIGN_END:
    case ALIGN_RIGHT: return ALIGN_LEFT;
    default: return align;
    }
}

bool caption_set_style(Node *node, Font *font, const LayoutStyle *style, const TextPaint *paint,
                       float vertical_fraction, Error *error) {
    if (!node->caption && !(node->caption = allocate(1, sizeof *node->caption, error)))
        return false;
    Caption *caption = node->caption;
    font_retain(font);
    font_release(caption->font);
    caption->font = font;
    caption->paint = *paint;
    caption->vertical_fraction = vertical_fraction;
    LayoutStyle *own = &caption->style;
    *own = *style;
    own->width = own->anchor_x = own->anchor_y = 0;
    own->has_width = own->anchor_kind = own->vertical_align = 0;
    if (node->is_mirrored)
        own->align = mirrored(own->align);
    return true;
}

static bool has_right_to_left_run(const Layout *layout) {
    for (uint32_t i = 0; i < layout->run_count; i++)
        if (layout->runs[i].level & 1)
            return true;
    return false;
}

bool caption_set_content(Node *node, Layouter *layouter, const Content *content, Error *error) {
    Caption *caption = node->caption;
    const Layout *layout = &caption->text.layout;
    if (!text_set(&caption->text, layouter, content, caption->font, &caption->style, error))
        return false;
    /* In a mirrored HUD, a sentence that starts with a Latin name still runs from the right. A bare number
     * or a Latin name keeps its own direction. */
    if (node->is_mirrored && caption->style.direction == DIRECTION_AUTO && !(layout->lines->level & 1) &&
        has_right_to_left_run(layout)) {
        LayoutStyle style = caption->style;
        style.direction = DIRECTION_RTL;
        if (!text_set(&caption->text, layouter, content, caption->font, &style, error))
            return false;
    }
    caption->direction = caption->text.style.direction;
    caption->natural[AXIS_X] = layout->box.right - layout->box.left;
    caption->natural[AXIS_Y] = layout->box.bottom - layout->box.top;
    node_set_phase(node, PHASE_CONTENT, true);
    node_mark(node, NEED_ANSWERS);
    return true;
}

void caption_remove(Node *node) {
    Caption *caption = node->caption;
    if (!caption)
        return;
    text_free(&caption->text);
    font_release(caption->font);
    free(caption);
    node->caption = NULL;
}

static float rounded_up(const Node *node, float size) {
    return node->rounds ? ceilf(size - FIT_TOLERANCE) : size;
}

float caption_width(Node *node, WidthKind kind) {
    Caption *caption = node->caption;
    const LayoutStyle *style = &caption->text.style;
    float width = caption->natural[AXIS_X];
    if (kind == WIDTH_NATURAL || !caption->text.font || style->direction == DIRECTION_TTB)
        return rounded_up(node, width);
    /* Text that may be cut short can be as narrow as it must. */
    if (kind == WIDTH_LEAST || style->wrap_off || style->max_lines == 1)
        return 0;
    Hud *hud = node->hud;
    LayoutStyle unboxed = caption->text.used_style;
    unboxed.width = unboxed.has_width = 0;
    hud->has_failed |= !layout_least_width(hud->layouter, &caption->text.content, caption->text.font,
                                           &unboxed, &width, &hud->error);
    if (style->min_size > 0)
        width *= min_float(style->min_size / style_size(style, caption->text.font), 1);
    return rounded_up(node, min_float(width, caption->natural[AXIS_X]));
}

/* Lays the text out for a box, of which it is told only the sides that it does not fit. */
static const Layout *lay_out_in(Node *node, float width, float height) {
    Caption *caption = node->caption;
    Text *text = &caption->text;
    bool is_narrow = width + FIT_TOLERANCE < caption->natural[AXIS_X] && caption->direction != DIRECTION_TTB;
    bool is_low = height < INFINITY && (caption->style.min_size > 0 || caption->direction == DIRECTION_TTB);
    if (!is_narrow && !is_low && !text->style.has_width && text->style.height == caption->style.height)
        return &text->layout;
    LayoutStyle style = caption->style;
    style.direction = caption->direction;
    style.has_width = is_narrow;
    style.width = is_narrow ? width + FIT_TOLERANCE : 0;
    style.has_height |= is_low;
    style.height = is_low ? height + FIT_TOLERANCE : style.height;
    Hud *hud = node->hud;
    hud->has_failed |= !text_set(text, hud->layouter, &text->content, text->font, &style, &hud->error);
    return &text->layout;
}

float caption_height(Node *node, float width) {
    const Caption *caption = node->caption;
    if (width + FIT_TOLERANCE >= caption->natural[AXIS_X])
        return rounded_up(node, caption->natural[AXIS_Y]);
    /* This may replace the layout that it is drawn from. */
    node_mark(node, NEED_PLACEMENT);
    Rect box = lay_out_in(node, width, INFINITY)->box;
    return rounded_up(node, box.bottom - box.top);
}

static float top_in(const Caption *caption, float height) {
    Rect box = caption->text.layout.box;
    return (height - (box.bottom - box.top)) * caption->vertical_fraction - box.top;
}

float caption_baseline(Node *node, float width, float height) {
    if (!node->caption->text.font)
        return height;
    node_mark(node, NEED_PLACEMENT);
    float baseline = lay_out_in(node, width, height)->lines->baseline;
    return top_in(node->caption, height) + baseline;
}

static float horizontal_fraction(const Text *text) {
    bool starts_at_right = text->layout.lines->level & 1;
    switch (text->style.align) {
    case ALIGN_LEFT: return 0;
    case ALIGN_CENTER: return 0.5f;
    case ALIGN_RIGHT: return 1;
    case ALIGN_END: return !starts_at_right;
    default: return starts_at_right;
    }
}

void caption_fit(Node *node, float width, float height) {
    Caption *caption = node->caption;
    if (!caption->text.font)
        return;
    Rect box = lay_out_in(node, width, height)->box;
    float left = (width - (box.right - box.left)) * horizontal_fraction(&caption->text) - box.left;
    const BoxStyle *style = &node->style;
    caption->at =
        (Point){style->padding[AXIS_X][node->is_mirrored] + (caption->text.style.has_width ? 0 : left),
                style->padding[AXIS_Y][0] + top_in(caption, height)};
    if (node->rounds) {
        Point start = {box.left, caption->text.layout.lines->baseline};
        caption->at =
            (Point){snapped(caption->at.x + start.x) - start.x, snapped(caption->at.y + start.y) - start.y};
    }
    node_repaint(node, 1 << PHASE_CONTENT);
}

bool caption_draw(Caption *caption, Renderer *renderer, Point at, const Playback *playback, Error *error) {
    Text *text = &caption->text;
    TextPaint paint = caption->paint;
    if (isnan(paint.time) && !is_recording(renderer))
        paint.time = playback->time;
    TextRequest request = {.layouter = playback->layouter,
                           .content = text->content,
                           .font = text->font,
                           .retained = text,
                           .paint = &paint};
    return draw_text(renderer, at.x + caption->at.x, at.y + caption->at.y, &request, error);
}
