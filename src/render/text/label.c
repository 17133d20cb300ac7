/* The ways to draw a label, quickest first: its stamp, the type case, plain lettering, and draw_text. */
#include "render/text/label.h"

#include "render/text/text_key.h"

enum { LONGEST_SHORT_LABEL = 24 };

/* One call's arguments. */
typedef struct {
    Renderer *renderer;
    Layouter *layouter;
    Point at;
    const char *text;
    uint32_t length;
    Font *font;
    Color color;
    const TextPaint *paint; /* NULL if there is only the colour */
    Error *error;
} Call;

/* `layout` and `missed` are NULL if the label has not been laid out. */
static NEVER_INLINE bool draw_as_any_text(const Call *call, const Layout *layout, const CacheKey *missed,
                                          bool is_kept) {
    TextPaint plain = DEFAULT_TEXT_PAINT;
    plain.ink.color = call->color;
    TextRequest request = {.layouter = call->layouter,
                           .content = {.text = call->text, .length = call->length},
                           .font = call->font,
                           .paint = call->paint ? call->paint : &plain};
    return missed ? draw_missed_text(call->renderer, call->at.x, call->at.y, &request, layout, missed,
                                     is_kept, call->error)
                  : draw_text(call->renderer, call->at.x, call->at.y, &request, call->error);
}

ALWAYS_INLINE Point device_origin(const DrawState *state, Point at) {
    return (Point){snapped(state->transform.x + at.x * state->plain_scale),
                   snapped(state->transform.y + at.y * state->plain_scale)};
}

static NEVER_INLINE bool emit_anyhow(Renderer *renderer, Point origin, const LayerRange *range,
                                     const Quad *quads, Color color, Error *error) {
    Placement placement;
    place_plainly(&placement, renderer->stack.top.plain_scale, origin.x, origin.y);
    return emit_range(&renderer->list, &renderer->stack, &placement, range, quads, color, error);
}

/* Here and below, `ink` is NULL for a label that has only a fill. */
ALWAYS_INLINE bool emit_label(Renderer *renderer, Point origin, QuadSet set, const Ink *ink, Color fill,
                              float opacity, Error *error) {
    bool is_whole = !renderer->stack.top.is_clipped && rect_holds_point(renderer->stack.top.visible, origin);
    for (const LayerRange *range = set.ranges; range < set.ranges + set.range_count; range++) {
        Color color = color_premultiplied(ink ? layer_color(ink, range->layer) : fill, opacity);
        if (!(LIKELY(is_whole && !range->is_moved)
                  ? emit_moved(&renderer->list, origin, color, range_quads(range, set.quads), error)
                  : emit_anyhow(renderer, origin, range, set.quads, color, error)))
            return false;
        set.quads += range->quad_count;
    }
    return true;
}

static NEVER_INLINE bool lay_out_and_draw(const Call *call, CacheKey key, bool is_kept) {
    Renderer *renderer = call->renderer;
    const DrawState *state = &renderer->stack.top;
    Content content = {.text = call->text, .length = call->length};
    const Layout *layout = layout_text(call->layouter, &content, call->font, NULL, call->error);
    if (!layout)
        return false;
    if (call->paint || !is_plain_layout(layout, state->plain_scale, true) ||
        max_float(layout->box.right, layout->box.bottom) * state->plain_scale > MOST_UNCULLED_TEXELS)
        return draw_as_any_text(call, layout, &key, is_kept);
    Point origin = device_origin(state, call->at);
    Rect reach =
        rect_scaled(rect_grown(layout->box, ink_margin(layout->largest_size, 0)), state->plain_scale);
    if (!rect_overlaps(state->visible, rect_moved(reach, origin.x, origin.y)))
        return true;
    if (!build_plain_quads(renderer, layout, state->plain_scale, true, call->error))
        return false;
    QuadSet set = builder_quads(&renderer->builder);
    if (is_kept)
        quad_cache_store(&renderer->quad_cache, &key, set, &renderer->atlas);
    return emit_label(renderer, origin, set, NULL, call->color, state->opacity, call->error);
}

