/* The ways to draw a plain string, quickest first: its stamp, the type case, one run, and draw_text. */
#include "draw/label.h"

#include "draw/text_key.h"

/* The arguments of draw_label. */
typedef struct {
    Renderer *renderer;
    Layouter *layouter;
    Point at;
    Content content;
    Font *font;
    Color color;
    Error *error;
} Call;

/* `layout` and `missed` are NULL if the label has not been laid out. */
static NEVER_INLINE bool draw_as_any_text(Call call, const Layout *layout, const CacheKey *missed,
                                          bool is_kept) {
    TextPaint paint = DEFAULT_TEXT_PAINT;
    paint.ink.color = call.color;
    TextRequest request = {
        .layouter = call.layouter, .content = call.content, .font = call.font, .paint = &paint};
    return layout ? draw_missed_text(call.renderer, call.at.x, call.at.y, &request, layout, missed, is_kept,
                                     call.error)
                  : draw_text(call.renderer, call.at.x, call.at.y, &request, call.error);
}

ALWAYS_INLINE Point device_origin(const DrawState *state, Point at) {
    return (Point){snapped(state->transform.x + at.x * state->plain_scale),
                   snapped(state->transform.y + at.y * state->plain_scale)};
}

/* Plain text has only a fill. */
static NEVER_INLINE bool press_fill(Renderer *renderer, Point origin, Stamp stamp, Color color,
                                    Error *error) {
    Placement placement = place_plainly(renderer->stack.top.plain_scale, origin.x, origin.y);
    for (size_t i = 0; i < stamp.piece_count; stamp.quads += stamp.pieces[i++].quad_count)
        if (!press_piece(&renderer->list, &renderer->stack, &placement, &stamp.pieces[i], stamp.quads, color,
                         error))
            return false;
    return true;
}

static bool is_one_plain_run(const Layout *layout, float scale) {
    return layout->run_count == 1 && layout->line_count == 1 && !layout->runs->raises_glyphs &&
           layout->largest_size * scale <= LARGEST_BITMAP_EM &&
           layout->box.right * scale <= MOST_UNWINDOWED_TEXELS;
}

static NEVER_INLINE bool lay_out_and_draw(Call call, CacheKey key, bool is_kept) {
    Renderer *renderer = call.renderer;
    const DrawState *state = &renderer->stack.top;
    const Layout *layout = layout_text(call.layouter, &call.content, call.font, NULL, call.error);
    if (!layout)
        return false;
    Point origin = device_origin(state, call.at);
    Rect reach =
        rect_scaled(rect_grown(layout->box, ink_margin(layout->largest_size, 0)), state->plain_scale);
    if (!rect_overlaps(state->visible, rect_moved(reach, origin.x, origin.y)))
        return true;
    if (!is_one_plain_run(layout, state->plain_scale))
        return draw_as_any_text(call, layout, &key, is_kept);
    if (!letter_plain_run(renderer, layout, state->plain_scale, call.error))
        return false;
    Stamp stamp = builder_stamp(&renderer->builder);
    if (is_kept)
        stamp_store(&renderer->stamps, &key, stamp, &renderer->atlas);
    return press_fill(renderer, origin, stamp, color_premultiplied(call.color, state->opacity), call.error);
}

bool draw_label(Renderer *renderer, Layouter *layouter, float x, float y, const char *text, uint32_t length,
                Font *font, Color color, Error *error) {
#define CALL ((Call){renderer, layouter, {x, y}, {.text = text, .length = length}, font, color, error})
    const DrawState *state = &renderer->stack.top;
    float scale = state->plain_scale;
    if (UNLIKELY(scale == 0 || state->smooth || renderer->batch_z != 0 || length >= LONG_TEXT_BYTES))
        return draw_as_any_text(CALL, NULL, NULL, false);

    Point origin = device_origin(state, (Point){x, y});
    Paint paint = {1, 0, 0, 1, origin.x, origin.y, color_premultiplied(color, state->opacity), 0};
    StampHead head = stamp_head(font->serial, scale, STAMP_EXACT);
    CacheKey key = cache_key(&head, sizeof head, text, length);
    Stamp stamp;
    if (stamp_find(&renderer->stamps, &key, &renderer->atlas, &stamp)) {
        if (UNLIKELY(stamp.piece_count != 1 || stamp.pieces->is_moved || state->is_clipped))
            return press_fill(renderer, origin, stamp, paint.color, error);
        return press_unclipped(&renderer->list, state, stamp.pieces, stamp.quads, &paint, error);
    }

    bool is_kept = was_seen_before(renderer, &key);
    bool starts_in_view =
        origin.x >= 0 && origin.x < state->visible.right && origin.y >= 0 && origin.y < state->visible.bottom;
    if (!is_kept && starts_in_view && !state->is_clipped && length - 1 < LONGEST_SET_LABEL &&
        set_label(&renderer->type_cases, &renderer->strikes, &renderer->list,
                  &(Label){text, length, font, scale, paint}))
        return true;
    return lay_out_and_draw(CALL, key, is_kept);
#undef CALL
}
