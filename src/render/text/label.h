/* The label route, for a plain string that only moves: it copies the string's cached quads, or makes those of
 * a new string from a glyph table. */
#pragma once

#include "base/routes.h"
#include "render/renderer.h"
#include "render/text/emit_text.h"
#include "render/text/text_key.h"

typedef struct {
    const char *text;
    uint32_t length, layers, translucent_layers;
    Font *font;
    LayerColors colors;
} Label;

typedef enum {
    LABEL_FAILED = false,
    LABEL_DRAWN = true,
    /* After any of these, the label is still to be drawn. */
    LABEL_IS_NEW,  /* it is not cached, and no glyph table could draw it */
    LABEL_RECURS,  /* it is not cached, and has been seen before, so it should be */
    LABEL_UNTRIED, /* it did not take the label route */
} LabelOutcome;

static inline bool label_is_finished(LabelOutcome outcome) {
    return outcome == LABEL_FAILED || outcome == LABEL_DRAWN;
}

/* Gives the same picture as laying the label out at `origin`, a whole device pixel. It adds nothing and
 * returns false, which is no error, if the general route has not met some glyph or pair yet, if the clip
 * would cut the label, or if translucent glyphs overlap. */
bool emit_from_glyph_tables(Renderer *renderer, const Label *label, Point origin);

ALWAYS_INLINE bool emit_cached_label(Renderer *renderer, QuadSet set, LayerColors colors, Point origin,
                                     Error *error) {
    renderer->text.admission.new_in_a_row = 0;
    route_note(ROUTE_CACHED_QUADS);
    Placement placement;
    place_as(&placement, (Transform){1, 0, 0, 1, origin.x, origin.y, 0, 0, 1},
             renderer->stack.top.plain_scale, FIT_ONLY_MOVES);
    return emit_ranges(&renderer->list, &renderer->stack, &placement, set, colors, error);
}

/* For a label that is not the one that the cache expects next. `unhashed` is its key. */
LabelOutcome search_for_label(Renderer *renderer, const Label *label, Point origin, const CacheKey *unhashed,
                              Error *error);

/* `ink_keys` are all that the label's ink may have, or 0 if it has no ink. */
ALWAYS_INLINE LabelOutcome try_label(Renderer *renderer, Point at, Label label, uint32_t ink_keys,
                                     Error *error) {
    const DrawState *state = &renderer->stack.top;
    Point origin = {snapped(state->transform.x + at.x * state->plain_scale),
                    snapped(state->transform.y + at.y * state->plain_scale)};
    route_note(ROUTE_LABEL);
    /* Only copies have their addresses taken, so that a cached label stays in registers. */
    if (expects_new_text(&renderer->text.admission)) {
        Label copy = label;
        if (emit_from_glyph_tables(renderer, &copy, origin))
            return LABEL_DRAWN;
    }
    TextKeyHead head;
    CacheKey key =
        text_key(&head, (TextKeyParts){label.font->serial, state->plain_scale, .exact = true,
                                       .merged_layers = label.translucent_layers, .ink = label.colors.ink,
                                       .ink_keys = ink_keys, .body = label.text, .body_size = label.length});
    QuadSet set;
    if (LIKELY(quad_cache_find_expected(&renderer->quad_cache, &key, &renderer->atlas, &set)))
        return emit_cached_label(renderer, set, label.colors, origin, error);
    Label copy = label;
    CacheKey unhashed = key;
    return search_for_label(renderer, &copy, origin, &unhashed, error);
}