ALWAYS_INLINE bool set_layers(const Call *call, Point origin, const Ink *ink, float opacity) {
    Renderer *renderer = call->renderer;
    const DrawState *state = &renderer->stack.top;
    /* One that starts out of sight is better laid out, which may show that it need not be drawn. */
    if (!rect_holds_point(state->visible, origin) || state->plane_count ||
        call->length - 1 >= LONGEST_TABLE_LABEL)
        return false;
    Label label = {call->text, call->length, call->font, state->plain_scale,
                   state->is_clipped ? &state->visible : NULL};
    LayerPass passes[LAYER_FILL + 1];
    int count = 0;
    for (uint32_t layers = ink ? ink_layers(ink) - LAYER_BIT(LAYER_FILL) : 0; layers; layers &= layers - 1) {
        Layer layer = (Layer)__builtin_ctz(layers);
        LayerShape shape = layer_texel_shape(ink, layer, label.scale, true);
        if (shape.outline > WIDEST_OUTLINE || shape.blur > WIDEST_BLUR)
            return false;
        passes[count++] = (LayerPass){shape.outline,
                                      shape.blur,
                                      true,
                                      {origin.x + shape.offset.x, origin.y + shape.offset.y},
                                      color_word(color_premultiplied(layer_color(ink, layer), opacity))};
    }
    passes[count++] =
        (LayerPass){.origin = origin, .color = color_word(color_premultiplied(call->color, opacity))};
    bool is_set = glyph_tables_emit(&renderer->text.glyph_tables, &renderer->strikes, &renderer->list, &label,
                                    passes, count);
    renderer->text.admission.new_in_a_row += is_set;
    return is_set;
}

static NEVER_INLINE FLATTENED bool set_plain(const Call *call, Point origin, float opacity) {
    return set_layers(call, origin, NULL, opacity);
}

static NEVER_INLINE FLATTENED bool set_inked(const Call *call, Point origin, const Ink *ink, float opacity) {
    return set_layers(call, origin, ink, opacity);
}

ALWAYS_INLINE bool set_new(const Call *call, Point origin, const Ink *ink, float opacity) {
    return ink ? set_inked(call, origin, ink, opacity) : set_plain(call, origin, opacity);
}

/* `layers` are the ink's. */
ALWAYS_INLINE bool draw_quickly(const Call *call, const Ink *ink, uint32_t layers, float opacity, float z) {
    Renderer *renderer = call->renderer;
    const DrawState *state = &renderer->stack.top;
    if (UNLIKELY(!(state->plain_scale > 0) || state->smooth || renderer->batch_z != z ||
                 call->length >= LONG_TEXT_BYTES))
        return draw_as_any_text(call, NULL, NULL, false);

    Point origin = device_origin(state, call->at);
    bool was_tried = expects_new_text(&renderer->text.admission), is_set = false;
    if (was_tried && set_new(call, origin, ink, opacity))
        return true;
    LabelHead head;
    CacheKey key = label_key(&head, call->font, state->plain_scale, ink, layers, call->text, call->length);
    ListMark mark = list_mark(&renderer->list);
    /* A short label is set in the time that the cache's index takes to come from memory. */
    if (!was_tried && !cache_is_ready_for(&renderer->quad_cache, &key) &&
        call->length <= LONGEST_SHORT_LABEL) {
        PREFETCH(admission_mark_of(&renderer->text.admission, &key));
        is_set = set_new(call, origin, ink, opacity);
        was_tried = true;
    }
    QuadSet set;
    if (quad_cache_find(&renderer->quad_cache, &key, &renderer->atlas, &set)) {
        renderer->text.admission.new_in_a_row = 0;
        return is_set || emit_label(renderer, origin, set, ink, call->color, opacity, call->error);
    }
    bool is_kept = was_seen_before(&renderer->text.admission, &key, renderer->resources.frame);
    if (!is_kept && (was_tried ? is_set : set_new(call, origin, ink, opacity)))
        return true;
    list_rewind(&renderer->list, mark);
    return lay_out_and_draw(call, key, is_kept);
}

bool draw_label(Renderer *renderer, Layouter *layouter, float x, float y, const char *text, uint32_t length,
                Font *font, Color color, Error *error) {
    return draw_quickly(&(Call){renderer, layouter, {x, y}, text, length, font, color, NULL, error}, NULL, 0,
                        renderer->stack.top.opacity, 0);
}

bool draw_painted_label(Renderer *renderer, Layouter *layouter, float x, float y, const char *text,
                        uint32_t length, Font *font, const TextPaint *paint, Error *error) {
    const Ink *ink = &paint->ink;
    const Call *call = &(Call){renderer, layouter, {x, y}, text, length, font, ink->color, paint, error};
    float opacity = renderer->stack.top.opacity * paint->opacity;
    if (opacity <= 0)
        return true;
    if (!(ink->given & INK_EFFECTS))
        return draw_quickly(call, NULL, 0, opacity, paint->z);
    InkTraits traits = {0};
    add_traits(&traits, ink);
    return traits_need_composite(traits, opacity) ? draw_as_any_text(call, NULL, NULL, false)
                                                  : draw_quickly(call, ink, traits.layers, opacity, paint->z);
}
